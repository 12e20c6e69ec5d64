// interpreter.c: an MPI program that runs the script of the seed in its first argument.
#include "script.h"

#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { ALL = MOST_INSTRUCTIONS };

static int rank, last_source;
static Script script;
static int values[ALL], indices[ALL], flag, count;
static MPI_Request requests[ALL];
static MPI_Status statuses[ALL];
static bool is_active[ALL], was_told;

static uint32_t completed(uint32_t known, int index, const MPI_Status *status) {
  if (index == MPI_UNDEFINED || !is_active[index])
    return known;
  is_active[index] = false;
  int was_cancelled;
  MPI_Test_cancelled(status, &was_cancelled);
  if (was_cancelled || script.code[rank][index].operation < RECV)
    return script_learn(known, index, was_cancelled ? WAS_CANCELLED : WAS_SENT);
  last_source = status->MPI_SOURCE;
  return script_learn(known, index, values[index]);
}

static uint32_t completed_all(void) {
  uint32_t known = NOTHING;
  for (int index = 0; index < ALL; index++)
    known = completed(known, index, &statuses[index]);
  return known;
}

static uint32_t probed(void) {
  last_source = statuses->MPI_SOURCE;
  return script_learn(NOTHING, statuses->MPI_SOURCE, FIRST_MESSAGE + statuses->MPI_TAG);
}

static uint32_t communicate(Operation operation, int index, int peer, int tag) {
  is_active[index] = operation <= IRECV;
  switch (operation) {
  case SEND:
  case SSEND:
    (operation == SEND ? MPI_Send : MPI_Ssend)(&values[index], 1, MPI_INT, peer, tag,
                                               MPI_COMM_WORLD);
    return completed(NOTHING, index, &(MPI_Status){0});
  case ISEND:
  case ISSEND:
    (operation == ISEND ? MPI_Isend : MPI_Issend)(&values[index], 1, MPI_INT, peer, tag,
                                                  MPI_COMM_WORLD, &requests[index]);
    return NOTHING;
  case RECV:
    MPI_Recv(&values[index], 1, MPI_INT, peer, tag, MPI_COMM_WORLD, statuses);
    return completed(NOTHING, index, statuses);
  case IRECV:
    MPI_Irecv(&values[index], 1, MPI_INT, peer, tag, MPI_COMM_WORLD, &requests[index]);
    return NOTHING;
  case PROBE:
    MPI_Probe(peer, tag, MPI_COMM_WORLD, statuses);
    return probed();
  default:
    do
      MPI_Iprobe(peer, tag, MPI_COMM_WORLD, &flag, statuses);
    while (!flag && operation == IPROBE_LOOP);
    return flag ? probed() : NOTHING;
  }
}

static uint32_t complete(Operation operation, int index) {
  uint32_t known = NOTHING;
  switch (operation) {
  case WAIT:
    MPI_Wait(&requests[index], statuses);
    return completed(NOTHING, index, statuses);
  case CANCEL:
    if (is_active[index])
      MPI_Cancel(&requests[index]);
    return NOTHING;
  case WAITANY:
    MPI_Waitany(ALL, requests, indices, statuses);
    return completed(NOTHING, indices[0], statuses);
  case TESTANY:
    MPI_Testany(ALL, requests, indices, &flag, statuses);
    return completed(NOTHING, indices[0], statuses);
  case WAITSOME:
    MPI_Waitsome(ALL, requests, &count, indices, statuses);
    for (int i = 0; i < count; i++)
      known = completed(known, indices[i], &statuses[i]);
    return known;
  case TESTALL:
    MPI_Testall(ALL, requests, &flag, statuses);
    return flag ? completed_all() : NOTHING;
  case WAITALL:
    MPI_Waitall(ALL, requests, statuses);
    return completed_all();
  default:
    do
      MPI_Test(&requests[index], &flag, statuses);
    while (!flag && operation == TEST_LOOP);
    return flag ? completed(NOTHING, index, statuses) : NOTHING;
  }
}

static void meet(Operation operation, int root) {
  int sum = 0;
  if (operation == BARRIER)
    MPI_Barrier(MPI_COMM_WORLD);
  else if (operation == BCAST)
    MPI_Bcast(&sum, 1, MPI_INT, root, MPI_COMM_WORLD);
  else if (operation == REDUCE)
    MPI_Reduce(&rank, &sum, 1, MPI_INT, MPI_SUM, root, MPI_COMM_WORLD);
  else
    MPI_Scan(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  script = script_from_seed(strtoul(argv[1], NULL, 10));
  for (int index = 0; index < ALL; index++) {
    requests[index] = MPI_REQUEST_NULL;
    values[index] = script_message(rank, index);
  }
  printf("|");
  for (int index = 0; index < script.lengths[rank]; index++) {
    Instruction instruction = script.code[rank][index];
    int peer = instruction.peer == ANY           ? MPI_ANY_SOURCE
               : instruction.peer == LAST_SOURCE ? last_source
                                                 : instruction.peer;
    uint32_t known = NOTHING;
    if (instruction.operation < WAIT)
      known = communicate(instruction.operation, index, peer,
                          instruction.tag == ANY ? MPI_ANY_TAG : instruction.tag);
    else if (instruction.operation < BARRIER)
      known = complete(instruction.operation, peer);
    else if (instruction.operation < SKIP_IF)
      meet(instruction.operation, peer);
    else if (instruction.peer == ANY ? was_told : last_source == peer)
      printf(" 0"), index++;
    printf(" %u", known);
    was_told = known != NOTHING;
  }
  MPI_Finalize();
}
