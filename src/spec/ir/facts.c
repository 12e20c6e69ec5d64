// facts.c: which slots a node reads and writes, and what else it depends on.
#include "spec/ir/code.h"

typedef VECTOR(int) SlotList;

static int width_of(const Node *node) {
  // A FORALL in an action also keeps its set and its place in it.
  return !node->slot ? 0 : node->kind == NODE_FORALL ? 3 : node->kind == NODE_NATIVE ? 2 : 1;
}

static bool has_bank(const Node *node) {
  return node->kind == NODE_ENABLED || node->kind == NODE_COMPOSE;
}

static bool binds(const Node *node, int slot) {
  return (slot >= node->slot && slot < node->slot + width_of(node)) ||
         ((node->kind == NODE_LET || has_bank(node)) && slots_have(node->slots, slot));
}

static bool is_parameter(const Function *function, int slot) {
  VECTOR_EACH(parameter, &function->parameters)
    if (*parameter == slot)
      return true;
  return false;
}

static unsigned gather_from_function(const Function *function, SlotList *found) {
  if (!function->body)
    return TRAIT_UNSETTLED;
  for (int i = 0; i < function->body->free.count; i++)
    if (!is_parameter(function, function->body->free.items[i]))
      VECTOR_PUSH(found, function->body->free.items[i]);
  return function->body->traits;
}

static unsigned own_traits(const Node *node) {
  if (node->kind == NODE_LOAD || node->kind == NODE_STORE)
    return TRAIT_OBSERVES;
  if (node->kind == NODE_NATIVE)
    return node->native->purity == NATIVE_PURE       ? 0
           : node->native->purity == NATIVE_OBSERVES ? TRAIT_OBSERVES
                                                     : TRAIT_EFFECT;
  return node->kind == NODE_ALWAYS || node->kind == NODE_EVENTUALLY ? TRAIT_TEMPORAL : 0;
}

bool facts_update(Code *code, Node *node) {
  SlotList found = {0};
  unsigned traits = own_traits(node);
  Slots widest = {0};
  for (int i = 0; i < node->count; i++) {
    const Node *operand = node->operands[i];
    traits |= operand->traits;
    widest = operand->free.count > widest.count ? operand->free : widest;
    for (int j = 0; j < operand->free.count; j++)
      if (!binds(node, operand->free.items[j]))
        VECTOR_PUSH(&found, operand->free.items[j]);
  }
  if (node->kind == NODE_CALL || node->kind == NODE_MEMO)
    traits |= gather_from_function(node->function, &found);
  if (node->cell && node->kind >= NODE_BOUND && node->kind <= NODE_LAZY)
    VECTOR_PUSH(&found, node->cell);
  if (node->kind == NODE_ONCE)
    traits &= ~TRAIT_EFFECT;
  Slots before = node->free;
  bool is_as_widest =
      found.count == widest.count &&
      (!found.count || !memcmp(found.items, widest.items, found.count * sizeof *found.items));
  node->free = is_as_widest ? widest : code_slots(code, found.items, found.count);
  VECTOR_FREE(&found);
  node->reads_next = (node->kind == NODE_DEFINITION || node->kind == NODE_RECALL) &&
                     code_reads(code, node, SLOT_NEXT);
  bool has_changed = node->free.count != before.count || node->traits != traits;
  node->traits = traits;
  return has_changed;
}

typedef struct {
  SlotList slots;
  uint32_t visit;
  bool enters_definitions;
} Collector;

static void collect_own(Collector *collector, Node *node) {
  bool is_closed = node->kind == NODE_DEFINITION || node->kind == NODE_ONCE;
  if (node->visit == collector->visit || (is_closed && !collector->enters_definitions))
    return;
  node->visit = collector->visit;
  for (int i = 0; i < width_of(node); i++)
    VECTOR_PUSH(&collector->slots, node->slot + i);
  for (int i = 0; (node->kind == NODE_LET || has_bank(node)) && i < node->slots.count; i++) {
    VECTOR_PUSH(&collector->slots, node->slots.items[i]);
    if (node->kind == NODE_LET)
      VECTOR_PUSH(&collector->slots, node->slots.items[i] + 1);
  }
  for (int i = 0; i < node->count; i++)
    collect_own(collector, node->operands[i]);
}

Slots facts_own_slots(Code *code, const Node *node, bool enters_definitions) {
  Collector collector = {.visit = ++code->visits, .enters_definitions = enters_definitions};
  collect_own(&collector, (Node *)node);
  Slots own = code_slots(code, collector.slots.items, collector.slots.count);
  VECTOR_FREE(&collector.slots);
  return own;
}
