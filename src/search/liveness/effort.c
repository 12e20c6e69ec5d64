#include "search/liveness/effort.h"

struct EffortBlock {
  EffortBlock *next;
  EffortBlock **link; // What points at this block.
  size_t size;
  _Alignas(max_align_t) char bytes[];
};

_Noreturn void effort_abandon(Effort *effort, LivenessOutcome outcome) {
  effort->outcome = outcome;
  longjmp(effort->escape, 1);
}

static void attempt(Effort *effort, EffortWork *work, void *context) {
  if (setjmp(effort->escape))
    return;
  effort_poll(effort);
  effort->outcome = work(effort, context);
}

LivenessOutcome effort_run(Allowance *allowance, int rank, EffortWork *work, void *context) {
  Effort effort = {.allowance = allowance, .rank = rank};
  attempt(&effort, work, context);
  while (effort.blocks)
    effort_release(&effort, effort.blocks->bytes);
  VECTOR_EACH(interner, &effort.interners)
    interner_free(*interner);
  VECTOR_FREE(&effort.interners);
  arena_free(&effort.arena);
  arena_free(&effort.scratch);
  allowance->bytes -= effort.charged_bytes;
  return effort.outcome;
}

static void charge(Effort *effort) {
  size_t size = effort->block_bytes + effort->arena.size + effort->scratch.size;
  VECTOR_EACH(interner, &effort->interners)
    size += interner_size(*interner);
  if (size == effort->charged_bytes)
    return;
  uint64_t change = size - effort->charged_bytes; // Wraps round if it shrank.
  uint64_t total = atomic_fetch_add(&effort->allowance->bytes, change) + change;
  effort->charged_bytes = size;
  if (total > effort->allowance->limits->most_bytes)
    effort_abandon(effort, LIVENESS_OUT_OF_MEMORY);
}

void effort_poll(Effort *effort) {
  const atomic_bool *is_stopped = effort->allowance->limits->is_stopped;
  if ((is_stopped && *is_stopped) || effort->rank > effort->allowance->last_rank)
    effort_abandon(effort, LIVENESS_STOPPED);
  charge(effort);
}

static EffortBlock *block_of(void *bytes) {
  return (EffortBlock *)((char *)bytes - offsetof(EffortBlock, bytes));
}

static void *link_block(Effort *effort, EffortBlock *block, size_t size) {
  if (!block)
    effort_abandon(effort, LIVENESS_OUT_OF_MEMORY);
  if (!block->link) {
    block->link = &effort->blocks;
    block->next = effort->blocks;
  }
  *block->link = block;
  if (block->next)
    block->next->link = &block->next;
  block->size = size;
  return block->bytes;
}

void *effort_zeroed(Effort *effort, size_t size) {
  effort->block_bytes += size;
  effort_poll(effort);
  return link_block(effort, calloc(1, sizeof(EffortBlock) + size), size);
}

void *effort_resize(Effort *effort, void *bytes, size_t size) {
  if (!bytes)
    return effort_zeroed(effort, size);
  effort->block_bytes += size - block_of(bytes)->size;
  effort_poll(effort);
  return link_block(effort, realloc(block_of(bytes), sizeof(EffortBlock) + size), size);
}

void effort_release(Effort *effort, void *bytes) {
  if (!bytes)
    return;
  EffortBlock *block = block_of(bytes);
  *block->link = block->next;
  if (block->next)
    block->next->link = block->link;
  effort->block_bytes -= block->size;
  free(block);
}

Interner *effort_interner(Effort *effort) {
  VECTOR_PUSH(&effort->interners, ARENA_NEW(&effort->arena, Interner, 1));
  return *VECTOR_LAST(&effort->interners);
}
