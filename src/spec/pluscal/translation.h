// translation.h: turns the text of an algorithm into TLA+, with the same definitions and meaning as
// the official translator gives it.
#pragma once

#include "spec/pluscal/switches.h"

typedef struct {
  const char *text;   // Whole lines. NULL after an error.
  const int *origins; // For each of them, a line of the algorithm.
  int line_count;
} Translation;

// The span runs from `--algorithm` to the end of its comment. Memory comes from the result's arena.
Translation translation_make(Span text, Switches switches, Result *result);
