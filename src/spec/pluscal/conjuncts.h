// conjuncts.h: writes the statements of a stride as the body of an action.
#pragma once

#include "spec/pluscal/algorithm.h"

// `self` is NULL in an algorithm without processes. Fails if a variable is assigned twice.
bool conjuncts_write(Page *page, const Algorithm *algorithm, const Stride *stride,
                     const Phrase *self, Result *result);

// Writes the names with commas between, over as many lines as they need.
void conjuncts_write_names(Page *page, Variable *const *variables, int count);
