// transfer.h: one send or receive, from its start to its completion.
#pragma once

#include "program/mpi/rank/buffer.h"
#include "program/mpi/rank/communicator.h"

typedef enum { TRANSFER_IDLE, TRANSFER_STARTED, TRANSFER_DONE } TransferState;

typedef struct {
  Object object; // Only if it has a request.
  Communicator *communicator;
  Buffer buffer;
  int peer;
  int tag;
  SendMode mode;
  bool is_send;
  bool is_persistent;
  bool is_cancelling;
  bool is_listed; // In the call that is waiting now.
  bool was_overwritten;
  TransferState state;
  int number;
  uint64_t checksum;
  MPI_Status status; // Once done. Its MPI_ERROR is set too.
} Transfer;

// These check their arguments.
Envelope transfer_pattern(const Communicator *communicator, int source, int tag);
void transfer_describe_send(Transfer *transfer, Communicator *communicator, Buffer buffer, int to,
                            int tag, SendMode mode);
void transfer_describe_receive(Transfer *transfer, Communicator *communicator, Buffer buffer,
                               int from, int tag);

// The program must leave the buffer of a transfer with a request alone until it is done.
void transfer_start(Transfer *transfer);

// Waits or polls until the checker says that some are done. Returns false if a poll fails.
bool transfer_await(Transfer *const transfers[], int count, WaitMode mode, bool is_poll);

// If one of the latest transfers in flight uses this memory, its buffer counts as changed.
void transfer_note_freed(const void *start, size_t size);
// Reports a buffer of the current call that one of the latest transfers in flight also uses, unless
// both only read it. Returns whether there is one.
bool transfer_check_apart(Buffer buffer, bool only_reads);

void transfer_cancel(Transfer *transfer);
// Frees a transfer that has a request. One that has started goes on, and still owns its buffer.
void transfer_free(Transfer *transfer);
// To be called after anything that may have told this rank that such a transfer is done.
void transfer_collect_abandoned(void);
