#include "spec/ir/steps.h"

typedef struct Planner Planner;
struct Planner {
  Code *code;
  Slots bank; // The trial cells that may be given values.
  const Planner *outer;
  bool counts_ways; // It is for a real step, and so the next state's cells may be given values.
  bool is_in_guard; // It is already counting the ways of a guard.
  bool may_mark;    // Only choices lie between here and the top of the action.
};

static const Node no_let = {.kind = NODE_LET};

static const Step *plan(Planner planner, const Node *node, const Step *next);

static Step *add(const Planner *planner, StepKind kind, const Node *node, const Step *next) {
  workspace_poll();
  if (++planner->code->step_count > CODE_MOST_NODES)
    workspace_fail(FAILURE_UNSUPPORTED, "the actions expand to more than %d steps",
                   CODE_MOST_NODES);
  Step *step = ARENA_NEW(planner->code->arena, Step, 1);
  *step = (Step){step_routine(kind), next, node, .kind = kind,
                 .counts_ways = planner->counts_ways && !planner->is_in_guard};
  return step;
}

static void add_branch(Planner planner, Step *step, const Node *node, const Step *next) {
  ARENA_PUSH(planner.code->arena, &step->branches, plan(planner, node, next));
}

static bool is_target(const Planner *planner, int cell) {
  if (planner->counts_ways && planner->code->slot_kinds.items[cell] == SLOT_NEXT)
    return true;
  return slots_have(planner->bank, cell) || (planner->outer && is_target(planner->outer, cell));
}

static bool may_assign(const Planner *planner, const Node *node) {
  for (int i = 0; i < node->free.count; i++)
    if (is_target(planner, node->free.items[i]))
      return true;
  return false;
}

static bool may_branch(Node *node, uint32_t visit) {
  if (node->visit == visit || (node->kind == NODE_ONCE && node->name))
    return false;
  node->visit = visit;
  if (node->kind == NODE_OR || node->kind == NODE_EXISTS || node->kind == NODE_SQUARE)
    return true;
  if (node->kind == NODE_CALL)
    return may_branch(node->function->body, visit);
  bool passes_on = node->kind >= NODE_LAZY && node->kind <= NODE_FORALL;
  int first = node->kind == NODE_IF || node->kind == NODE_BIND || node->kind == NODE_FORALL;
  for (int i = first; passes_on && i < node->count; i++)
    if (may_branch(node->operands[i], visit))
      return true;
  return false;
}

static const Step *plan_shared(Planner planner, const Node *node, const Step *next) {
  Planned *known = (Planned *)&node->planned;
  if (known->next == next && known->may_mark == planner.may_mark)
    return known->steps;
  Step *save = add(&planner, STEP_SAVE, node, next);
  save->slots = next->kind > STEP_TALLY ? facts_own_slots(planner.code, node, true) : (Slots){0};
  *known = (Planned){plan(planner, node, save->slots.count ? save : next), next, planner.may_mark};
  return known->steps;
}

static const Step *plan_named(Planner planner, const Node *node, const Step *body) {
  if (!node->name || !planner.may_mark)
    return body;
  Step *mark = add(&planner, STEP_MARK, node, body);
  mark->cell = code_mark(planner.code, node);
  return mark;
}

static const Step *plan_let(Planner planner, const Node *let, const Step *next) {
  const Step *body = plan(planner, let->operands[0], next);
  body = plan_named(planner, let, body);
  if (!let->slots.count)
    return body;
  // What reads a variable that is yet to be chosen differs from one way to the next.
  Step *step = add(&planner, STEP_LET, let, body);
  int *cells = ARENA_NEW(planner.code->arena, int, let->slots.count);
  step->slots.items = cells;
  for (int i = 0; i < let->slots.count; i++)
    if (may_assign(&planner, code_lazy_of(planner.code, let->slots.items[i])))
      cells[step->slots.count++] = let->slots.items[i];
  return step;
}

static const Step *plan_forall(Planner planner, const Node *node, const Step *next) {
  if (planner.is_in_guard) {
    Step *step = add(&planner, STEP_TALLY_ALL, node, next);
    add_branch(planner, step, node->operands[1], add(&planner, STEP_TALLY, node, NULL));
    return step;
  }
  Step *again = add(&planner, STEP_FORALL_AGAIN, node, next);
  again->slots = facts_own_slots(planner.code, node, true);
  add_branch(planner, again, node->operands[1], again);
  return add(&planner, STEP_FORALL, node, again);
}

static const Step *plan_call(Planner planner, const Node *call, const Step *next) {
  Function *function = call->function;
  if (!function->steps) {
    Step *entry = add(&planner, STEP_LET, &no_let, NULL);
    function->steps = entry;
    entry->next = plan(planner, function->body, add(&planner, STEP_RETURN, call, NULL));
  }
  return add(&planner, STEP_CALL, call, next);
}

