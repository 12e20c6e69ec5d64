// landmarks.h: finds the algorithm of each module in a file, and the place for its translation.
#pragma once

#include "report/result.h"

enum { LANDMARKS_MOST_ALGORITHMS = 8 };

typedef struct {
  // Each runs from `--algorithm` to the `*)` of its comment. The likeliest is first. Mentions of
  // the word are left out, and so is an algorithm that no translation in the module could be for.
  Span algorithms[LANDMARKS_MOST_ALGORITHMS];
  int algorithm_count;
  bool has_rivals;  // Several are equally likely.
  bool has_markers; // The lines BEGIN TRANSLATION and END TRANSLATION.
  Span translation; // The whole lines between them. Without them, it is empty but has a place.
  Span scope;       // Where its options may be. That is the whole file, if it has one algorithm.
} Landmarks;

typedef VECTOR(Landmarks) LandmarksList;

// Lists the modules that have an algorithm, in the order of their translations and in the result's
// arena. Fails only if a translation has no proper place.
bool landmarks_find(const Source *source, LandmarksList *list, Result *result);
