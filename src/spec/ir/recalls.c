// recalls.c: finds what is worth remembering from one state to the next.
#include "spec/ir/code.h"

enum { CALL_COST = 30, TURNS = 4, LEAST_COST = 36, MOST_RECALLS = 2000 };

typedef struct {
  int variables, locals;
  bool is_of_one_state;
} Inputs;

static Inputs inputs_of(const Code *code, const Node *node) {
  int counts[SLOT_LAZY + 1] = {0};
  for (int i = 0; i < node->free.count; i++)
    counts[code->slot_kinds.items[node->free.items[i]]]++;
  return (Inputs){counts[SLOT_CURRENT] + counts[SLOT_NEXT] + counts[SLOT_TRIAL],
                  counts[SLOT_PLAIN] + counts[SLOT_ARGUMENT],
                  !counts[SLOT_TRIAL] && !(counts[SLOT_CURRENT] && counts[SLOT_NEXT])};
}

// A rough one, which stops growing once it is enough. What has a cell is most often there already.
static int cost_of(const Node *node, int enough) {
  int cost = node->kind == NODE_CALL || node->kind == NODE_NATIVE || node->kind == NODE_ENABLED
                 ? CALL_COST
             : node->kind == NODE_SUBSET_OF || node_is_loop(node) ? CALL_COST / 3
                                                                  : 1;
  for (int i = 0; !node->cell && cost < enough && i < node->count; i++)
    cost += cost_of(node->operands[i], enough - cost) * (node_is_loop(node) && i ? TURNS : 1);
  return cost;
}

static bool is_worth_it(const Code *code, const Node *parent, const Node *node) {
  if (node->cell || node->traits || node->kind == NODE_RECALL || node->kind == NODE_RULE ||
      node->kind == NODE_MEMO || node->name)
    return false;
  Inputs inner = inputs_of(code, node), outer = inputs_of(code, parent);
  bool needs_less = inner.variables < outer.variables || inner.locals < outer.locals ||
                    parent->kind == NODE_DEFINITION || parent->kind == NODE_LAZY;
  return needs_less && inner.is_of_one_state && inner.locals <= RECALL_MOST_SLOTS &&
         cost_of(node, LEAST_COST) >= LEAST_COST;
}

static Node *add_recall(Code *code, Node *node) {
  int *slots = ARENA_NEW(code->arena, int, RECALL_MOST_SLOTS), count = 0;
  for (int i = 0; i < node->free.count; i++) {
    SlotKind kind = code->slot_kinds.items[node->free.items[i]];
    if (kind == SLOT_PLAIN || kind == SLOT_ARGUMENT)
      slots[count++] = node->free.items[i];
  }
  Node *recall = code_add(code, (Node){.operands = &node,
                                       1,
                                       NODE_RECALL,
                                       .recall = code->recalls.count,
                                       .slots = {slots, count},
                                       .span = node->span,
                                       .locals = node->locals});
  ARENA_PUSH(code->arena, &code->recalls, recall);
  return recall;
}

// Only what can be reached is looked at, since lowering leaves much behind.
static void visit(Code *code, Node *node, uint32_t stamp) {
  if (node->visit == stamp || node->kind == NODE_ONCE || node_is_constant(node))
    return;
  workspace_poll();
  node->visit = stamp;
  if (node->kind == NODE_CALL)
    visit(code, node->function->body, stamp);
  for (int i = 0; i < node->count; i++) {
    visit(code, node->operands[i], stamp);
    if (code->recalls.count < MOST_RECALLS && node->kind != NODE_RECALL &&
        is_worth_it(code, node, node->operands[i]))
      node->operands[i] = add_recall(code, node->operands[i]);
  }
}

void code_add_recalls(Code *code) {
  uint32_t stamp = ++code->visits;
  VECTOR_EACH(root, &code->roots)
    visit(code, *root, stamp);
}
