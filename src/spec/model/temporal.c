// temporal.c: turns the temporal parts of a system into formulas over atoms.
#include "spec/model/plan.h"

#include "spec/value/refuse.h"

enum { MOST_MEMBERS = 1 << 16, MOST_ATOMS = 1 << 16 };

static const Formula *convert(Plan *plan, Part part);

static const Formula *make(Plan *plan, FormulaKind kind, const Formula *left,
                           const Formula *right) {
  return formula_new(plan->code->arena, kind, left, right);
}

static const Formula *truth(Plan *plan, bool is_true) {
  return make(plan, is_true ? FORMULA_TRUE : FORMULA_FALSE, NULL, NULL);
}

static const Formula *convert_atom(Plan *plan, Part part) {
  Value constant = part_constant(plan->code, part, 0);
  if (constant == VALUE_TRUE || constant == VALUE_FALSE)
    return truth(plan, constant == VALUE_TRUE);
  if (part.node->kind == NODE_FAIL && part.node->value == FAILURE_UNSUPPORTED)
    refuse(plan->result, part.node->span, "%s", part.node->name);
  if (plan->atoms.count == MOST_ATOMS)
    refuse(plan->result, part.node->span, "the temporal formulas have more than %d parts",
           MOST_ATOMS);
  ARENA_PUSH(plan->code->arena, &plan->atoms, plan_add_task(plan, part));
  return formula_atom(plan->code->arena, plan->atoms.count - 1);
}

static Value need_constant(Plan *plan, Part part) {
  Value value = part_constant(plan->code, part, MOST_MEMBERS);
  if (!value)
    refuse(plan->result, part.node->span,
           "around a temporal formula, this must be a constant with a finite value");
  return value;
}

static const Formula *convert_junction(Plan *plan, Part part) {
  const Node *node = part.node;
  bool is_conjunction = node->kind == NODE_AND || node->kind == NODE_FORALL;
  const Object *members =
      node_is_loop(node) ? set_object(need_constant(plan, part_operand(part, 0))) : NULL;
  const Formula *whole = truth(plan, is_conjunction);
  for (int i = 0; i < (members ? (int)members->count : node->count); i++) {
    Part piece = members
                     ? part_bind(plan->code, part_operand(part, 1), node->slot, members->items[i])
                     : part_operand(part, i);
    whole = make(plan, is_conjunction ? FORMULA_AND : FORMULA_OR, whole, convert(plan, piece));
  }
  return whole;
}

static const Formula *either(Plan *plan, const Formula *condition, const Formula *then,
                             const Formula *otherwise) {
  const Formula *negation = make(plan, FORMULA_NOT, condition, NULL);
  if (otherwise->kind == FORMULA_TRUE)
    return make(plan, FORMULA_OR, negation, then);
  return make(plan, FORMULA_OR, make(plan, FORMULA_AND, condition, then),
              make(plan, FORMULA_AND, negation, otherwise));
}

static const Formula *convert_if(Plan *plan, Part part) {
  const Formula *condition = convert(plan, part_operand(part, 0));
  if (condition->kind == FORMULA_TRUE || condition->kind == FORMULA_FALSE)
    return convert(plan, part_operand(part, condition->kind == FORMULA_TRUE ? 1 : 2));
  const Formula *then = convert(plan, part_operand(part, 1));
  return either(plan, condition, then, convert(plan, part_operand(part, 2)));
}

static const Formula *convert_call(Plan *plan, Part part) {
  const Function *function = part.node->function;
  Part body = {function->body, .bindings = part.bindings};
  for (int i = 0; i < function->parameters.count; i++)
    body = part_bind(plan->code, body, function->parameters.items[i],
                     need_constant(plan, part_operand(part, i)));
  return convert(plan, body);
}

static const Formula *convert(Plan *plan, Part part) {
  workspace_poll();
  part = part_peel(plan->code, part);
  if (!(part.node->traits & TRAIT_TEMPORAL))
    return convert_atom(plan, part);
  switch (part.node->kind) {
  case NODE_AND:
  case NODE_OR:
  case NODE_FORALL:
  case NODE_EXISTS:
    return convert_junction(plan, part);
  case NODE_IF:
    return convert_if(plan, part);
  case NODE_CALL:
    return convert_call(plan, part);
  case NODE_BIND:
    return convert(plan, part_bind(plan->code, part_operand(part, 1), part.node->slot,
                                   need_constant(plan, part_operand(part, 0))));
  case NODE_NOT:
    return make(plan, FORMULA_NOT, convert(plan, part_operand(part, 0)), NULL);
  case NODE_ALWAYS:
    return make(plan, FORMULA_ALWAYS, convert(plan, part_operand(part, 0)), NULL);
  case NODE_EVENTUALLY:
    return make(plan, FORMULA_EVENTUALLY, convert(plan, part_operand(part, 0)), NULL);
  case NODE_EQUIVALENT: {
    const Formula *left = convert(plan, part_operand(part, 0));
    const Formula *right = convert(plan, part_operand(part, 1));
    return either(plan, left, right, make(plan, FORMULA_NOT, right, NULL));
  }
  default:
    refuse(plan->result, part.node->span, "a temporal formula cannot be used as a value");
  }
}

static void add_goal(Plan *plan, const Claim *claim) {
  const Formula *negation = make(plan, FORMULA_NOT, convert(plan, claim->part), NULL);
  Fault *fault = &plan_problem_of(plan, claim)->fault;
  Goal *last = plan->model.goals.count ? VECTOR_LAST(&plan->model.goals) : NULL;
  if (last && last->fault == fault)
    last->formula = make(plan, FORMULA_OR, last->formula, negation);
  else
    ARENA_PUSH(plan->code->arena, &plan->model.goals, (Goal){negation, fault});
}

void plan_goals(Plan *plan) {
  VECTOR_EACH(claim, &plan->system->claims)
    if (claim->kind == CLAIM_TEMPORAL)
      add_goal(plan, claim);
  plan->model.fairness = truth(plan, true);
  for (int i = 0; plan->model.goals.count && i < plan->system->fairness.count; i++)
    plan->model.fairness = make(plan, FORMULA_AND, plan->model.fairness,
                                convert(plan, plan->system->fairness.items[i]));
}
