// macro.h: replaces the call of a macro by a copy of its body.
#pragma once

#include "spec/pluscal/cursor.h"

// Of the tokens and statements that all calls in an algorithm may add.
enum { MACRO_MOST_GROWTH = 1000000 };

typedef struct {
  Phrase *parameters; // One name each.
  Statement *body;    // The macros that it calls have been replaced already.
} Macro;

typedef struct {
  Cursor *cursor;
  const Macro *macro;
  const Token *name;
  const Phrase *arguments;
  int depth;   // Of the statements around the call.
  int *growth; // So far.
} MacroCall;

// Errors go to the cursor, and then the result may be NULL.
Statement *macro_expand(MacroCall call);
