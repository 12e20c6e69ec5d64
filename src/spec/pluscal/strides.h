// strides.h: cuts the bodies of an algorithm at their labels.
#pragma once

#include "spec/pluscal/algorithm.h"

// Gives each routine its strides, in the official translator's order, and uses up its body. The
// names must have been resolved.
void strides_cut(Algorithm *algorithm, Arena *arena);