static const Step *plan_keep(Planner planner, const Node *node, const int cells[2],
                             const Step *next) {
  Slots later = next->kind == STEP_KEEP ? next->slots : (Slots){0};
  bool joins = later.count && later.count < 2 * MOST_KEPT_AT_ONCE;
  int count = 2 + (joins ? later.count : 0), *items = ARENA_NEW(planner.code->arena, int, count);
  for (int i = 0; i < count; i++)
    items[i] = i < 2 ? cells[i] : later.items[i - 2];
  Step *step = add(&planner, STEP_KEEP, node, joins ? next->next : next);
  step->slots = (Slots){items, count};
  return step;
}

static const Step *plan_assignment(Planner planner, const Node *node, const Step *next) {
  const Node *target = node_peel(node->operands[0]);
  if (target->kind != NODE_VARIABLE || !is_target(&planner, target->cell))
    return add(&planner, STEP_TEST, node, next);
  const Node *source = node_peel(node->operands[1]);
  if (node->kind == NODE_EQUAL && source->kind == NODE_VARIABLE &&
      code_reads(planner.code, source, SLOT_CURRENT))
    return plan_keep(planner, node, (const int[]){target->cell, source->cell}, next);
  Step *step = add(&planner, node->kind == NODE_EQUAL ? STEP_ASSIGN : STEP_PICK, node, next);
  step->cell = target->cell;
  return step;
}

static const Step *plan_choice(Planner planner, const Node *node, const Step *next) {
  StepKind kind = node->kind == NODE_IF       ? STEP_IF
                  : node->kind == NODE_EXISTS ? STEP_EXISTS
                                              : STEP_BRANCH;
  Step *step = add(&planner, kind, node, next);
  for (int i = kind != STEP_BRANCH; i < node->count; i++)
    add_branch(planner, step, node->operands[i], next);
  return step;
}

static const Step *plan_in_turn(Planner planner, const Node *node, const Step *next) {
  planner.may_mark &= node->count == 1;
  for (int i = node->count; i--;)
    next = plan(planner, node->operands[i], next);
  return next;
}

static const Step *plan_composition(const Planner *outer, const Node *node, const Step *next) {
  Planner planner = {outer->code, node->slots, outer, .counts_ways = outer->counts_ways};
  const Node *both = node->operands[0];
  if (!planner.counts_ways || both->kind != NODE_AND || both->count != 2)
    return plan_shared(planner, both, next);
  next = add(&planner, STEP_MIDWAY, node, plan_shared(planner, both->operands[1], next));
  return plan_shared(planner, both->operands[0], next);
}

static const Step *plan_parts(Planner planner, const Node *node, const Step *next) {
  if (node->kind >= NODE_LAZY && node->kind <= NODE_ONCE)
    return plan_named(planner, node->kind == NODE_DEFINITION ? node : &no_let,
                      plan_shared(planner, node->operands[0], next));
  if (node->kind == NODE_LET)
    return plan_let(planner, node, next);
  if (node->kind == NODE_AND)
    return plan_in_turn(planner, node, next);
  if (node->kind == NODE_OR || node->kind == NODE_SQUARE || node->kind == NODE_EXISTS)
    return plan_choice(planner, node, next);
  planner.may_mark = false;
  if (node->kind == NODE_IF)
    return plan_choice(planner, node, next);
  if (node->kind == NODE_BIND)
    return add(&planner, STEP_BIND, node, plan_shared(planner, node->operands[1], next));
  if (node->kind == NODE_FORALL)
    return plan_forall(planner, node, next);
  if (node->kind == NODE_CALL)
    return plan_call(planner, node, next);
  if (node->kind == NODE_COMPOSE)
    return plan_composition(&planner, node, next);
  if (node->kind == NODE_EQUAL || node->kind == NODE_IN || node->kind == NODE_SUBSET_OF)
    return plan_assignment(planner, node, next);
  return add(&planner, STEP_TEST, node, next);
}

static const Step *plan(Planner planner, const Node *node, const Step *next) {
  if (may_assign(&planner, node))
    return plan_parts(planner, node, next);
  if (!planner.counts_ways || !may_branch((Node *)node, ++planner.code->visits))
    return add(&planner, STEP_TEST, node, next);
  // A guard's ways are counted on their own, so that their numbers multiply and not their work.
  if (planner.is_in_guard && next->kind == STEP_TALLY && node->kind != NODE_RECALL)
    return plan_parts(planner, node, next);
  Step *count = add(&planner, STEP_COUNT, node, next);
  planner.is_in_guard = true;
  planner.may_mark = false;
  ARENA_PUSH(planner.code->arena, &count->branches,
             plan_parts(planner, node, add(&planner, STEP_TALLY, node, NULL)));
  return count;
}

const Step *steps_for_action(Code *code, const Node *action) {
  Planner planner = {code, .counts_ways = true, .may_mark = true};
  return plan(planner, action, add(&planner, STEP_FOUND, action, NULL));
}

const Step *steps_for_trial(Code *code, const Node *trial) {
  Planner planner = {code, .bank = trial->slots};
  return plan(planner, trial->operands[0], add(&planner, STEP_STOP, trial, NULL));
}
