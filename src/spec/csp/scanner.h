// scanner.h: the tokens of CSP#, all read at once so that the parser can look far ahead.
#pragma once

#include "report/result.h"

typedef enum { WORD_END, WORD_NAME, WORD_NUMBER, WORD_STRING, WORD_SYMBOL } WordKind;

typedef struct {
  WordKind kind;
  const char *text; // Interned by GLib. A string's is without its quotes.
  Span span;
} Word;
typedef VECTOR(Word) WordList;

// The list ends in a WORD_END, and lives in the result's arena. Refuses what is no token.
WordList scanner_scan(const Source *source, Result *result);
