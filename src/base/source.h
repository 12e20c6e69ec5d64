// source.h: the text of an input file, and stretches of it.
#pragma once

#include "base/arena.h"

#include <glib.h>
#include <stdbool.h>

enum { SOURCE_MOST_BYTES = 64 << 20 };

typedef struct {
  const char *path;
  const char *text; // Valid UTF-8, with no byte-order mark. Every line ends in a line feed alone.
  bool is_bundled;  // It comes with everyway, so a user would not look there for a mistake.
  // If part of the text was generated: for each line, counted from 0, the line of the file that it
  // stands for. The number is negated where the columns differ.
  const int *origins;
} Source;

typedef struct {
  const Source *source;
  int start, end; // Offsets into the text.
  int line, column;
} Span;

// Returns NULL, and sets `error`, if the file cannot be read as text.
Source *source_read(const char *path, Arena *arena, GError **error);

// The value of an option such as -D, which stands as the path together with it.
const Source *source_of_option(const char *option, const char *value, Arena *arena);

static inline Span span_through(Span first, Span last) {
  first.end = MAX(first.end, last.end);
  return first;
}

// The text on one line, cut short if it is long.
const char *span_excerpt(Span span, Arena *arena);
