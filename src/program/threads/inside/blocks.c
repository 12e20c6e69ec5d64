#include "program/threads/inside/blocks.h"

#include "program/runtime/allocator.h"
#include "program/runtime/control.h"
#include "program/threads/inside/modules.h"
#include "program/threads/inside/races.h"
#include "program/threads/inside/story.h"

#include <sys/param.h>

#define FIRST_ZONE_SIZE (32UL << 30)
#define ZONE_SIZE (512UL << 20)

typedef struct {
  Zone *zones[MOST_THREADS][2];
  void *lent;
  size_t lent_size;
} Zones;

static Zones *self;
static Block *latest[MOST_THREADS];

void blocks_lend(void *memory) {
  self->lent = memory;
}

size_t blocks_lent_size(void) {
  return self->lent_size;
}

// Libraries allocate for whichever thread first needs something. That must not move the program's
// own blocks, so it has a zone apart.
static Zone *zone_for(int id, bool is_programs) {
  Zone **zone = &self->zones[id][is_programs];
  size_t size = id ? ZONE_SIZE : FIRST_ZONE_SIZE;
  if (!*zone)
    *zone = heap_add_zone(HEAP_START + (id ? 2 * FIRST_ZONE_SIZE + 2 * size * (id - 1) : 0) +
                              is_programs * size,
                          size);
  return *zone;
}

static void *take_lent(size_t size) {
  void *lent = self->lent;
  self->lent = NULL;
  self->lent_size = size;
  return lent;
}

void *allocator_take(size_t size, size_t alignment, bool is_cleared, const void *caller) {
  (void)is_cleared;
  if (!self) {
    run_open();
    self = control_allocate(sizeof *self);
  }
  if (self->lent)
    return take_lent(size);
  if (size > FIRST_ZONE_SIZE || alignment > FIRST_ZONE_SIZE)
    return NULL;
  Thread *thread = run->current;
  alignment = MAX(alignment, _Alignof(Block));
  char *start =
      heap_take(zone_for(thread->id, modules_is_instrumented(caller)),
                sizeof(Block) + roundup(size, _Alignof(Block)) + alignment - _Alignof(Block));
  if (!start)
    trouble_limit("allocates more in one run than the %lu MiB that it has room for",
                  (thread->id ? ZONE_SIZE : FIRST_ZONE_SIZE) >> 20);
  Block *block = (Block *)(((uintptr_t)start + sizeof(Block) + alignment - 1) & -alignment) - 1;
  *block =
      (Block){latest[thread->id], size, caller, .seal = ~(uintptr_t)block, .owner = thread->id};
  latest[thread->id] = block;
  thread->loop.noise++;
  return block->bytes;
}

Block *blocks_find(const char *address) {
  for (int id = 0; id < MOST_THREADS; id++)
    for (Block *block = latest[id]; block; block = block->previous)
      if ((uintptr_t)(address - block->bytes) < MAX(block->size, 1))
        return block;
  return NULL;
}

static void report_freed(const Thread *thread, const char *address, const void *origin,
                         const char *verb) {
  const Block *block = blocks_find(address);
  Site site = run_site_of(origin);
  if (!block || !block->is_freed || !story_is_new(story_key_of(origin)))
    return;
  const Thread *freer = &run->threads[block->freed_by];
  story_tell((Remark){LINE_CULPRIT, thread, site, .address = address}, "%s " THE_SUBJECT, verb);
  story_tell((Remark){LINE_RIVAL, freer, run_site_of(block->freed_at), .address = block->bytes},
             "frees " THE_SUBJECT);
  story_report(TROUBLE_FINDING, KIND_MEMORY, story_subject(address),
               "%s %s " THE_SUBJECT " after %s has freed it", NAME(thread), verb, NAME(freer));
}

void blocks_report_use(const Thread *thread, const char *address, const void *origin) {
  report_freed(thread, address, origin, "uses");
}

static Block *block_of(void *address) {
  Block *block = (Block *)address - 1;
  if ((uintptr_t)((char *)block - HEAP_START) >= HEAP_SIZE ||
      (uintptr_t)address % _Alignof(Block) || block->seal != ~(uintptr_t)block)
    trouble_fatal(KIND_MEMORY, "frees memory that is not a block of the heap");
  return block;
}

size_t allocator_room(void *address) {
  const Block *block = block_of(address);
  return block->is_freed ? 0 : block->size;
}

// A library without hooks may order its frees by atomics that we do not see.
void allocator_release(void *address, const void *caller) {
  Block *block = block_of(address);
  if (block->is_freed) {
    report_freed(run->current, address, run_origin(caller), "frees");
    return;
  }
  races_forget(address, block->size, modules_is_instrumented(caller) ? caller : NULL);
  block->is_freed = true;
  block->freed_by = run->current->id;
  block->freed_at = run_origin(caller);
  run->current->loop.noise++;
  memset(address, (uint8_t)BLOCKS_POISON, roundup(block->size, _Alignof(Block)));
}

void blocks_report_leaks(void) {
  EACH_THREAD(thread)
    for (const Block *block = latest[thread->id]; block; block = block->previous) {
      if (block->is_freed || !modules_is_instrumented(block->caller) ||
          !story_is_new((uintptr_t)block->caller))
        continue;
      story_tell((Remark){LINE_CULPRIT, thread, .site = {1, {(uintptr_t)block->caller - 1}}},
                 "allocates %zu bytes", block->size);
      story_report(TROUBLE_FINDING, KIND_LEAK, (Subject){0},
                   "%s allocates %zu bytes that are never freed", NAME(thread), block->size);
    }
}
