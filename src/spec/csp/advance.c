// advance.c: finds a state's successors: leaf by leaf from the memos while the leaves have nothing
// to do with each other, and otherwise by the rules alone. Both give the same, in the same order.
#include "spec/csp/network.h"

// A memo's result has the place of a leaf's successors among its words, their number, the leaf's
// needs, and a 1. Each successor is an event and then the bits that change.
enum { NEEDS_SHIFT = 1, COUNT_SHIFT = 3, MOST_REMEMBERED = 1 << 12, MOST_RECOLLECTIONS = 1 << 15 };

typedef struct {
  Rover *rover;
  Batch *batch;
} Advance;

static inline uint64_t *add_successor(Rover *rover, Batch *batch, uint32_t width, Value event,
                                      uint64_t parties) {
  uint64_t *words = batch_add(batch, width, 1, 0);
  VECTOR_LAST(&batch->list)->label = event;
  if (rover->network->aim == AIM_RUN)
    VECTOR_PUSH(&rover->takers, parties);
  return words;
}

static void add_moves(void *context) {
  const Advance *work = context;
  Rover *rover = work->rover;
  const Network *network = rover->network;
  moves_of_system(&rover->mover, network->skeleton);
  VECTOR_EACH(move, &rover->mover.moves) {
    if (move->event == EVENT_END && rover->mover.focus)
      continue;
    codec_begin(&rover->codec, rover->packed);
    for (uint32_t i = 0; move->writes && i < term_size(move->writes); i += 2)
      codec_put(&rover->codec, (int)(term_part(move->writes, i) >> 2),
                term_part(move->writes, i + 1), rover->packed);

    uint32_t width = layout_width(network->layout);
    memcpy(add_successor(rover, work->batch, width, move->event, move->parties), rover->packed,
           width * sizeof(uint64_t));
  }
}

static bool apply_rules(Rover *rover, Batch *batch, Value focus) {
  rover->mover.focus = focus;
  return rover_try(rover, rover->source, add_moves, &(Advance){rover, batch});
}

static void remember(Rover *rover, Recollection *recollection, const Batch *batch, int first) {
  uint64_t count = batch->list.count - first;
  if (count > MOST_REMEMBERED || layout_width(rover->network->layout) != rover->width)
    return;
  rover_widen(rover, recollection);
  Memo *memo = &recollection->memo;
  uint64_t result = (uint64_t)memo->words.count << 32 | count << COUNT_SHIFT |
                    rover->mover.needs << NEEDS_SHIFT | 1;
  for (int i = first; i < batch->list.count; i++) {
    VECTOR_PUSH(&memo->words, batch->list.items[i].label);
    for (uint32_t j = 0; j < rover->width; j++)
      VECTOR_PUSH(&memo->words,
                  state_word(batch_state(batch, &batch->list.items[i]), j) ^ rover->source[j]);
  }
  rover_remember(rover, recollection, rover->source, result);
}

// A failure is left for the rules to meet again, in its place among all the leaves.
static unsigned evaluate_leaf(Rover *rover, Batch *batch, int leaf, Recollection *recollection) {
  int first = batch->list.count;
  if (!apply_rules(rover, batch, integer_value(rover->network->first_leaf + leaf)))
    return NEEDS_PARTNER;
  if (recollection)
    remember(rover, recollection, batch, first);
  return rover->mover.needs;
}

static Recollection *new_recollection(Rover *rover, int leaf) {
  if (rover->by_term.count == MOST_RECOLLECTIONS)
    return NULL;
  Recollection *fresh = g_new(Recollection, 1);
  *fresh = (Recollection){.bit_count = UINT32_MAX};
  VECTOR_PUSH(&rover->by_term, fresh);
  rover_remember(rover, &rover->by_leaf[leaf], rover->source, (uintptr_t)fresh);
  return fresh;
}

// Returns the leaf's needs.
static inline __attribute__((always_inline)) unsigned add_leaf(Rover *rover, Batch *batch, int leaf,
                                                               uint32_t width) {
  const uint64_t *source = rover->source;
  Recollection *known =
      (Recollection *)(uintptr_t)rover_recollect(rover, &rover->by_leaf[leaf], source, width);
  if ((!known && !(known = new_recollection(rover, leaf))) || memo_is_asleep(&known->memo))
    return evaluate_leaf(rover, batch, leaf, NULL);
  uint64_t result = rover_recollect(rover, known, source, width);
  if (!result)
    return evaluate_leaf(rover, batch, leaf, known);
  size_t at = result >> 32;
  for (uint32_t count = (uint32_t)result >> COUNT_SHIFT; count--; at += width + 1) {
    const uint64_t *step = &known->memo.words.items[at];
    uint64_t *words = add_successor(rover, batch, width, *step, 1ULL << leaf % PARTIES_MOST);
    for (uint32_t i = 0; i < width; i++)
      words[i] = source[i] ^ step[1 + i];
  }
  return (uint32_t)result >> NEEDS_SHIFT & (NEEDS_PARTNER | NEEDS_ALL_TO_END);
}

static inline __attribute__((always_inline)) bool add_leaves(Rover *rover, Batch *batch,
                                                             uint32_t width) {
  unsigned needs_of_all = NEEDS_ALL_TO_END;
  for (int leaf = 0; leaf < rover->network->leaves.count; leaf++) {
    unsigned needs = add_leaf(rover, batch, leaf, width);
    if (needs & NEEDS_PARTNER)
      return false;
    needs_of_all &= needs;
  }
  return !needs_of_all;
}

Fault *advance(Rover *rover, Batch *batch) {
  int first = batch->list.count, first_word = batch->words.count;
  rover->takers.count = 0;
  if (!rover->is_without_memos && (rover->width == 1   ? add_leaves(rover, batch, 1)
                                   : rover->width == 2 ? add_leaves(rover, batch, 2)
                                                       : add_leaves(rover, batch, rover->width)))
    return NULL;
  batch->list.count = first;
  batch->words.count = first_word;
  rover->takers.count = 0;
  return apply_rules(rover, batch, VALUE_NONE) ? NULL : network_fail(rover->network);
}
