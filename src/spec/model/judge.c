// judge.c: evaluates constraints, claims, the atoms of temporal formulas, and keys.
#include "spec/model/explorer.h"

// Also the results in a memo.
typedef enum { TRUTH_FAILED, TRUTH_FALSE, TRUTH_TRUE } Truth;

const Task *explorer_find_false(const Task *task) {
  for (; task; task = task->also) {
    part_enter(task->part.bindings);
    machine.place = task->part.node;
    if (!node_test(task->part.node))
      return task;
  }
  return NULL;
}

static void find_false(void *context) {
  const Task **task = context;
  *task = explorer_find_false(*task);
}

static Truth evaluate(Explorer *explorer, const Task *task, const uint64_t *state,
                      const uint64_t *next) {
  explorer_load(explorer, state, task->reads_next ? next : NULL);
  return !explorer_try(explorer, task, find_false, &task) ? TRUTH_FAILED
         : task                                           ? TRUTH_FALSE
                                                          : TRUTH_TRUE;
}

// Outside its footprint, a task on steps can tell only what has changed.
static inline __attribute__((always_inline)) Truth look_up(Explorer *explorer, const Task *task,
                                                           const uint64_t *state,
                                                           const uint64_t *next, uint64_t *key,
                                                           uint32_t width) {
  Memo *memo = &explorer->memos[task->number];
  if (memo_is_asleep(memo))
    return evaluate(explorer, task, state, next);
  for (uint32_t i = 0; i < width; i++) {
    key[i] = state[i] & memo->mask[i];
    key[width + i] = task->reads_next ? state[i] ^ next[i] : 0;
  }
  Truth truth = task->reads_next ? memo_find(memo, key, 2 * width) : memo_find(memo, key, width);
  if (!truth && (truth = evaluate(explorer, task, state, next)))
    memo_add(memo, key, task->reads_next ? 2 * width : width, truth, &explorer->memo_budget);
  return truth;
}

static Truth decide(Explorer *explorer, const Task *task, const uint64_t *state,
                    const uint64_t *next) {
  uint64_t key[4];
  return !task->footprint       ? evaluate(explorer, task, state, next)
         : explorer->width == 1 ? look_up(explorer, task, state, next, key, 1)
         : explorer->width == 2
             ? look_up(explorer, task, state, next, key, 2)
             : look_up(explorer, task, state, next, explorer->key, explorer->width);
}

// Steps that change the same bits are most often the same step of the specification that they
// refine.
static bool an_alternative_holds(Explorer *explorer, const Task *task, const uint64_t *state,
                                 const uint64_t *next) {
  uint64_t hash = task->number;
  for (uint32_t i = 0; i < explorer->width; i++)
    hash = (hash ^ hash >> 32 ^ state[i] ^ next[i]) * HASH_MULTIPLIER;
  uint16_t *hint = &explorer->hints[hash >> (64 - EXPLORER_HINT_BITS)];
  const Tasks *alternatives = &task->alternatives;
  if (*hint < alternatives->count &&
      decide(explorer, alternatives->items[*hint], state, next) == TRUTH_TRUE)
    return true;
  for (*hint = 0; *hint < alternatives->count; ++*hint) {
    Truth truth = decide(explorer, alternatives->items[*hint], state, next);
    if (truth != TRUTH_FALSE)
      return truth == TRUTH_TRUE;
  }
  return false;
}

// What held in the parent still holds if its fields have not changed. `changed` may be NULL.
static inline bool is_unaffected(const Explorer *explorer, const Task *task,
                                 const uint64_t *changed) {
  const uint64_t *mask = explorer->memos[task->number].mask;
  if (!changed || changed[0] & mask[0] || !task->footprint)
    return false;
  for (uint32_t i = 1; i < explorer->width; i++)
    if (changed[i] & mask[i])
      return false;
  return true;
}

static const uint64_t *changes_from(const Explorer *explorer, State parent) {
  for (uint32_t i = 0; i < explorer->width; i++)
    explorer->changed[i] = explorer->target[i] ^ state_word(parent, i);
  return explorer->changed;
}

static inline Fault *check_claims(Explorer *explorer, const Tasks *tasks, const uint64_t *state,
                                  const uint64_t *next, const uint64_t *changed) {
  VECTOR_EACH(each, tasks) {
    const Task *task = *each;
    if (is_unaffected(explorer, task, changed) ||
        atomic_load_explicit(&task->violation->fault.is_reported, memory_order_relaxed) ||
        (task->alternatives.count && an_alternative_holds(explorer, task, state, next)))
      continue;
    Truth truth = decide(explorer, task, state, next);
    Fault *fault = truth == TRUTH_TRUE    ? NULL
                   : truth == TRUTH_FALSE ? &task->violation->fault
                                          : plan_fail(explorer->plan, task);
    if (fault && !fault->is_reported)
      return fault;
  }
  return NULL;
}

Fault *explorer_check(Explorer *explorer, State state, const State *parent, Moment moment) {
  const Plan *plan = explorer->plan;
  if (parent && !plan->invariants.count)
    return NULL;
  explorer_catch_up(explorer);
  explorer_copy(explorer, explorer->target, state);
  explorer->moment = moment;
  Fault *fault = check_claims(explorer, &plan->invariants, explorer->target, NULL,
                              parent ? changes_from(explorer, *parent) : NULL);
  return fault || parent
             ? fault
             : check_claims(explorer, &plan->initial_claims, explorer->target, NULL, NULL);
}

static void fail(Explorer *explorer, const Task *task, Successor *successor) {
  successor->fault = plan_fail(explorer->plan, task);
  successor->is_outside = true;
}

