// waits.h: the steps that wait for transfers or look for messages, and their answers.
#pragma once

#include "program/mpi/search/run.h"

// The transfers that a RECORD_WAIT lists.
static inline int waits_count(const Event *wait) {
  return (int)(wait->data->size / sizeof(int));
}
static inline Transfer *waits_transfer(const Rank *rank, const Event *wait, int index) {
  return rank->transfers.items[((const int *)wait->data->bytes)[index]];
}

// After MPI_Cancel, a wait has to find out whether the transfer was matched.
static inline Return waits_return(const Transfer *transfer, int wait_step) {
  return transfer->cancel_step < wait_step ? RETURNS_AT_MATCH : transfer->returns;
}

static inline bool waits_may_return(const Transfer *transfer) {
  return waits_return(transfer, NEVER) != RETURNS_AT_MATCH || transfer->resolve_time != NEVER;
}

void waits_enter(Run *run, Rank *rank);
void waits_attempt_wait(Run *run, Rank *rank);
void waits_attempt_probe(Run *run, Rank *rank);

// Completes the wait with the transfers at these indices, or with all if `indices` is NULL.
void waits_finish(Run *run, Rank *rank, const int *indices, int count);
void waits_finish_probe(Run *run, Rank *rank, Transfer *message);

void waits_abandon(Run *run, Rank *rank);
void waits_collect(Run *run, Rank *rank);
void waits_detach(Run *run, Rank *rank);
void waits_attempt_detach(Run *run, Rank *rank);
