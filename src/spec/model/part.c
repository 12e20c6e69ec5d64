#include "spec/model/part.h"

// A quantifier is left whole rather than make more parts than this.
enum { MOST_PARTS = 1024 };

void part_enter(const Binding *binding) {
  for (; binding; binding = binding->outer) {
    workspace.slots[binding->slot] = binding->value;
    if (binding->kind != BINDING_VALUE)
      workspace.slots[binding->slot + 1] =
          binding->kind == BINDING_CACHE || machine.next_is_fixed ? workspace.top : 0;
  }
}

// Recursion may bind a slot again.
static const Binding *without(Code *code, const Binding *bindings, int slot) {
  if (!bindings || bindings->slot == slot)
    return bindings ? bindings->outer : NULL;
  Binding copy = *bindings;
  copy.outer = without(code, bindings->outer, slot);
  return copy.outer == bindings->outer ? bindings : arena_copy(code->arena, &copy, sizeof copy);
}

static Part with(Code *code, Part part, Binding binding) {
  binding.outer = without(code, part.bindings, binding.slot);
  part.bindings = arena_copy(code->arena, &binding, sizeof binding);
  return part;
}

Part part_bind(Code *code, Part part, int slot, Value value) {
  return with(code, part, (Binding){BINDING_VALUE, slot, .value = value});
}

Part part_peel(Code *code, Part part) {
  // A named constant is one value, as with TLC, and is not looked into.
  while (part.node->kind == NODE_LET ||
         (node_is_wrapper(part.node) && !(part.node->kind == NODE_ONCE && part.node->name))) {
    const Node *node = part.node;
    for (int i = 0; node->kind == NODE_LET && i < node->slots.count; i++) {
      int cell = node->slots.items[i];
      bool reads_next = code_reads(code, code_lazy_of(code, cell), SLOT_NEXT);
      part = with(code, part,
                  (Binding){reads_next ? BINDING_CACHE_IF_FIXED : BINDING_CACHE, .slot = cell});
    }
    part.mark = node->name ? node : part.mark;
    part.node = node->operands[0];
  }
  return part;
}

typedef struct {
  Part part;
  uint64_t most_members;
  Value value;
} Evaluation;

static void evaluate(void *context) {
  Evaluation *evaluation = context;
  part_enter(evaluation->part.bindings);
  Value value = node_evaluate(evaluation->part.node);
  if (!value_is_set(value) || set_bound(value) <= evaluation->most_members)
    evaluation->value = value_intern(value);
}

Value part_value(Part part, uint64_t most_members) {
  Evaluation evaluation = {part, most_members, VALUE_NONE};
  workspace_try(evaluate, &evaluation);
  return evaluation.value;
}

Value part_constant(const Code *code, Part part, uint64_t most_members) {
  return part.node->traits || code_reads(code, part.node, SLOT_CURRENT) ||
                 code_reads(code, part.node, SLOT_NEXT)
             ? VALUE_NONE
             : part_value(part, most_members);
}

// `room` is the number of parts that this one may become.
static void split(Code *code, Part part, NodeKind junction, unsigned only, uint64_t room,
                  Parts *parts) {
  workspace_poll();
  part = part_peel(code, part);
  const Node *node = part.node;
  bool may_split = (node->traits & only) == only;
  bool is_quantifier = node->kind == (junction == NODE_OR ? NODE_EXISTS : NODE_FORALL);
  Value set = may_split && is_quantifier ? part_constant(code, part_operand(part, 0), room) : 0;
  if (may_split && node->kind == junction && (only || parts->count < 4 * MOST_PARTS)) {
    for (int i = 0; i < node->count; i++)
      split(code, part_operand(part, i), junction, only, room, parts);
  } else if (set && value_has_form(set, VALUE_SET)) {
    const Object *members = value_object(set);
    for (uint32_t i = 0; i < members->count; i++)
      split(code, part_bind(code, part_operand(part, 1), node->slot, members->items[i]), junction,
            only, room / members->count, parts);
  } else {
    ARENA_PUSH(code->arena, parts, part);
  }
}

void part_split(Code *code, Part part, NodeKind junction, unsigned only, Parts *parts) {
  split(code, part, junction, only, only ? UINT16_MAX : MOST_PARTS / 4, parts);
}
