// design.h: a CSP# model, ready to run. Its expressions and programs are in the IR, and work on
// cells: one for each scalar, item of an array, and channel. Its processes are still trees, from
// which terms are made.
#pragma once

#include "spec/csp/tree.h"
#include "spec/ir/machine.h"

// Of the names that a process has at once: parameters, indices and what it has received.
enum { DESIGN_MOST_NAMES = 64, DESIGN_MOST_CELLS = 1 << 16 };

// An expression, a program or a process that waits for the values of the names that it uses. Those
// that are written alike are one, so that the terms that hold them are too.
struct Snippet {
  int number;
  uint64_t names;   // A bit for each that it uses.
  const Node *node; // NULL for a process.
  const Tree *tree;
  bool reads_cells;
};

typedef struct {
  const Tree *tree;
  Value name;
  int first_cell, cell_count;
  VECTOR(int) sizes; // Of an array, or of an array of channels.
  int capacity;      // Of a channel.
  bool is_boolean;
  bool only_grows; // Nothing is done to it but adding what is not negative.
  const Node *initializer;
} Datum;

typedef struct {
  const Tree *tree, *alphabet;
} Definition;

typedef struct {
  Result *result;
  Code *code;
  VECTOR(Datum) data;
  VECTOR(Definition) definitions;
  VECTOR(const Snippet *) snippets;
  Trees claims;
  GHashTable *globals, *processes, *events; // From name to declaration, or to an event's first use.
  GHashTable *known_snippets;

  Value tau, receiving; // The strings "tau" and "?".
  int first_name;       // The slot of a process's first name.
  int cell_count;       // Of the data. The local variables of programs come after those.
  int local_count;
  bool keeps_copies_apart; // For fairness by process.
} Design;

// prepare.c: refuses what is wrong. The calling thread's machine is left open on the design's code.
void design_prepare(Design *design, const Trees *declarations);
void design_free(Design *design);

static inline const Tree *design_global(const Design *design, const char *name) {
  return g_hash_table_lookup(design->globals, name);
}

// An event is a tuple of these, and then of its parts. A hidden step is EVENT_TAU.
enum { EVENT_NAME, EVENT_SIGN, EVENT_INDEX, EVENT_FIRST_PART };
enum { EVENT_TAU = VALUE_NONE, EVENT_END = VALUE_TRUE, EVENT_START = VALUE_FALSE, EVENT_NONE = 1 };
