// walk.c: one routine for each kind of step.
#include "spec/ir/machine.h"
#include "spec/ir/steps.h"

// A call of a recursive action that has not yet returned.
struct StepFrame {
  const Step *call;
  const Value *saved;
  StepFrame *outer;
};

static bool run_found(const Step *step) {
  (void)step;
  return machine.found(machine.context);
}

static bool run_stop(const Step *step) {
  (void)step;
  return true;
}

static bool run_tally(const Step *step) {
  (void)step;
  machine.tally += machine.weight;
  return false;
}

static bool run_test(const Step *step) {
  machine.place = step->node;
  return node_test(step->node) && step_run(step->next);
}

static bool run_assign(const Step *step) {
  Value *cell = &workspace.slots[step->cell];
  if (*cell)
    return run_test(step);
  machine.place = step->node;
  *cell = node_evaluate(step->node->operands[1]);
  bool stops = step_run(step->next);
  *cell = VALUE_NONE;
  return stops;
}

static bool run_keep(const Step *step) {
  Value *slots = workspace.slots;
  const int *cells = step->slots.items;
  uint64_t assigned = 0;
  bool holds = true;
  machine.place = step->node;
  for (size_t i = 0; holds && 2 * i < (size_t)step->slots.count; i++)
    if (slots[cells[2 * i]]) {
      holds = value_equal(slots[cells[2 * i]], slots[cells[2 * i + 1]]);
    } else {
      slots[cells[2 * i]] = slots[cells[2 * i + 1]];
      assigned |= 1ULL << i;
    }
  bool stops = holds && step_run(step->next);
  for (; assigned; assigned &= assigned - 1)
    slots[cells[2L * __builtin_ctzll(assigned)]] = VALUE_NONE;
  return stops;
}

static bool try_members(Value set, int slot, const Step *next);

// TLC counts a member of a described union once for each part that has it.
static bool try_parts(Value described, int slot, const Step *next) {
  const Object *parts = value_object(described);
  if (parts->count > 2)
    parts = value_object(set_of_items(parts->count, parts->items));
  for (uint32_t i = 0; i < parts->count; i++)
    if (try_members(parts->items[i], slot, next))
      return true;
  return false;
}

static bool try_members(Value set, int slot, const Step *next) {
  if (value_has_form(set, VALUE_UNION))
    return try_parts(set, slot, next);
  SetCursor cursor = set_cursor(set);
  Scope scope = scope_open();
  bool stops = false;
  while (!stops && (workspace.slots[slot] = set_next(&cursor))) {
    stops = step_run(next);
    scope_tidy(&scope);
  }
  scope_close(&scope);
  workspace.slots[slot] = VALUE_NONE;
  return stops;
}

static bool run_pick(const Step *step) {
  if (workspace.slots[step->cell])
    return run_test(step);
  machine.place = step->node;
  Value set = node_evaluate(step->node->operands[1]);
  return try_members(step->node->kind == NODE_IN ? set : set_describe(VALUE_SUBSETS, 1, &set),
                     step->cell, step->next);
}

bool step_is_only_a_test(const Step *step) {
  if (!step->counts_ways)
    return false;
  const Value *next_state = &workspace.slots[code_next_cell(machine.code, 0)];
  for (int i = machine.code->variables.count; i--;)
    if (!next_state[i])
      return false;
  return true;
}

static bool run_branch(const Step *step) {
  if (step_is_only_a_test(step))
    return run_test(step);
  for (int i = 0; i < step->branches.count; i++)
    if (step_run(step->branches.items[i]))
      return true;
  return false;
}

static bool run_exists(const Step *step) {
  if (step_is_only_a_test(step))
    return run_test(step);
  machine.place = step->node;
  return try_members(node_evaluate(step->node->operands[0]), step->node->slot,
                     step->branches.items[0]);
}

static bool run_if(const Step *step) {
  machine.place = step->node;
  return step_run(step->branches.items[!node_test(step->node->operands[0])]);
}

static bool run_let(const Step *step) {
  interpret_enter_let(step->node, true);
  for (int i = 0; i < step->slots.count; i++)
    workspace.slots[step->slots.items[i] + 1] = 0;
  return step_run(step->next);
}

static bool run_bind(const Step *step) {
  machine.place = step->node;
  workspace.slots[step->node->slot] = node_evaluate(step->node->operands[0]);
  return step_run(step->next);
}

static bool run_midway(const Step *step) {
  machine.midway += machine.weight;
  return step_run(step->next);
}

static bool run_mark(const Step *step) {
  int outer = machine.mark;
  machine.mark = step->cell;
  bool stops = step_run(step->next);
  machine.mark = outer;
  return stops;
}

