// emit.h: writes nodes as C. The text has only numbers from the specification, never its strings or
// names, and means the same in any process that has lowered the same specification.
#pragma once

#include "spec/ir/steps.h"

// A function for each node that is evaluated from outside the generated code, or from several
// places in it.
typedef struct {
  const Code *code;
  GString *text;
  int *uses;      // By node.
  bool *is_taken; // By node: it has a function, or is to get one, or needs none.
  VECTOR(const Node *) waiting, units;
  GHashTable *steps;
  VECTOR(int) bound; // The slots that the function being written has in variables.
  int temporaries, size;
} Emitter;

void emitter_open(Emitter *emitter, const Code *code);
void emitter_close(Emitter *emitter);

// Each writes what the argument needs, and has not been written yet.
void emit_node(Emitter *emitter, const Node *node);
void emit_steps(Emitter *emitter, const Step *steps);

// Returns a file with what has been written since the last call, or NULL if that is nothing.
char *emit_finish(Emitter *emitter);
