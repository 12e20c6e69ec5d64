// group.h: a finite group of permutations of model values, with every member listed.
#pragma once

#include "spec/model/symmetry.h"

enum { GROUP_MOST_POINTS = 255, GROUP_MOST_MEMBERS = 1 << 20 };

struct Symmetry {
  Value points; // The interned set of the model values that are permuted.
  uint32_t point_count;
  // For each member, the image of each point, counted from 1. The identity comes first.
  VECTOR(uint8_t *) members;
  GHashTable *known;
};
