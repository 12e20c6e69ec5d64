// group.h: ordered sets of ranks.
#pragma once

#include "base/vector.h"
#include "program/mpi/rank/handle.h"

// World ranks. A list never changes once it is in a group or a communicator, so they share it.
typedef VECTOR(int) Members;

const Members *group_from(MPI_Group handle);
MPI_Group group_open(Members members);

// Returns MPI_UNDEFINED for a stranger.
int group_rank_of(const Members *members, int world_rank);
// MPI_IDENT, MPI_SIMILAR or MPI_UNEQUAL.
int group_compare(const Members *left, const Members *right);
