#include "spec/ir/code.h"

#include "spec/ir/machine.h"

void code_open_banks(Code *code) {
  code_add_slots(code, SLOT_PLAIN, 1);
  code_add_slots(code, SLOT_CURRENT, code->variables.count);
  code_add_slots(code, SLOT_NEXT, code->variables.count);
}

int code_add_slots(Code *code, SlotKind kind, int count) {
  for (int i = 0; i < count; i++)
    ARENA_PUSH(code->arena, &code->slot_kinds, kind);
  return code->slot_kinds.count - count;
}

Node *code_add(Code *code, Node node) {
  workspace_poll();
  if (code->nodes.count == CODE_MOST_NODES)
    workspace_fail(FAILURE_UNSUPPORTED, "the specification expands to more than %d operations",
                   CODE_MOST_NODES);
  Node *added = arena_copy(code->arena, &node, sizeof node);
  added->operands = arena_copy(code->arena, node.operands, node.count * sizeof(Node *));
  added->number = code->nodes.count;
  added->run = interpret_routine(added);
  ARENA_PUSH(code->arena, &code->nodes, added);
  facts_update(code, added);
  return added;
}

void code_add_lazy(Code *code, Node *lazy) {
  lazy->cell = code_add_slots(code, SLOT_LAZY, 2);
  while (code->lazies.count <= lazy->cell)
    ARENA_PUSH(code->arena, &code->lazies, lazy);
}

int code_mark(Code *code, const Node *action) {
  for (int mark = 0; mark < code->marks.count; mark++)
    if (code->marks.items[mark] == action)
      return mark;
  ARENA_PUSH(code->arena, &code->marks, action);
  return code->marks.count - 1;
}

static int compare_slots(const void *left, const void *right) {
  return *(const int *)left - *(const int *)right;
}

Slots code_slots(Code *code, int *items, int count) {
  if (count)
    qsort(items, count, sizeof *items, compare_slots);
  int distinct = 0;
  for (int i = 0; i < count; i++)
    if (!distinct || items[i] != items[distinct - 1])
      items[distinct++] = items[i];
  return (Slots){arena_copy(code->arena, items, distinct * sizeof *items), distinct};
}

bool slots_have(Slots slots, int slot) {
  return slots.count && bsearch(&slot, slots.items, slots.count, sizeof slot, compare_slots);
}

bool code_reads(const Code *code, const Node *node, SlotKind kind) {
  for (int i = 0; i < node->free.count; i++)
    if (code->slot_kinds.items[node->free.items[i]] == kind)
      return true;
  return false;
}
