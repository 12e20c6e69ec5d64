// tidy.h: shortens a lasso for its reader, and asserts that it is a run that satisfies the formula.
#pragma once

#include "search/liveness/effort.h"

void tidy_lasso(Effort *effort, const Graph *graph, const Formula *formula, Lasso *lasso);
