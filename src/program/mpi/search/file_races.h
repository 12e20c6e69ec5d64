// file_races.h: ranks that talk through files.
//
// A file step is normally carried out at once. If a rank is found to read what another writes, with
// no order between them, the search starts again, and accesses to that file become choices.
#pragma once

#include "program/mpi/search/run.h"

FileRaces *file_races_new(const Words *lessons);
void file_races_reset(FileRaces *races);
void file_races_free(FileRaces *races);

void file_races_enter(Run *run, Rank *rank);
void file_races_carry_out(Run *run, Rank *rank);
