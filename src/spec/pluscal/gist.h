// gist.h: a translation without its layout, and without what differs harmlessly from one version of
// a translator to the next. Two translations of one algorithm have the same gist.
#pragma once

#include "spec/pluscal/passages.h"

typedef struct {
  const char *name; // Empty for a declaration.
  const char *text;
} Summary;

typedef struct {
  const char *spec;        // The definition of `Spec`.
  VECTOR(Summary) others;  // All else but the next two, which old versions may lack.
  const char *terminating; // Or NULL.
  const char *termination; // Or NULL.
  bool is_empty;
  bool has_fairness;      // In `Spec`.
  bool omits_terminating; // It can end, but has no step for when it has.
} Gist;

// Additions are left out.
Gist gist_of(const Passages *passages, Arena *arena);

// The name of the first definition but `Spec` that is not the same in both, or NULL.
const char *gist_difference(const Gist *old, const Gist *fresh);
