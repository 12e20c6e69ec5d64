// lower_recursion.c: makes functions of recursive operators and recursively defined functions.
#include "spec/tla/lowering.h"

#include "spec/value/refuse.h"

enum { MOST_NESTED_FUNCTIONS = 200 };

// An argument that cannot be passed as a value. It is zeroed for one that can.
typedef struct {
  Meaning meaning;
  intptr_t cell; // Of a variable that may be waiting for its value.
} ByName;

// One for each tense, and for each choice of the arguments that cannot be passed as values.
struct Specialization {
  Tense tense;
  ByName *by_name; // For each parameter.
  Function *function;
  Argument *memo;
  unsigned mentions;
};

static _Noreturn void start_again(Lowering *lowering, bool *lesson) {
  *lesson = lowering->must_start_again = true;
  workspace_fail(FAILURE_STOPPED, "the lowering must start again");
}

Node *lower_parameter(Site site, const Argument *argument) {
  Lowering *lowering = site.lowering;
  Symbol *parameter = argument->parameter;
  if (lowering->tense.now == argument->tense.now) {
    bool is_under_enabled = lowering->tense.next != argument->tense.next;
    if (is_under_enabled && !parameter->is_used_under_enabled)
      start_again(lowering, &parameter->is_used_under_enabled);
    return argument->value;
  }
  if (lowering->tense.now != argument->tense.next)
    refuse(lowering->result, site.expression->span,
           "priming a recursive operator's parameter under ENABLED is not supported");
  if (!parameter->is_used_primed)
    start_again(lowering, &parameter->is_used_primed);
  return argument->primed_value;
}

// An operator is passed by name, and so is a variable that may be given a value.
static ByName by_name(Site site, Symbol *parameter, Argument *argument, Let *let) {
  if (parameter->arity)
    return (ByName){.meaning = lower_operator(site.lowering, argument, let)};
  const Expression *expression = argument->expression;
  if (!expression || expression->kind != EXPRESSION_NAME ||
      (expression->operands.count && !expression_is(expression, "'")))
    return (ByName){0};
  const Node *now = node_peel(lowering_force(site, argument));
  const Node *later = parameter->is_used_primed ? node_peel(lower_primed(site, argument)) : now;
  bool is_open =
      now->kind == NODE_VARIABLE && !code_reads(site.lowering->code, later, SLOT_CURRENT);
  return is_open ? (ByName){{.symbol = parameter}, now->cell} : (ByName){0};
}

static Specialization *find(Lowering *lowering, Meaning meaning, ByName *names, bool *is_new) {
  size_t size = meaning.symbol->arity * sizeof *names;
  *is_new = false;
  VECTOR_EACH(known, &meaning.argument->specializations)
    if (!memcmp(&(*known)->tense, &lowering->tense, sizeof(Tense)) &&
        (!names || !memcmp((*known)->by_name, names, size)))
      return *known;
  if (lowering->function_depth == MOST_NESTED_FUNCTIONS)
    refuse(lowering->result, meaning.symbol->span,
           "recursion that passes on a new operator, or goes under ENABLED, at each turn is not "
           "supported");
  *is_new = true;
  Specialization *fresh = ARENA_NEW(lowering->arena, Specialization, 1);
  *fresh =
      (Specialization){lowering->tense, names, .function = ARENA_NEW(lowering->arena, Function, 1)};
  ARENA_PUSH(lowering->arena, &lowering->code->functions, fresh->function);
  ARENA_PUSH(lowering->arena, &meaning.argument->specializations, fresh);
  return fresh;
}

static Node *add_parameter(Site site, Function *function, NodeKind kind) {
  int cell =
      code_add_slots(site.lowering->code, kind == NODE_BOUND ? SLOT_PLAIN : SLOT_ARGUMENT, 2);
  ARENA_PUSH(site.lowering->arena, &function->parameters, cell);
  return lowering_add(site, (Node){.cell = cell, .kind = kind, .name = "the argument"});
}

static Node *lower_body(Site site, Specialization *specialization) {
  unsigned outer_mentions = site.lowering->mentions;
  site.lowering->mentions = 0;
  site.lowering->function_depth++;
  site.lowering->loop_depth += MOST_NESTED_FUNCTIONS;
  Node *body = lower(site);
  site.lowering->loop_depth -= MOST_NESTED_FUNCTIONS;
  site.lowering->function_depth--;
  specialization->mentions = site.lowering->mentions;
  site.lowering->mentions = outer_mentions;
  return body;
}

// Once no function is open, every call is known.
static void settle(Lowering *lowering, int first_node) {
  Code *code = lowering->code;
  for (int i = first_node; !lowering->function_depth && i < code->nodes.count; i++)
    code->nodes.items[i]->traits &= ~TRAIT_UNSETTLED;
  for (bool has_changed = !lowering->function_depth; has_changed;) {
    has_changed = false;
    for (int i = first_node; i < code->nodes.count; i++)
      has_changed |= facts_update(code, code->nodes.items[i]);
  }
}

