// simplify.c: drops needless nodes, hoists constants, and prepares calls, closures and ENABLED.
#include "spec/ir/code.h"
#include "spec/ir/machine.h"
#include "spec/ir/steps.h"

enum { MOST_TRIED_IN_TURN = 8, STRICT_DEPTH = 6 };

// The name of an action is kept for traces.
static bool is_needless(const Code *code, const Node *node) {
  if (node->kind == NODE_LET)
    return !node->slots.count &&
           !(node->name && (code_reads(code, node, SLOT_NEXT) || node->traits & TRAIT_TEMPORAL));
  return node->kind == NODE_LAZY && !node->cell;
}

// Facts only grow, from nothing, until the recursive functions agree with their callers.
static void settle_facts(Code *code) {
  VECTOR_EACH(node, &code->nodes) {
    (*node)->free = (Slots){0};
    (*node)->traits = 0;
  }
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    VECTOR_EACH(node, &code->nodes)
      has_changed |= facts_update(code, *node);
    has_changed &= code->functions.count > 0;
  }
}

// A set that is only searched need not be built.
static void test_in_place(Code *code, Node *test) {
  const Node *set = test->operands[1];
  if (node_peel(test->operands[0])->kind == NODE_VARIABLE &&
      !code_reads(code, test->operands[0], SLOT_CURRENT))
    return;
  if (set->kind == NODE_DOMAIN) {
    test->kind = NODE_IN_DOMAIN;
    test->operands[1] = set->operands[0];
  } else if (set->kind == NODE_SET && set->count <= MOST_TRIED_IN_TURN) {
    test->kind = NODE_AMONG;
    test->operands[1] = code_add(
        code, (Node){.kind = NODE_TUPLE, .operands = set->operands, set->count, .span = set->span});
  }
  test->run = interpret_routine(test);
}

static void select_with_hint(Code *code, Node *apply) {
  const Node *key = apply->operands[1];
  if (key->kind == NODE_LITERAL && value_kind(key->value) == VALUE_STRING) {
    apply->kind = NODE_SELECT;
    apply->hint = code_add_slots(code, SLOT_PLAIN, 1);
    apply->run = interpret_routine(apply);
  }
}

static void hoist_constants(Code *code, Node *node) {
  for (int i = 0; !node_is_constant(node) && node->kind != NODE_ONCE && i < node->count; i++) {
    Node *operand = node->operands[i];
    if (node_is_constant(operand) && operand->kind != NODE_LITERAL && operand->kind != NODE_ONCE &&
        operand->kind != NODE_FAIL)
      node->operands[i] = code_add(code, (Node){.kind = NODE_ONCE,
                                                .cell = code_add_slots(code, SLOT_PLAIN, 1),
                                                .operands = &operand,
                                                .count = 1,
                                                .span = operand->span});
  }
}

// The slot after a lazy cell or an argument belongs to it.
static void add_with_companion(Code *code, int slot, Slots *to) {
  int *items = (int *)to->items;
  items[to->count++] = slot;
  if (code->slot_kinds.items[slot] >= SLOT_ARGUMENT)
    items[to->count++] = slot + 1;
}

// A closure lasts no longer than the state that it was made in, so it need not capture that.
static void prepare_closure(Code *code, Node *node) {
  Slots free = node->operands[1]->free;
  node->slots = (Slots){ARENA_NEW(code->arena, int, 2UL * free.count), 0};
  for (int i = 0; i < free.count; i++) {
    SlotKind kind = code->slot_kinds.items[free.items[i]];
    if (free.items[i] != node->slot && kind != SLOT_CURRENT && kind != SLOT_NEXT)
      add_with_companion(code, free.items[i], &node->slots);
  }
  node->own = facts_own_slots(code, node, false);
}

// Whether evaluating the node always reads the cell.
static bool is_strict(const Node *node, int cell, int depth) {
  bool reads_all =
      node->kind > NODE_EVENTUALLY || (node->kind >= NODE_SET && node->kind <= NODE_SELECT);
  bool reads_first = node->kind >= NODE_LET && node->kind <= NODE_EXCEPT;
  for (int i = 0; depth && i < node->count &&
                  (reads_all || ((reads_first || node->kind == NODE_RECALL) && !i));
       i++)
    if (is_strict(node->operands[i], cell, depth - 1))
      return true;
  return node->cell == cell;
}

static void prepare_function(Code *code, Function *function) {
  Slots inside = facts_own_slots(code, function->body, code_reads(code, function->body, SLOT_NEXT));
  int *items = ARENA_NEW(code->arena, int, inside.count + 2UL * function->parameters.count);
  function->own = (Slots){memcpy(items, inside.items, inside.count * sizeof(int)), inside.count};
  VECTOR_EACH(parameter, &function->parameters)
    add_with_companion(code, *parameter, &function->own);
  for (int i = 0; i < MIN(function->parameters.count, 63); i++)
    function->strict |=
        (uint64_t)is_strict(function->body, function->parameters.items[i], STRICT_DEPTH) << i;
}

void code_simplify(Code *code) {
  settle_facts(code);
  VECTOR_EACH(node, &code->nodes)
    for (int i = 0; i < (*node)->count; i++)
      while (is_needless(code, (*node)->operands[i]))
        (*node)->operands[i] = (*node)->operands[i]->operands[0];
  for (int i = 0; i < code->nodes.count; i++) {
    if (code->nodes.items[i]->kind == NODE_IN)
      test_in_place(code, code->nodes.items[i]);
    if (code->nodes.items[i]->kind == NODE_APPLY)
      select_with_hint(code, code->nodes.items[i]);
    hoist_constants(code, code->nodes.items[i]);
  }
  if (code->variables.count)
    code_add_recalls(code);
  VECTOR_EACH(function, &code->functions) {
    while (is_needless(code, (*function)->body))
      (*function)->body = (*function)->body->operands[0];
    prepare_function(code, *function);
  }
  VECTOR_EACH(each, &code->nodes) {
    Node *node = *each;
    if (node->kind == NODE_FILTER || node->kind == NODE_FUNCTION || node->kind == NODE_RULE)
      prepare_closure(code, node);
    else if (node->kind == NODE_ENABLED || node->kind == NODE_COMPOSE)
      node->steps = steps_for_trial(code, node);
  }
}
