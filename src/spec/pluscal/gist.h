// gist.h: a translation without its layout, and without what differs harmlessly from one version of
// a translator to the next. Two translations of one algorithm have the same gist.
#pragma once

#include "base/source.h"

typedef struct {
  const char *spec;  // The definition of `Spec`.
  const char *other; // All else.
  bool is_empty;
  bool has_fairness;      // In `Spec`.
  bool omits_terminating; // It can end, but has no step for when it has.
} Gist;

Gist gist_of(const char *translation, Arena *arena);