static uint64_t count_ways(const Step *guard) {
  uint64_t weight = machine.weight, tally = machine.tally;
  machine.weight = 1;
  machine.tally = 0;
  step_run(guard);
  uint64_t ways = machine.tally;
  machine.weight = weight;
  machine.tally = tally;
  return ways;
}

// The counts are only statistics, so they stop growing well short of overflow.
static uint64_t times(uint64_t weight, uint64_t ways) {
  return MIN(weight * MIN(ways, UINT32_MAX), UINT32_MAX);
}

static bool go_on_with(const Step *step, uint64_t ways) {
  uint64_t weight = machine.weight;
  machine.weight = times(weight, ways);
  bool stops = ways && step_run(step->next);
  machine.weight = weight;
  return stops;
}

static Value count_as_value(const void *guard) {
  uint64_t ways = count_ways(guard);
  return integer_value(MIN(ways, UINT32_MAX));
}

static bool run_count(const Step *step) {
  if (step_is_only_a_test(step))
    return run_test(step);
  const Step *guard = step->branches.items[0];
  return go_on_with(step,
                    step->node->kind == NODE_RECALL
                        ? (uint64_t)integer_of(machine_recall(step->node, count_as_value, guard))
                        : count_ways(guard));
}

static bool run_tally_all(const Step *step) {
  machine.place = step->node;
  SetCursor cursor = set_cursor(node_evaluate(step->node->operands[0]));
  uint64_t ways = 1;
  while (ways && (workspace.slots[step->node->slot] = set_next(&cursor)))
    ways = times(ways, count_ways(step->branches.items[0]));
  return go_on_with(step, ways);
}

static bool run_forall(const Step *step) {
  machine.place = step->node;
  workspace.slots[step->node->slot + 1] = set_listed(node_evaluate(step->node->operands[0]));
  workspace.slots[step->node->slot + 2] = 0;
  return step_run(step->next);
}

static bool run_saving(Slots slots, const Step *next) {
  Value saved[slots.count + 1];
  slots_save(slots, saved);
  bool stops = step_run(next);
  slots_restore(slots, saved);
  return stops;
}

static bool run_forall_again(const Step *step) {
  workspace_poll();
  Value *member = &workspace.slots[step->node->slot], *set = member + 1, *index = member + 2;
  if (*index == value_object(*set)->count)
    return step_run(step->next);
  Value saved[step->slots.count + 1];
  slots_save(step->slots, saved);
  *member = value_items(*set)[(*index)++];
  bool stops = step_run(step->branches.items[0]);
  slots_restore(step->slots, saved);
  return stops;
}

static bool run_save(const Step *step) {
  return run_saving(step->slots, step->next);
}

static bool run_call(const Step *step) {
  workspace_poll();
  const Function *function = step->node->function;
  Value arguments[2 * function->parameters.count + 1], saved[function->own.count + 1];
  machine.place = step->node;
  call_evaluate_arguments(step->node, arguments);
  slots_save(function->own, saved);
  call_pass_arguments(step->node, arguments);
  StepFrame frame = {step, saved, machine.frame};
  machine.frame = &frame;
  bool stops = step_run(function->steps);
  machine.frame = frame.outer;
  slots_restore(function->own, saved);
  return stops;
}

static bool run_return(const Step *step) {
  StepFrame *frame = machine.frame;
  Slots own = step->node->function->own;
  Value inner[own.count + 1];
  slots_save(own, inner);
  slots_restore(own, frame->saved);
  machine.frame = frame->outer;
  bool stops = step_run(frame->call->next);
  machine.frame = frame;
  slots_restore(own, inner);
  return stops;
}

bool (*step_routine(StepKind kind))(const Step *) {
  static bool (*const routines[STEP_KIND_COUNT])(const Step *) = {
      [STEP_FOUND] = run_found,   [STEP_STOP] = run_stop,
      [STEP_TALLY] = run_tally,   [STEP_TEST] = run_test,
      [STEP_ASSIGN] = run_assign, [STEP_PICK] = run_pick,
      [STEP_BRANCH] = run_branch, [STEP_EXISTS] = run_exists,
      [STEP_IF] = run_if,         [STEP_LET] = run_let,
      [STEP_BIND] = run_bind,     [STEP_MARK] = run_mark,
      [STEP_COUNT] = run_count,   [STEP_TALLY_ALL] = run_tally_all,
      [STEP_FORALL] = run_forall, [STEP_FORALL_AGAIN] = run_forall_again,
      [STEP_SAVE] = run_save,     [STEP_CALL] = run_call,
      [STEP_RETURN] = run_return, [STEP_KEEP] = run_keep,
      [STEP_MIDWAY] = run_midway,
  };
  return routines[kind];
}
