// explain.h: turns a problem of a replayed run into a finding that a person can follow.
#pragma once

#include "program/build/symbols.h"
#include "program/mpi/search/problem.h"

// The finding's text goes into `arena`. `places` gets the calls that identify it.
Finding explain_finding(Run *run, const Problem *problem, Symbols *symbols, Arena *arena,
                        Places *places);

Place explain_place(Run *run, Spot spot, Symbols *symbols);
