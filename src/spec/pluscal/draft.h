// draft.h: a new text for a file, made of its own lines and generated ones.
#pragma once

#include "report/result.h"

typedef struct {
  const Source *source;
  GString *text;
  VECTOR(int) origins; // As in a `Source`.
  int offset, line;    // What comes before this in the source is dealt with.
} Draft;

Draft draft_new(const Source *source);

// Both go on to the offset, which is at the start of a line or the end of the text.
void draft_copy(Draft *draft, int offset);
void draft_skip(Draft *draft, int offset);

// Adds whole lines. Without `origins` they stand for the line that the draft has come to.
void draft_add(Draft *draft, const char *text, const int *origins);

// Copies the rest, and frees the draft.
Source *draft_finish(Draft *draft, Arena *arena);
