// symbols.h: the operators and punctuation of TLA+, in all their spellings.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { FIX_NONE, FIX_PREFIX, FIX_INFIX, FIX_POSTFIX } Fixity;

// A precedence is a range, and two operators whose ranges overlap need parentheses (Lamport,
// "Specifying Systems", section 15.2.1).
typedef struct {
  Fixity fixity;
  int low, high;
  bool associates;
  const char *spellings[4]; // We go by the first.
} Notation;

// Finds the longest symbol that begins the text. Returns NULL if none does.
const Notation *symbols_match(const char *text, size_t *length);

// The symbol or keyword with this first spelling, or NULL.
const Notation *symbols_find(const char *name);

bool symbols_is_keyword(const char *word);
