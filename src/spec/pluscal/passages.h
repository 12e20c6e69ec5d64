// passages.h: the text between the two TRANSLATION lines, cut into declarations and definitions,
// and sorted into those that a translator wrote and those that someone added.
#pragma once

#include "base/source.h"
#include "base/words.h"

// Whole lines, with the comments above them. The last passage has only blanks and comments.
typedef struct {
  const char *start, *end;
  const char *name; // What it defines, or else empty.
  Words words;      // Strings have their quotes.
  bool is_added;
} Passage;

typedef VECTOR(Passage) Passages;

// The passages point into `text`, and live in the arena.
Passages passages_of(const char *text, Arena *arena);

// A definition of a name that `fresh` defines is not an addition after all. Returns whether there
// was one.
bool passages_disown(Passages *passages, const Passages *fresh);
