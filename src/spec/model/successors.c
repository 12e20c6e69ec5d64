// successors.c: finds the initial states, and the states that each action leads to.
#include "spec/model/explorer.h"

enum { INITIAL_BATCH = 1 << 12, LARGEST_WHOLE_MEMO = 1 << 11 };

// A memo's result for an action tells where its successors are among the memo's words, and how
// many. Each is a weight and a mark in one word, and then the bits that change.
enum { COUNT_SHIFT = 1, OFFSET_SHIFT = 32, MOST_REMEMBERED = 1 << 12 };

uint32_t explorer_pack_next(Explorer *explorer) {
  const Code *code = explorer->plan->code;
  const Value *variables = &workspace.slots[code_next_cell(code, 0)];
  for (int i = 0; i < code->variables.count; i++)
    if (!variables[i]) {
      machine.place = code->marks.items[machine.mark];
      VALUE_FAIL(machine.mark < explorer->plan->first_action_mark
                     ? "an initial state gives no value to `%s`"
                     : "this action gives no value to `%s'`; add it to an UNCHANGED if it stays",
                 code->variables.items[i]);
    }
  return codec_pack(&explorer->current, variables, explorer->packed);
}

static bool add_found(void *context) {
  Explorer *explorer = context;
  uint32_t width = explorer_pack_next(explorer);
  if (explorer->batch->words.count > INT32_MAX / 4)
    workspace_fail(FAILURE_LIMIT, "a state has too many successors");
  uint64_t *words =
      batch_add(explorer->batch, width, machine.weight + machine.midway, machine.mark);
  machine.midway = 0;
  for (uint32_t i = 0; i < width; i++)
    words[i] = explorer->packed[i];
  return false;
}

void explorer_run_action(const Task *action, bool (*found)(void *), void *context) {
  machine.found = found;
  machine.context = context;
  machine.weight = 1;
  machine.midway = 0;
  machine.mark = action->mark;
  machine.frame = NULL;
  guest.action = machine.code->marks.items[action->mark]->name;
  part_enter(action->part.bindings);
  step_run(action->steps);
}

typedef struct {
  Explorer *explorer;
  const Task *action;
  bool (*found)(void *);
} Attempt;

static void run_attempt(void *context) {
  Attempt *attempt = context;
  explorer_run_action(attempt->action, attempt->found, attempt->explorer);
}

static Fault *attempt(Explorer *explorer, const Task *action, bool (*found)(void *)) {
  if (explorer_try(explorer, action, run_attempt, &(Attempt){explorer, action, found}))
    return NULL;
  machine.next_is_fixed = true; // So that what the action had assigned is wiped.
  return plan_fail(explorer->plan, action);
}

static void remember(Explorer *explorer, Memo *memo, int first) {
  const Batch *batch = explorer->batch;
  uint32_t width = explorer->width;
  uint64_t count = batch->list.count - first;
  uint64_t result = (uint64_t)memo->words.count << OFFSET_SHIFT | count << COUNT_SHIFT | 1;
  if (count > MOST_REMEMBERED)
    return;
  for (const Successor *successor = batch->list.items + first; count--; successor++) {
    VECTOR_PUSH(&memo->words, (uint64_t)successor->action << 32 | successor->weight);
    for (uint32_t i = 0; i < width; i++)
      VECTOR_PUSH(&memo->words, state_word(batch_state(batch, successor), i) ^ explorer->source[i]);
  }
  memo_add(memo, explorer_key(explorer, memo, explorer->source, width), width, result,
           &explorer->memo_budget);
}

static Fault *evaluate_action(Explorer *explorer, const Task *action, Memo *memo) {
  int first = explorer->batch->list.count;
  explorer_load(explorer, explorer->source, NULL);
  Fault *fault = attempt(explorer, action, add_found);
  // A memo's words have the memos' width, which stays as it is until the state is done.
  if (memo && !fault && layout_width(explorer->plan->layout) == explorer->width)
    remember(explorer, memo, first);
  return fault;
}

static inline Memo *memo_for(Explorer *explorer, const Task *action, uint32_t width) {
  Memo *memo = &explorer->memos[action->number];
  if (memo->last < LARGEST_WHOLE_MEMO || !action->selector)
    return memo;
  Memo *index = &explorer->memos[action->selector->number];
  memo = (Memo *)(uintptr_t)memo_find(index, explorer_key(explorer, index, explorer->source, width),
                                      width);
  return memo ? memo : explorer_find_case(explorer, action);
}