static void constrain(Explorer *explorer, const uint64_t *source, Successor *successor) {
  const uint64_t *changed =
      source ? changes_from(explorer, (State){source, explorer->width}) : NULL;
  VECTOR_EACH(each, &explorer->plan->constraints) {
    const Task *task = *each;
    if (task->is_on_steps ? !source : is_unaffected(explorer, task, changed))
      continue;
    explorer->moment.level += source && !task->is_on_steps;
    Truth truth =
        decide(explorer, task, task->is_on_steps ? source : explorer->target, explorer->target);
    explorer->moment.level -= source && !task->is_on_steps;
    if (truth == TRUTH_FAILED)
      fail(explorer, task, successor);
    if ((successor->is_outside = truth != TRUTH_TRUE))
      return;
  }
}

// Returns the atom that fails, if one does.
static const Task *find_atoms(Explorer *explorer, const uint64_t *source, bool on_steps) {
  const Tasks *atoms = &explorer->plan->atoms;
  for (int i = 0; i < atoms->count; i++) {
    if (atoms->items[i]->reads_next != on_steps)
      continue;
    Truth truth = decide(explorer, atoms->items[i], source, explorer->target);
    if (truth == TRUTH_FAILED)
      return atoms->items[i];
    explorer->atoms[i / 64] &= ~(1ULL << i % 64);
    explorer->atoms[i / 64] |= (uint64_t)(truth == TRUTH_TRUE) << i % 64;
  }
  return NULL;
}

static void run_out_of_labels(void *context) {
  (void)context;
  workspace_fail(FAILURE_LIMIT, "there is no memory to check the temporal properties");
}

static void label(Explorer *explorer, const uint64_t *source, Successor *successor) {
  const Task *failed = find_atoms(explorer, source, true);
  int64_t number = failed ? 0 : labels_number(&explorer->plan->labels, explorer->atoms);
  if (number < 0 && !workspace_try(run_out_of_labels, NULL))
    failed = explorer->plan->key;
  if (failed)
    fail(explorer, failed, successor);
  successor->label = number;
}

// Leaves the key in `packed`.
static void find_key(void *context) {
  Explorer *explorer = context;
  const Node *view = explorer->plan->system->view;
  int count = explorer->plan->code->variables.count;
  explorer_load(explorer, explorer->target, NULL);
  Value *cells = &workspace.slots[code_current_cell(0)];
  Value *chosen = workspace_scratch(count * sizeof(Value));
  if (explorer->symmetry)
    symmetry_choose(explorer->symmetry, cells, count, view, chosen);
  if (!view) {
    explorer->key_width = codec_pack(&explorer->current, chosen, explorer->packed);
    return;
  }
  if (explorer->symmetry) {
    machine_forget_state();
    memcpy(cells, chosen, count * sizeof(Value));
    explorer->is_loaded = false;
  }
  machine.place = view;
  explorer->packed[0] = value_intern(node_evaluate(view));
  explorer->key_width = 1;
}

static void add_key(Explorer *explorer, Batch *batch, Successor *successor) {
  const Task *task = explorer->plan->key;
  Memo *memo = &explorer->memos[task->number];
  uint32_t width = explorer->width;
  bool is_awake = task->footprint && !memo_is_asleep(memo);
  uint64_t known =
      is_awake ? memo_find(memo, explorer_key(explorer, memo, explorer->target, width), width) : 0;
  if (!known && !explorer_try(explorer, task, find_key, explorer)) {
    fail(explorer, task, successor);
    return;
  }
  State key = known ? (State){memo->words.items + (known >> 32), (uint32_t)known}
                    : (State){explorer->packed, explorer->key_width};
  successor->key_at = batch->words.count;
  successor->key_width = key.width;
  memcpy(batch_add_words(batch, key.width), key.words, key.width * sizeof(uint64_t));
  if (known || !is_awake)
    return;
  known = (uint64_t)memo->words.count << 32 | key.width;
  for (uint32_t i = 0; i < key.width; i++)
    VECTOR_PUSH(&memo->words, key.words[i]);
  memo_add(memo, explorer->key, width, known, &explorer->memo_budget);
}

#define EACH_SUCCESSOR(successor, batch, first) \
  for (Successor *successor = (batch)->list.items + (first); \
       successor < (batch)->list.items + (batch)->list.count; successor++)

// Each pass keeps to one current state for as long as it can.
Fault *explorer_judge(Explorer *explorer, const uint64_t *source, Batch *batch, int first) {
  const Plan *plan = explorer->plan;
  if (first == batch->list.count)
    return NULL;
  explorer_catch_up(explorer);
  if (plan->constraints.count)
    EACH_SUCCESSOR(successor, batch, first) {
      explorer_copy(explorer, explorer->target, batch_state(batch, successor));
      if (successor->weight)
        constrain(explorer, source, successor);
    }
  const Task *failed = source ? find_atoms(explorer, source, false) : NULL;
  Fault *fault = failed ? plan_fail(explorer->plan, failed) : NULL;
  if (source && (plan->step_claims.count || plan->model.goals.count))
    EACH_SUCCESSOR(successor, batch, first) {
      explorer_copy(explorer, explorer->target, batch_state(batch, successor));
      successor->is_outside |= fault != NULL;
      if (successor->weight && !successor->fault)
        successor->fault =
            check_claims(explorer, &plan->step_claims, source, explorer->target, NULL);
      if (plan->model.goals.count && !successor->is_outside)
        label(explorer, source, successor);
    }
  explorer->moment.level += source != NULL;
  if (plan->model.has_keys)
    EACH_SUCCESSOR(successor, batch, first) {
      explorer_copy(explorer, explorer->target, batch_state(batch, successor));
      if (!successor->is_outside)
        add_key(explorer, batch, successor);
    }
  return fault;
}
