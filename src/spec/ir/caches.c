// caches.c: fills the cells of lazy nodes, definitions and constants.
#include "spec/ir/machine.h"
#include "spec/library/host.h"

enum { MOST_LISTED_AT_ONCE = 1 << 12 };

Value cache_force_lazy(const Node *node) {
  Value value = node_evaluate(node->operands[0]);
  Value owner = node->cell ? workspace.slots[node->cell + 1] : 0;
  if (!owner)
    return value;
  if (value_is_temporary(value))
    workspace_pin(owner);
  return workspace.slots[node->cell] = value;
}

Value cache_force_definition(const Node *node) {
  Value value = node_evaluate(node->operands[0]);
  bool reads_next = node->reads_next;
  if (node->traits || (reads_next && !machine.next_is_fixed))
    return value;
  if (value_is_temporary(value))
    workspace_pin(workspace.kept);
  VECTOR_PUSH(&machine.cached[reads_next], node->cell);
  return workspace.slots[node->cell] = value;
}

typedef struct {
  const Node *node;
  Value value;
} Constant;

static void evaluate_constant(void *context) {
  Constant *constant = context;
  constant->value = node_evaluate(constant->node);
}

// A function may be undefined at points where it is never applied.
static void evaluate_as_rule(void *context) {
  Constant *constant = context;
  const Node *function = node_peel(constant->node);
  if (function->kind != NODE_FUNCTION || workspace.failure != FAILURE_EVALUATION)
    workspace_fail_again();
  constant->value = call_make_closure(function, VALUE_RULE, node_evaluate(function->operands[0]));
}

// A description such as [S -> T] answers for membership faster than its listing would.
static void intern_if_small(void *context) {
  Constant *constant = context;
  if (value_kind(constant->value) <= VALUE_INTERVAL &&
      value_is_within(constant->value, MOST_LISTED_AT_ONCE))
    constant->value = value_intern(constant->value);
}

Value cache_force_once(const Node *node) {
  // Pairs with the store below: whoever sees the value also sees its object.
  Constant constant = {node->operands[0], atomic_load_explicit(&node->value, memory_order_acquire)};
  if (constant.value)
    return workspace.slots[node->cell] = constant.value;
  // What depends on chance must come out the same in each thread.
  uint64_t random = guest.random;
  guest.random = guest.host->seed + node->number;
  if (!workspace_try(evaluate_constant, &constant))
    evaluate_as_rule(&constant);
  const Node *place = machine.place;
  workspace_try(intern_if_small, &constant);
  machine.place = place;
  guest.random = random;
  if (value_is_temporary(constant.value))
    workspace_keep_all();
  else
    atomic_store_explicit(&((Node *)node)->value, constant.value, memory_order_release);
  return workspace.slots[node->cell] = constant.value;
}