static inline __attribute__((always_inline)) Fault *
take_action(Explorer *explorer, const Task *action, uint32_t width) {
  Memo *memo = memo_for(explorer, action, width);
  if (!action->footprint || memo_is_asleep(memo))
    return evaluate_action(explorer, action, NULL);
  const uint64_t *source = explorer->source;
  uint64_t result = memo_find(memo, explorer_key(explorer, memo, source, width), width);
  if (!result)
    return evaluate_action(explorer, action, memo);
  size_t at = result >> OFFSET_SHIFT;
  for (uint32_t count = (uint32_t)result >> COUNT_SHIFT; count--; at += width + 1) {
    const uint64_t *known = &memo->words.items[at];
    uint64_t *words = batch_add(explorer->batch, width, (uint32_t)*known, *known >> 32);
    for (uint32_t i = 0; i < width; i++)
      words[i] = source[i] ^ known[1 + i];
  }
  return NULL;
}

typedef struct {
  const Group *group;
  uint64_t passing;
} Sifting;

static void sift(void *context) {
  Sifting *sifting = context;
  for (int i = 0; i < sifting->group->guards.count; i++) {
    const Part *guard = &sifting->group->guards.items[i];
    part_enter(guard->bindings);
    if (!node_test(guard->node))
      sifting->passing &= ~(1ULL << i);
  }
}

// A guard that fails is left for its action to report.
static uint64_t evaluate_filter(Explorer *explorer, const Group *group, Memo *memo) {
  Sifting sifting = {group, UINT64_MAX};
  explorer_load(explorer, explorer->source, NULL);
  explorer_try(explorer, group->actions.items[0], sift, &sifting);
  memo_add(memo, explorer->key, explorer->width, sifting.passing, &explorer->memo_budget);
  return sifting.passing;
}

static inline __attribute__((always_inline)) Fault *take_actions(Explorer *explorer,
                                                                 uint32_t width) {
  Fault *first_fault = NULL;
  VECTOR_EACH(group, &explorer->plan->groups) {
    uint64_t passing = UINT64_MAX;
    Memo *memo = &explorer->memos[group->filter ? group->filter->number : 0];
    if (group->filter && !memo_is_asleep(memo) &&
        !(passing = memo_find(memo, explorer_key(explorer, memo, explorer->source, width), width)))
      passing = evaluate_filter(explorer, group, memo);
    for (passing &= (1ULL << group->actions.count) - 1; passing; passing &= passing - 1) {
      Fault *fault = take_action(explorer, group->actions.items[__builtin_ctzll(passing)], width);
      if (fault && !fault->is_reported)
        return fault;
      first_fault = first_fault ? first_fault : fault;
    }
  }
  return first_fault;
}

Fault *explorer_expand(Explorer *explorer, State state, Moment moment, Batch *batch) {
  explorer_catch_up(explorer);
  explorer_copy(explorer, explorer->source, state);
  explorer->moment = moment;
  explorer->batch = batch;
  int first = batch->list.count;
  // Most states are this narrow, and the compiler then unrolls every loop over their words.
  Fault *fault = explorer->width == 1   ? take_actions(explorer, 1)
                 : explorer->width == 2 ? take_actions(explorer, 2)
                                        : take_actions(explorer, explorer->width);
  if (explorer->plan->model.goals.count)
    explorer_copy(explorer, batch_add(batch, explorer->width, 0, 0), state);
  Fault *later = explorer->plan->judges_steps
                     ? explorer_judge(explorer, explorer->source, batch, first)
                     : NULL;
  return fault ? fault : later;
}

static void judge_initial(Explorer *explorer) {
  explorer->moment.level = 1;
  explorer_judge(explorer, NULL, explorer->batch, explorer->judged);
}

// The states so far are handed over in the midst of the initial predicate, whose slots and
// temporaries must outlast that.
static bool hand_over(Explorer *explorer) {
  size_t size = explorer->plan->code->slot_kinds.count * sizeof(Value);
  machine_forget_state();
  g_autofree Value *slots = g_memdup2(workspace.slots, size);
  Machine saved = machine;
  Guest saved_guest = guest;
  workspace_keep_all();
  machine.next_is_fixed = true;
  judge_initial(explorer);
  bool wants_more = explorer->drain(explorer->drain_context, explorer->batch);
  explorer->judged = explorer->batch->list.count;
  machine_forget_state();
  memcpy(saved.cached, machine.cached, sizeof saved.cached);
  machine = saved;
  guest = saved_guest;
  workspace_clear();
  workspace_keep_all();
  memcpy(workspace.slots, slots, size);
  explorer->is_loaded = false;
  return wants_more;
}

static bool add_initial(void *context) {
  Explorer *explorer = context;
  add_found(explorer);
  return explorer->batch->list.count - explorer->judged >= INITIAL_BATCH && !hand_over(explorer);
}

Fault *explorer_initial(Explorer *explorer, Moment moment, Batch *batch, Drain *drain,
                        void *context) {
  explorer->moment = moment;
  explorer->batch = batch;
  explorer->drain = drain;
  explorer->drain_context = context;
  explorer->judged = batch->list.count;
  explorer_begin_initial(explorer);
  Fault *fault = attempt(explorer, explorer->plan->initial, add_initial);
  judge_initial(explorer);
  return fault;
}
