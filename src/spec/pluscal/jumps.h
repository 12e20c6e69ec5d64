// jumps.h: spells out `goto`, `call` and `return` as assignments to `pc`, `stack` and the variables
// of procedures.
#pragma once

#include "spec/pluscal/algorithm.h"

typedef struct {
  const Algorithm *algorithm;
  const Routine *routine; // That the jump is in.
  Arena *arena;
  Token start; // What the new statements stand for.
} Jump;

Statement *jumps_goto(Jump jump, const char *label);
Statement *jumps_call(Jump jump, const Statement *call, const char *next_label);
Statement *jumps_return(Jump jump);

// The condition that control is at the label.
Statement *jumps_guard(Jump jump, const char *label);
