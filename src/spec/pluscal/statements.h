// statements.h: parses statements in either syntax, and expands the macros that they call.
#pragma once

#include "spec/pluscal/macro.h"

typedef struct {
  Cursor *cursor;
  Algorithm *algorithm;
  GHashTable *macros;     // Those defined so far, by name.
  const char *macro_name; // Of the one being defined.
  Callee **callees;       // Where the next call is recorded. NULL in a macro.
  int depth, growth;
} StatementParser;

// Reads one or more, up to the word or brace that closes them.
Statement *statements_parse(StatementParser *parser);
