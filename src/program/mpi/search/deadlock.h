// deadlock.h: finds the deadlocks in a run, those that less buffering would cause among them.
#pragma once

#include "program/mpi/search/cut.h"

// One thing that a stuck rank waits for.
typedef enum { WANT_MESSAGE, WANT_RECEIVER, WANT_MEMBER } WantKind;
typedef struct {
  WantKind kind;
  Address address;
  bool is_favour; // MPI may let the rank go on without it.
} Want;
typedef VECTOR(Want) Wants;

// Adds a problem for each set of ranks that wait only for each other.
void deadlock_find(Run *run);

// The caller frees the list.
Wants deadlock_wants(const Cut *cut, int rank);
bool deadlock_is_finalizing(const Cut *cut, int rank);
