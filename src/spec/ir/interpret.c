// interpret.c: one routine for each kind of node.
#include "spec/ir/machine.h"
#include "spec/ir/steps.h"
#include "spec/value/print.h"

#define RUN_UNARY(name, meaning) \
  static Value run_##name(const Node *node) { \
    return primitive_##name(node_evaluate(node->operands[0])); \
  }
#define RUN_BINARY(name, meaning) \
  static Value run_##name(const Node *node) { \
    Value first = node_evaluate(node->operands[0]); \
    return primitive_##name(first, node_evaluate(node->operands[1])); \
  }
EACH_UNARY(RUN_UNARY)
EACH_BINARY(RUN_BINARY)

static Value run_literal(const Node *node) {
  return workspace.slots[node->cell] = atomic_load_explicit(&node->value, memory_order_relaxed);
}

static Value run_unset(const Node *node) {
  VALUE_FAIL("`%s` is read before it has been given a value", node->name);
}

static Value run_let(const Node *node) {
  interpret_enter_let(node, true);
  return node_evaluate(node->operands[0]);
}

static Value run_bind(const Node *node) {
  workspace.slots[node->slot] = node_evaluate(node->operands[0]);
  return node_evaluate(node->operands[1]);
}

static Value run_and(const Node *node) {
  for (int i = 0; i < node->count; i++)
    if (!node_test(node->operands[i]))
      return VALUE_FALSE;
  return VALUE_TRUE;
}

static Value run_or(const Node *node) {
  for (int i = 0; i < node->count; i++)
    if (node_test(node->operands[i]))
      return VALUE_TRUE;
  return VALUE_FALSE;
}

// Most steps of a refinement stutter, and that is the cheaper test.
static Value run_square(const Node *node) {
  return value_of_truth(node_test(node->operands[1]) || node_test(node->operands[0]));
}

static Value run_if(const Node *node) {
  return node_evaluate(node->operands[node_test(node->operands[0]) ? 1 : 2]);
}

// The first member of the set for which the node's condition is as wanted, or VALUE_NONE.
static inline Value find_member(const Node *node, Value set, bool wanted) {
  SetCursor cursor = set_cursor(set);
  Scope scope = scope_open();
  Value member;
  while ((member = workspace.slots[node->slot] = set_next(&cursor)) &&
         node_test(node->operands[1]) != wanted)
    scope_tidy(&scope);
  scope_close(&scope);
  return member;
}

static Value run_forall(const Node *node) {
  return value_of_truth(!find_member(node, node_evaluate(node->operands[0]), false));
}

static Value run_exists(const Node *node) {
  return value_of_truth(find_member(node, node_evaluate(node->operands[0]), true));
}

static Value run_choose(const Node *node) {
  Value set = node_evaluate(node->operands[0]), chosen = find_member(node, set, true);
  if (!chosen)
    VALUE_FAIL("CHOOSE finds no member of %s that meets its condition", print_brief(set));
  return chosen;
}

static Value run_filter(const Node *node) {
  Value set = node_evaluate(node->operands[0]);
  if (!value_has_form(set, VALUE_SET) && !set_is_at_hand(set))
    return call_make_closure(node, VALUE_FILTER, set);
  const Object *members = set_object(set);
  Value chosen = value_new(VALUE_SET, members->count, VALUE_NONE);
  uint32_t count = 0;
  Scope scope = scope_open();
  for (uint32_t i = 0; i < members->count; i++, scope_tidy(&scope)) {
    workspace.slots[node->slot] = members->items[i];
    if (node_test(node->operands[1]))
      value_items(chosen)[count++] = members->items[i];
  }
  scope_close(&scope);
  value_object(chosen)->count = count;
  return count == members->count ? set : chosen;
}

static Value run_map(const Node *node) {
  SetCursor cursor = set_cursor(node_evaluate(node->operands[0]));
  ValueList list = {0};
  value_list_reserve(&list, cursor.end - cursor.next + cursor.left);
  Scope scope = scope_open();
  while ((workspace.slots[node->slot] = set_next(&cursor))) {
    Value item = node_evaluate(node->operands[1]);
    value_list_add(&list, item);
    if (value_is_temporary(item))
      scope_retain(&scope);
    scope_tidy(&scope);
  }
  scope_close(&scope);
  return node->kind == NODE_MAP ? set_of_list(&list) : value_list_finish(&list, VALUE_TUPLE);
}

static Value run_function(const Node *node) {
  Value domain = node_evaluate(node->operands[0]);
  if (node->kind == NODE_RULE || !set_is_at_hand(domain))
    return call_make_closure(node, VALUE_RULE, domain);
  workspace_poll();
  Value function = function_new(domain);
  Object *object = value_object(function);
  for (uint32_t i = 0; i < object->count; i++) {
    workspace.slots[node->slot] = function_key(object, i);
    object->items[i] = node_evaluate(node->operands[1]);
  }
  return function;
}

