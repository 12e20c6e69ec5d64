// naming.h: finds what each name of an algorithm refers to. Labels, routines and local variables
// share one scope in TLA+, so those whose names clash get new ones.
#pragma once

#include "spec/pluscal/algorithm.h"

// Also lists the variables. The labels must have been placed.
bool naming_resolve(Algorithm *algorithm, Arena *arena, Result *result);
