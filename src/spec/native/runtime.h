// runtime.h: all that generated code needs. It is built into everyway with the headers that it
// includes, which must need nothing but the C library's.
#pragma once

#include "spec/ir/primitives.h"

// Has the interpreter's routine, or whatever has replaced it, evaluate a node.
Value runtime_run(int node);
// The domain of a record, which differs from one process to the next.
Value runtime_domain(int node);

typedef struct Node Node;
typedef Value Routine(const Node *node);

// Generated code exports `everyway_units`, which ends in a row with no routine.
typedef struct {
  int node;
  Routine *routine;
} Unit;
