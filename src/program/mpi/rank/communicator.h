// communicator.h: communicators, and the calls that make and free them.
#pragma once

#include "program/mpi/rank/attribute.h"
#include "program/mpi/rank/errors.h"
#include "program/mpi/rank/group.h"

// That of Debian's MPICH. The standard promises only 32767.
enum { COMMUNICATOR_HIGHEST_TAG = (1 << 28) - 1 };

typedef struct Grid Grid;

struct Communicator {
  Object object;
  int number; // As the checker knows it.
  int rank;
  Members members;
  uint64_t context;
  uint64_t collectives; // How many this rank has called on it.
  ErrorHandler *error_handler;
  Attributes attributes;
  const Grid *grid;
};

extern Communicator *communicator_world, *communicator_self;

void communicator_start(void);

// The first communicator that a call names is the one whose error handler it uses.
Communicator *communicator_from(MPI_Comm handle);

// To be called by each of its members, after a collective call on the parent. Returns NULL to a
// rank that is no member.
Communicator *communicator_derive(const Communicator *parent, Members members);
MPI_Comm communicator_handle(const Communicator *communicator);