static inline Value evaluate_into(const Node *node, ValueKind kind, Value domain) {
  Value object = value_new(kind, node->count, domain), *items = value_items(object);
  for (int i = 0; i < node->count; i++)
    items[i] = node_evaluate(node->operands[i]);
  return object;
}

static Value run_set(const Node *node) {
  Value set = evaluate_into(node, VALUE_SET, VALUE_NONE);
  return node->count < 2 ? set : set_of_list(&(ValueList){set, node->count, node->count});
}

static Value run_tuple(const Node *node) {
  return evaluate_into(node, VALUE_TUPLE, VALUE_NONE);
}

static Value run_record(const Node *node) {
  return evaluate_into(node, VALUE_FUNCTION,
                       atomic_load_explicit(&node->value, memory_order_relaxed));
}

static Value run_described(const Node *node) {
  return value_new(node->value, 0, VALUE_NONE);
}

static Value run_select(const Node *node) {
  return function_select(node_evaluate(node->operands[0]), node_evaluate(node->operands[1]),
                         &workspace.slots[node->hint]);
}

static Value evaluate_operand(const void *node) {
  return node_evaluate(((const Node *)node)->operands[0]);
}

static Value run_recall(const Node *node) {
  return machine_recall(node, evaluate_operand, node);
}

// A key outside the domain changes nothing.
static Value update(const Node *node, Value old, int operand) {
  if (operand == node->count - 1) {
    workspace.slots[node->slot] = old;
    return node_evaluate(node->operands[operand]);
  }
  Value key = node_evaluate(node->operands[operand]);
  if (!function_is_listed(old)) {
    Value inner = function_find(old, key);
    return inner ? function_with(old, key, update(node, inner, operand + 1)) : old;
  }
  int64_t index = function_index(value_object(old), key);
  return index < 0
             ? old
             : function_with_item(old, index, update(node, value_items(old)[index], operand + 1));
}

static Value run_except(const Node *node) {
  return update(node, node_evaluate(node->operands[0]), 1);
}

static Value run_keeps(const Node *node) {
  const Node *next = node_peel(node->operands[0]);
  return next->kind == NODE_VARIABLE && !workspace.slots[next->cell] ? VALUE_FALSE
                                                                     : run_EQUAL(node);
}

static Value run_native(const Node *node) {
  Value arguments[node->count + 1];
  for (int i = 0; i < node->count - (node->slot != 0); i++)
    arguments[i] = node_evaluate(node->operands[i]);
  return node->native->run(&(NativeCall){arguments, node->slot ? node : NULL});
}

static Value run_enabled(const Node *node) {
  for (int i = 0; i < node->slots.count; i++)
    workspace.slots[node->slots.items[i]] = VALUE_NONE;
  return value_of_truth(step_run(node->steps));
}

static Value run_fail(const Node *node) {
  workspace_fail(node->value, "%s", node->name);
}

static Value run_temporal(const Node *node) {
  (void)node;
  workspace_fail(FAILURE_UNSUPPORTED, "a temporal formula cannot be evaluated here");
}

#define AS_ROUTINE(name, meaning) [NODE_##name] = run_##name,

static Value (*const routines[NODE_KIND_COUNT])(const Node *) = {
    [NODE_LITERAL] = run_literal,
    [NODE_BOUND] = run_unset,
    [NODE_VARIABLE] = run_unset,
    [NODE_ARGUMENT] = call_fail_argument,
    [NODE_LAZY] = cache_force_lazy,
    [NODE_DEFINITION] = cache_force_definition,
    [NODE_ONCE] = cache_force_once,
    [NODE_LET] = run_let,
    [NODE_BIND] = run_bind,
    [NODE_AND] = run_and,
    [NODE_OR] = run_or,
    [NODE_SQUARE] = run_square,
    [NODE_IF] = run_if,
    [NODE_FORALL] = run_forall,
    [NODE_EXISTS] = run_exists,
    [NODE_CHOOSE] = run_choose,
    [NODE_FILTER] = run_filter,
    [NODE_MAP] = run_map,
    [NODE_GATHER] = run_map,
    [NODE_FUNCTION] = run_function,
    [NODE_RULE] = run_function,
    [NODE_SET] = run_set,
    [NODE_TUPLE] = run_tuple,
    [NODE_RECORD] = run_record,
    [NODE_DESCRIBED] = run_described,
    [NODE_SELECT] = run_select,
    [NODE_RECALL] = run_recall,
    [NODE_EXCEPT] = run_except,
    [NODE_KEEPS] = run_keeps,
    [NODE_NATIVE] = run_native,
    [NODE_CALL] = call_run,
    [NODE_MEMO] = call_new_memo,
    [NODE_ENABLED] = run_enabled,
    [NODE_COMPOSE] = run_enabled,
    [NODE_FAIL] = run_fail,
    [NODE_ALWAYS] = run_temporal,
    [NODE_EVENTUALLY] = run_temporal,
    EACH_UNARY(AS_ROUTINE) EACH_BINARY(AS_ROUTINE)};

Value (*interpret_routine(const Node *node))(const Node *) {
  return routines[node->kind];
}
