// status.h: MPI_Status, whose hidden fields are laid out as MPICH's are.
#pragma once

#include "program/mpi/rank/entry.h"

MPI_Status status_of(int source, int tag, int64_t size, bool is_cancelled);
MPI_Status status_empty(void);

// Fails on a null pointer, which is not MPI_STATUS_IGNORE in MPICH.
void status_need(const MPI_Status *status);
// Leaves MPI_ERROR as it is, as a call that gives one status must.
void status_give(MPI_Status *status, MPI_Status value);
