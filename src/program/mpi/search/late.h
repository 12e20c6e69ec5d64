// late.h: after a run, finds the choices that could have waited for an option that came later.
//
// A later option counts if it does not depend on how the choice was made. Counting too many costs
// only blocked runs; missing one would lose behaviours.
#pragma once

#include "program/mpi/search/run.h"

void late_find_options(Run *run);
