// part.h: a piece of a formula, with the constant values that the names around it have. Formulas
// are split into parts so that each can be skipped or cached on the few fields that it reads.
#pragma once

#include "spec/ir/machine.h"

typedef struct Binding Binding;
struct Binding {
  enum { BINDING_VALUE, BINDING_CACHE, BINDING_CACHE_IF_FIXED } kind;
  int slot;
  Value value;
  const Binding *outer;
};

typedef struct {
  const Node *node;
  const Binding *bindings;
  const Node *mark; // The innermost named operator around it.
} Part;

typedef VECTOR(Part) Parts;

// Puts the bindings into their slots.
void part_enter(const Binding *bindings);

// Goes inside definitions and LETs.
Part part_peel(Code *code, Part part);

static inline Part part_operand(Part part, int index) {
  part.node = part.node->operands[index];
  return part;
}

Part part_bind(Code *code, Part part, int slot, Value value);

// Its interned value in the current state. VALUE_NONE if it fails, or if it is a set with more
// members than that.
Value part_value(Part part, uint64_t most_members);
// The same, but VALUE_NONE too if it reads a variable.
Value part_constant(const Code *code, Part part, uint64_t most_members);

// Splits into disjuncts, for NODE_OR, or into conjuncts, for NODE_AND. A quantifier over a constant
// set is split too. If `only` is not 0, nodes without those traits stay whole.
void part_split(Code *code, Part part, NodeKind junction, unsigned only, Parts *parts);