static void define_operator(Site site, const Symbol *symbol, Specialization *specialization,
                            Argument **arguments) {
  Lowering *lowering = site.lowering;
  int first_node = lowering->code->nodes.count;
  for (int i = 0; i < symbol->arity; i++) {
    Symbol *parameter = symbol->parameters.items[i];
    Argument *argument = arguments[i];
    if (!specialization->by_name[i].meaning.symbol) {
      argument =
          lowering_new_argument(lowering, (Argument){.parameter = parameter, lowering->tense});
      argument->shown = argument->value =
          add_parameter(site, specialization->function, NODE_ARGUMENT);
      if (parameter->is_used_primed)
        argument->primed_value = add_parameter(site, specialization->function, NODE_ARGUMENT);
    }
    site.environment = lowering_bind(lowering, site.environment, parameter, argument);
  }
  specialization->function->body = lower_body(site, specialization);
  settle(lowering, first_node);
}

Node *lower_call(Site site, Meaning meaning, Argument **arguments, Let *let) {
  Lowering *lowering = site.lowering;
  const Symbol *symbol = meaning.symbol;
  ByName *names = ARENA_NEW(lowering->arena, ByName, symbol->arity);
  VECTOR(Node *) values = {0};
  for (int i = 0; i < symbol->arity; i++) {
    Symbol *parameter = symbol->parameters.items[i];
    if ((names[i] = by_name(site, parameter, arguments[i], let)).meaning.symbol)
      continue;
    if (parameter->is_used_under_enabled && arguments[i]->expression &&
        arguments[i]->expression->level >= LEVEL_ACTION)
      refuse(lowering->result, site.expression->span,
             "passing an action to a recursive operator that applies ENABLED is not supported");
    ARENA_PUSH(lowering->arena, &values, lowering_force(site, arguments[i]));
    if (parameter->is_used_primed)
      ARENA_PUSH(lowering->arena, &values, lower_primed(site, arguments[i]));
  }
  bool is_new;
  Specialization *specialization = find(lowering, meaning, names, &is_new);
  if (is_new)
    define_operator((Site){lowering, symbol->body, meaning.environment}, symbol, specialization,
                    arguments);
  lowering->mentions |= specialization->mentions;
  return lowering_add(site, (Node){.operands = values.items,
                                   values.count,
                                   NODE_CALL,
                                   .function = specialization->function});
}

static Node *make_memo(Site site, const Argument *argument) {
  return lowering_add(site, (Node){.kind = NODE_MEMO, .function = argument->function});
}

static void define_function(Site site, Specialization *specialization, Let *let) {
  Lowering *lowering = site.lowering;
  int first_node = lowering->code->nodes.count;
  Function *function = specialization->function;
  function->has_memo = true;
  specialization->memo =
      lowering_new_argument(lowering, (Argument){site.expression, site.environment, .let = let,
                                                 .make = make_memo, .function = function});
  Node *key = add_parameter(site, function, NODE_BOUND);
  lowering->loop_depth++;
  Node *check = MAKE(site, NODE_KEY, key, lower_domain(site));
  lowering->loop_depth--;
  Node *body = lower_body((Site){lowering, operand(site.expression, 0), lower_pattern(site, key)},
                          specialization);
  // A function of functions may be defined in terms of its own other points.
  if (body->kind == NODE_FUNCTION) {
    Node rule = *body;
    rule.kind = NODE_RULE;
    body = lowering_add(site, rule);
  }
  function->body = lowering_add(site, (Node){.slot = code_add_slots(lowering->code, SLOT_PLAIN, 1),
                                             (Node *[]){check, body},
                                             2,
                                             NODE_BIND});
  settle(lowering, first_node);
}

// The function is a rule that calls. Applying it where it is named leaves only the call.
Node *lower_recursive_function(Site site, Meaning meaning) {
  Lowering *lowering = site.lowering;
  Site inside = {lowering, meaning.symbol->body, meaning.environment};
  bool is_new;
  Specialization *specialization = find(lowering, meaning, NULL, &is_new);
  if (is_new)
    define_function(inside, specialization, meaning.argument->let);
  lowering->mentions |= specialization->mentions;
  int slot = code_add_slots(lowering->code, SLOT_PLAIN, 1);
  lowering->loop_depth++;
  Node *operands[] = {lowering_bound(site, slot, "x")->value,
                      lowering_force(site, specialization->memo)};
  lowering->loop_depth--;
  Node *call = lowering_add(
      site, (Node){.operands = operands, 2, NODE_CALL, .function = specialization->function});
  return lowering_add(site,
                      (Node){.slot = slot, (Node *[]){lower_domain(inside), call}, 2, NODE_RULE});
}
