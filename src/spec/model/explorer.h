// explorer.h: one thread's means to find and judge the states of a plan. It answers from its memos
// where it can, and unpacks a state only when it has to evaluate something.
#pragma once

#include "spec/model/codec.h"
#include "spec/model/memo.h"
#include "spec/model/plan.h"
#include "spec/model/symmetry.h"

enum { EXPLORER_HINT_BITS = 14 };

typedef struct {
  Memo memo;
  bool *footprint;
} Case;

struct Explorer {
  Plan *plan;
  bool owns_workspace;
  Codec current, next;
  bool is_loaded; // The current state's bank holds the codec's values.
  SymmetryCache *symmetry;
  Moment moment;
  atomic_int running; // The number of a task, or -1, for another thread to sample.

  Memo *memos, *recall_memos; // By task, and the end of the same by recall.
  VECTOR(Case *) cases;
  uint16_t *hints; // By the bits that a step changes: the alternative that last held for it.
  int64_t memo_budget;
  uint32_t width, bit_count; // What the memos know of the layout.

  // Each has room for the widest state.
  uint64_t *source, *target, *packed, *key;
  uint64_t *changed, *atoms;
  uint32_t key_width;
  Batch *batch;
  int judged; // Of the initial states in it.
  Drain *drain;
  void *drain_context;
};

// explorer.c
Explorer *explorer_open(Model *model);
void explorer_close(Explorer *explorer);
void explorer_widen(Explorer *explorer);
void explorer_extend_mask(const Explorer *explorer, Memo *memo, const bool *footprint,
                          uint32_t first_bit, uint32_t end_bit);

static inline void explorer_catch_up(Explorer *explorer) {
  if (explorer->bit_count !=
      atomic_load_explicit(&explorer->plan->layout->bit_count, memory_order_acquire))
    explorer_widen(explorer);
}

// As workspace_try, for the work of a task.
static inline bool explorer_try(Explorer *explorer, const Task *task, void (*work)(void *),
                                void *context) {
  atomic_store_explicit(&explorer->running, task == explorer->plan->initial ? -1 : task->number,
                        memory_order_relaxed);
  bool succeeds = workspace_try(work, context);
  atomic_store_explicit(&explorer->running, -1, memory_order_relaxed);
  return succeeds;
}

// Copies a state into one of the explorer's buffers, at the memos' width.
static inline void explorer_copy(const Explorer *explorer, uint64_t *buffer, State state) {
  for (uint32_t i = 0; i < explorer->width; i++)
    buffer[i] = state_word(state, i);
}

// Makes a state the current one. `next` may be NULL, which leaves the next state open.
void explorer_load(Explorer *explorer, const uint64_t *state, const uint64_t *next);

// The same for states of any width, and whatever has been run before.
void explorer_load_afresh(Explorer *explorer, State state, const State *next);

// Loads nothing, as the initial predicate needs.
void explorer_begin_initial(Explorer *explorer);

// successors.c
Fault *explorer_initial(Explorer *explorer, Moment moment, Batch *batch, Drain *drain,
                        void *context);
Fault *explorer_expand(Explorer *explorer, State state, Moment moment, Batch *batch);
// Calls `found` for each way that the action holds in the loaded state, and may fail.
void explorer_run_action(const Task *action, bool (*found)(void *), void *context);
// Packs the next state that an action has just found, and returns its width.
uint32_t explorer_pack_next(Explorer *explorer);

// cases.c: the memo for an action in the source, whose selectors' values have not been seen.
Memo *explorer_find_case(Explorer *explorer, const Task *action);
void explorer_forget_cases(Explorer *explorer);

// recall.c: the machine's `recall`. Its keys have so many words more than a state.
enum { RECALL_WORDS = 2 };
Value explorer_recall(void *explorer, const Node *node, Work *work, const void *subject);

// judge.c
Fault *explorer_check(Explorer *explorer, State state, const State *parent, Moment moment);
// Applies the constraints, claims and labels to the successors from `first` on, and finds their
// keys. `source` is NULL for initial states.
Fault *explorer_judge(Explorer *explorer, const uint64_t *source, Batch *batch, int first);
// Evaluates a task's conjuncts in the loaded states, and returns the first false one or NULL.
const Task *explorer_find_false(const Task *task);

// Puts the bits that the memo reads into the explorer's key.
static inline const uint64_t *explorer_key(const Explorer *explorer, const Memo *memo,
                                           const uint64_t *state, uint32_t width) {
  for (uint32_t i = 0; i < width; i++)
    explorer->key[i] = state[i] & memo->mask[i];
  return explorer->key;
}
