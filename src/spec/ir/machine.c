#include "spec/ir/machine.h"

_Thread_local Machine machine;

void machine_open(const Code *code) {
  machine_close();
  machine.code = code;
  workspace.slots = g_new0(Value, code->slot_kinds.count);
  workspace.apply_closure = call_closure;
}

void machine_close(void) {
  VECTOR_FREE(&machine.cached[0]);
  VECTOR_FREE(&machine.cached[1]);
  machine = (Machine){0};
  g_clear_pointer(&workspace.slots, g_free);
}

static void forget(int group) {
  while (machine.cached[group].count)
    workspace.slots[machine.cached[group].items[--machine.cached[group].count]] = VALUE_NONE;
}

void machine_forget_next(void) {
  forget(1);
}

void machine_forget_state(void) {
  forget(0);
  forget(1);
}

static Value run_traced(const Node *node) {
  const Node *outer = machine.place;
  if (node->span.source && !node->span.source->is_bundled)
    machine.place = node;
  Value value = interpret_routine(node)(node);
  machine.place = outer;
  return value;
}

void machine_trace(Code *code, bool is_tracing) {
  VECTOR_EACH(node, &code->nodes)
    (*node)->run = is_tracing ? run_traced : interpret_routine(*node);
  machine.place = NULL;
}
