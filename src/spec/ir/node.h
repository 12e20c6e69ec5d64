// node.h: the intermediate representation that every language lowers to. It is a graph of
// first-order expressions over slots.
//
// Each thread has one array of slots. Every variable, bound name and cache has a slot of its own
// for the whole check, so there are no frames: only a recursive call saves and restores any. The
// variables come in banks: one for the current state, one for the next, and one for each ENABLED.
#pragma once

#include "base/source.h"
#include "base/vector.h"
#include "spec/ir/primitives.h"
#include "spec/library/native.h"

typedef struct Step Step;

#define AS_NODE_KIND(name, meaning) NODE_##name,
typedef enum {
  // These keep their value in their cell.
  NODE_LITERAL,
  NODE_BOUND,
  NODE_VARIABLE,   // Outside the current state it may have no value yet.
  NODE_ARGUMENT,   // Of a function. If it failed, the slot after the cell has the failure.
  NODE_LAZY,       // Its operand, evaluated at most once for each entry into its LET.
  NODE_DEFINITION, // Its operand, evaluated at most once for each state.
  NODE_RECALL, // Its operand, or what that was in another state with the same `slots` and fields.
  NODE_ONCE,   // Its operand, evaluated at most once.

  NODE_LET,  // Empties the cells of its lazy nodes. It has a name if it stands for an operator.
  NODE_BIND, // Puts its first operand in its slot, for the second.
  NODE_AND,
  NODE_OR,
  NODE_SQUARE, // The OR of an action and of a stuttering step.
  NODE_IF,

  // These put each member of their first operand in their slot, for the second.
  NODE_FORALL,
  NODE_EXISTS,
  NODE_CHOOSE,
  NODE_FILTER,
  NODE_MAP,
  NODE_GATHER, // As MAP, but into a tuple.
  NODE_FUNCTION,
  NODE_RULE, // A FUNCTION whose values are worked out only on demand.

  NODE_SET,
  NODE_TUPLE,
  NODE_RECORD,    // Its value is the domain.
  NODE_DESCRIBED, // Nat, or another set that has no parts. Its value is the ValueKind.
  NODE_SELECT,    // As APPLY, for a literal string.
  NODE_EXCEPT,    // A function, keys and a new value, for which the old one is in the slot.
  NODE_KEEPS,     // As EQUAL, but false if the first operand is a variable that is still free.
  NODE_NATIVE,    // If it has a slot, its last operand is a callback over that and the next.
  NODE_CALL,      // For a function with a memo, the last operand is the memo.
  NODE_MEMO,      // An empty table of a function's results.
  NODE_ENABLED,   // Whether some values of its bank make the operand true.
  NODE_COMPOSE,   // The same, but the operand may also give values to the enclosing bank.
  NODE_FAIL,      // Its name is the message, and its value the FailureKind.
  NODE_ALWAYS,
  NODE_EVENTUALLY,
  EACH_UNARY(AS_NODE_KIND) EACH_BINARY(AS_NODE_KIND) NODE_KIND_COUNT
} NodeKind;

typedef enum {
  TRAIT_TEMPORAL = 1,
  TRAIT_EFFECT = 2,    // It prints, or depends on chance.
  TRAIT_OBSERVES = 4,  // It depends on cells, or on how far the search has come.
  TRAIT_UNSETTLED = 8, // It calls a function that is still being lowered.
} Trait;

// In ascending order.
typedef struct {
  const int *items;
  int count;
} Slots;

// A name that the user may want to see the value of. Its node is NULL if it was never used.
typedef struct Local Local;
struct Local {
  const char *name;
  Node *const *node;
  const Local *outer;
};

typedef struct {
  Node *body;
  VECTOR(int) parameters;
  bool has_memo;
  uint64_t strict; // A bit for each parameter that the body always reads.
  Slots own;       // What a call must save.
  const Step *steps;
  uint32_t visit;
} Function;

// The last steps that were made of a shared action, and what they go on to.
typedef struct {
  const Step *steps, *next;
  bool may_mark;
} Planned;

struct Node {
  Value (*_Atomic run)(const Node *); // Compiled code may take its place at any time.
  int cell; // Slot 0 is always empty, and is the cell of all nodes that have none.
  int slot;
  Node **operands;
  int count;
  NodeKind kind;
  bool reads_next; // Of a NODE_DEFINITION or a NODE_RECALL.
  _Atomic Value value;
  union {
    int variable;        // Which one a NODE_VARIABLE is, or -1.
    int parameter_count; // Of a named LET.
    int hint;            // The slot of a NODE_SELECT.
    int recall;          // Which one a NODE_RECALL is.
  };
  Slots slots; // The cells of a LET, a bank, or what a closure captures.
  union {
    const Native *native;
    Function *function;
    const Step *steps;
  };

  int number;
  unsigned traits;
  Slots free; // The slots that it reads and does not bind.
  Slots own;  // What a closure must save.
  uint32_t visit;
  Planned planned;
  Span span;
  const char *name;
  const Local *locals;
};

static inline Value node_evaluate(const Node *node) {
  Value value = workspace.slots[node->cell];
  return value ? value : atomic_load_explicit(&node->run, memory_order_acquire)(node);
}

static inline bool node_test(const Node *node) {
  return value_truth(node_evaluate(node));
}

static inline bool node_is_loop(const Node *node) {
  return node->kind >= NODE_FORALL && node->kind <= NODE_RULE;
}

// Whether its operand can stand in for it.
static inline bool node_is_wrapper(const Node *node) {
  return (node->kind >= NODE_LAZY && node->kind <= NODE_ONCE) ||
         (node->kind == NODE_LET && !node->slots.count);
}

static inline Node *node_peel(const Node *node) {
  while (node_is_wrapper(node))
    node = node->operands[0];
  return (Node *)node;
}

// Each thread that evaluates it gets the same value, at any time.
static inline bool node_is_constant(const Node *node) {
  return !node->free.count && !node->traits;
}

bool slots_have(Slots slots, int slot);
