// preamble.h: writes what comes before the actions: the declarations, `vars`, `ProcSet` and `Init`.
#pragma once

#include "spec/pluscal/algorithm.h"

void preamble_write(Page *page, const Algorithm *algorithm, Arena *arena);
