// code.h: all the nodes of one specification, and the passes over them.
#pragma once

#include "spec/ir/node.h"

enum { CODE_MOST_NODES = 4000000 };

typedef enum {
  SLOT_PLAIN,
  SLOT_CURRENT,
  SLOT_NEXT,
  SLOT_TRIAL, // In the bank of an ENABLED.
  SLOT_ARGUMENT,
  SLOT_LAZY,
} SlotKind;

typedef struct {
  Arena *arena;
  VECTOR(Node *) nodes; // Operands come before the nodes that were built from them.
  VECTOR(Node *) roots; // Those that are evaluated in one state after another.
  VECTOR(Function *) functions;
  VECTOR(uint8_t) slot_kinds;
  VECTOR(const char *) variables;
  VECTOR(const Node *) marks;  // The named actions.
  VECTOR(const Node *) lazies; // By cell.
  VECTOR(Node *) recalls;
  int step_count;
  uint32_t visits;
} Code;

// Call it once the variables have their names.
void code_open_banks(Code *code);

static inline int code_current_cell(int variable) {
  return 1 + variable;
}

static inline int code_next_cell(const Code *code, int variable) {
  return 1 + code->variables.count + variable;
}

// Returns the first of so many slots in a row.
int code_add_slots(Code *code, SlotKind kind, int count);

// Copies the node and its list of operands, and works out its facts.
Node *code_add(Code *code, Node node);

// Gives a NODE_LAZY its cell.
void code_add_lazy(Code *code, Node *lazy);

static inline const Node *code_lazy_of(const Code *code, int cell) {
  return code->lazies.items[cell];
}

// The number of a named action.
int code_mark(Code *code, const Node *action);

// Sorts the list, which may have repeats.
Slots code_slots(Code *code, int *items, int count);

bool code_reads(const Code *code, const Node *node, SlotKind kind);

// facts.c: works out `free` and `traits` from the operands'. Returns whether they changed.
bool facts_update(Code *code, Node *node);
// The slots that evaluating the node may write.
Slots facts_own_slots(Code *code, const Node *node, bool enters_definitions);

// recalls.c: puts a NODE_RECALL around what is costly and depends on less than its surroundings.
enum { RECALL_MOST_SLOTS = 3 };
void code_add_recalls(Code *code);

// simplify.c: gets every node ready to run, once the last has been added.
void code_simplify(Code *code);
