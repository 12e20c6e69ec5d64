// calls.c: recursive functions, their memos, and closures.
#include "spec/ir/machine.h"

#include "base/hash.h"

typedef struct {
  const Node *node;
  Value value;
} Attempt;

static void attempt(void *context) {
  Attempt *argument = context;
  argument->value = argument->node->run(argument->node);
}

// The items are the kind, the place and the message.
static Value put_off_failure(const Node *outer_place) {
  if (workspace.failure >= FAILURE_LIMIT)
    workspace_fail_again();
  size_t size = strlen(workspace.message) + 1;
  Value failure = value_new(VALUE_FAILURE, 3 + size / sizeof(Value), VALUE_NONE);
  value_items(failure)[0] = workspace.failure;
  value_items(failure)[1] = machine.place ? machine.place->number + 1 : 0;
  memcpy(value_items(failure) + 2, workspace.message, size);
  machine.place = outer_place;
  return failure;
}

Value call_fail_argument(const Node *argument) {
  const Value *items = value_items(workspace.slots[argument->cell + 1]);
  machine.place = items[1] ? machine.code->nodes.items[items[1] - 1] : NULL;
  workspace_fail(items[0], "%s", (const char *)(items + 2));
}

// Arguments are evaluated at once, but one that fails does so only if it is used.
void call_evaluate_arguments(const Node *call, Value *arguments) {
  const Node *place = machine.place;
  for (size_t i = 0; i < (size_t)call->function->parameters.count; i++) {
    Attempt argument = {call->operands[i], workspace.slots[call->operands[i]->cell]};
    if (!argument.value && call->function->strict >> MIN(i, 63) & 1)
      attempt(&argument);
    bool has_value = argument.value || workspace_try(attempt, &argument);
    arguments[2 * i] = argument.value;
    arguments[2 * i + 1] = has_value ? VALUE_NONE : put_off_failure(place);
  }
}

void call_pass_arguments(const Node *call, const Value *arguments) {
  for (size_t i = 0; i < (size_t)call->function->parameters.count; i++)
    memcpy(&workspace.slots[call->function->parameters.items[i]], &arguments[2 * i],
           2 * sizeof(Value));
}

static Value enter(const Node *call, const Value *arguments) {
  workspace_poll();
  const Function *function = call->function;
  Value saved[function->own.count + 1];
  slots_save(function->own, saved);
  call_pass_arguments(call, arguments);
  Scope scope = scope_open();
  Value value = node_evaluate(function->body);
  if (!value_is_temporary(value))
    scope_tidy(&scope);
  scope_close(&scope);
  slots_restore(function->own, saved);
  return value;
}

// A memo's items are the number of its entries, and a table of keys and values in turn.
Value call_new_memo(const Node *node) {
  (void)node;
  // The failure's kind keeps it from being interned.
  return value_of_items(VALUE_FAILURE, 2, (const Value[]){0, VALUE_NONE});
}

static Value *entry_for(Value table, Value key) {
  Object *object = value_object(table);
  uint32_t mask = object->count - 2, index = key * HASH_MULTIPLIER >> 32 & mask;
  while (object->items[index] && object->items[index] != key)
    index = (index + 2) & mask;
  return &object->items[index];
}

static void remember(Value memo, Value key, Value value) {
  Value *parts = value_items(memo), old = parts[1];
  uint32_t size = old ? value_object(old)->count : 0;
  if (4 * ++parts[0] > size) {
    parts[1] = value_new(VALUE_TUPLE, 4UL * MAX(size, 4), VALUE_NONE);
    memset(value_items(parts[1]), 0, value_object(parts[1])->count * sizeof(Value));
    for (uint32_t i = 0; i < size; i += 2)
      if (value_items(old)[i])
        memcpy(entry_for(parts[1], value_items(old)[i]), &value_items(old)[i], 2 * sizeof(Value));
  }
  memcpy(entry_for(parts[1], key), (const Value[]){key, value}, 2 * sizeof(Value));
  if (parts[1] != old || value_is_temporary(value))
    workspace_pin(memo);
}

// Interning larger keys would fill the heap with what is seldom seen again.
static Value as_memo_key(Value argument) {
  if (!value_is_temporary(argument))
    return argument;
  const Object *object = value_object(argument);
  bool is_simple = object->kind == VALUE_TUPLE && object->count <= 4;
  for (uint32_t i = 0; is_simple && i < object->count; i++)
    is_simple = !value_is_temporary(object->items[i]);
  return is_simple ? value_intern(argument) : VALUE_NONE;
}

static Value call_with_memo(const Node *call) {
  Value arguments[2] = {node_evaluate(call->operands[0])}, key = as_memo_key(arguments[0]);
  if (!key || call->function->body->traits)
    return enter(call, arguments);
  Value memo = node_evaluate(call->operands[1]), table = value_items(memo)[1];
  Value value = table ? entry_for(table, key)[1] : VALUE_NONE;
  if (!value)
    remember(memo, key, value = enter(call, arguments));
  return value;
}

Value call_run(const Node *call) {
  if (call->function->has_memo)
    return call_with_memo(call);
  Value arguments[2 * call->function->parameters.count + 1];
  call_evaluate_arguments(call, arguments);
  return enter(call, arguments);
}

// A closure's items are its domain, the number of its node, and what it captures.
Value call_make_closure(const Node *node, ValueKind kind, Value domain) {
  if (!value_is_set(domain))
    value_fail_kind(domain, "a set");
  Value closure = value_new(kind, 2 + node->slots.count, VALUE_NONE), *items = value_items(closure);
  items[0] = domain;
  items[1] = node->number;
  slots_save(node->slots, items + 2);
  return closure;
}

Value call_closure(Value closure, Value argument) {
  workspace_poll();
  Value *items = value_items(closure), *captured = items + 2;
  const Node *node = machine.code->nodes.items[items[1]];
  Slots own_slots = node->own, outer_slots = node->slots;
  Value own[own_slots.count + 1], outer[outer_slots.count + 1];
  slots_save(own_slots, own);
  slots_save(outer_slots, outer);
  slots_restore(outer_slots, captured);
  workspace.slots[node->slot] = argument;
  Value value = node_evaluate(node->operands[1]);
  // What was lazy, and has now been forced, stays so for the next call.
  for (int i = 0; i < node->slots.count; i++)
    if (!captured[i] && (captured[i] = workspace.slots[node->slots.items[i]]))
      workspace_pin(closure);
  slots_restore(outer_slots, outer);
  slots_restore(own_slots, own);
  return value;
}

Value native_call_back(const NativeCall *call, Value first, Value second) {
  workspace.slots[call->callback->slot] = first;
  workspace.slots[call->callback->slot + 1] = second;
  return node_evaluate(call->callback->operands[call->callback->count - 1]);
}
