// exchange.h: one rank's part in a collective call, as the pieces that it gives and takes. The
// checker derives from them when the rank may leave.
#pragma once

#include "program/mpi/rank/communicator.h"
#include "program/mpi/rank/operation.h"

typedef struct {
  int to;
  Buffer buffer;
} Gift;

typedef struct {
  Collective body;
  Communicator *communicator;
  const Operation *operation;
  bool is_in_place; // The pieces may then overlap.
  VECTOR(Gift) gifts;
  VECTOR(Take) takes;
  VECTOR(Buffer) targets;
} Exchange;

Exchange exchange_begin(Communicator *communicator);
// Returns whether this rank is the root.
bool exchange_set_root(Exchange *exchange, int root);
// All that is taken is then combined into one buffer.
void exchange_set_operation(Exchange *exchange, MPI_Op operation, const Datatype *type);

void exchange_give(Exchange *exchange, int to, Buffer buffer);
// The pieces of `count` ranks go one after the other, the first into `buffer`.
void exchange_take(Exchange *exchange, int first, int count, Buffer buffer);

int exchange_finish(Exchange *exchange);

// Collective calls with no data. Only a barrier must wait for the other ranks.
void exchange_nothing(Communicator *communicator, uint64_t agreement);
int exchange_barrier(Communicator *communicator);
