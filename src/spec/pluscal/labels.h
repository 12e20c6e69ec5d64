// labels.h: the rules for where labels must be, and where they cannot be.
#pragma once

#include "spec/pluscal/algorithm.h"
#include "spec/pluscal/switches.h"

// Adds the missing labels where that is allowed, and otherwise reports them. Lists each routine's
// labels, and decides whether the algorithm needs `pc`.
bool labels_place(Algorithm *algorithm, Switches switches, Arena *arena, Result *result);
