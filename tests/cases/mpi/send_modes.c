// check: -n 2 -- ready
// expect: holds
// check: -n 2 -- ready_too_soon
// expect: misuse says="ready send"
// check: -n 2 -- buffered
// expect: holds
// check: -n 2 -- buffer_too_small
// expect: misuse says=overflow
// check: -n 2 --buffering all -- buffer_too_small
// expect: holds
// check: -n 2 -- no_buffer
// expect: misuse says=attached
// check: -n 2 -- detach_too_soon
// expect: deadlock says=MPI_Buffer_detach
// check: -n 2 -- persistent
// expect: holds executions=1

#include "../case.h"

static void send_ready(void) {
  int value = 7;
  MPI_Request request = MPI_REQUEST_NULL;
  if (rank == 1)
    MPI_Irecv(&value, 1, MPI_INT, 0, 0, WORLD, &request);
  if (IS("ready"))
    MPI_Barrier(WORLD);
  if (rank == 0)
    MPI_Rsend(&value, 1, MPI_INT, 1, 0, WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

// There is room for two messages. A rank knows that one has gone only a round after it sent it.
static void send_buffered(void) {
  char buffer[2 * (sizeof(int) + MPI_BSEND_OVERHEAD)];
  void *detached;
  int detached_size;
  if (!IS("no_buffer"))
    MPI_Buffer_attach(buffer, sizeof buffer / (IS("buffer_too_small") ? 2 : 1));
  for (int round = 0; round < 5; round++) {
    MPI_Bsend(&round, 1, MPI_INT, 1 - rank, 0, WORLD);
    if (IS("detach_too_soon"))
      MPI_Buffer_detach(&detached, &detached_size), MPI_Buffer_attach(detached, detached_size);
    assert(get(1 - rank, 0) == round);
  }
  MPI_Buffer_detach(&detached, &detached_size);
  assert(detached == buffer);
}

static void send_persistently(void) {
  int sent, received;
  MPI_Request requests[2];
  MPI_Ssend_init(&sent, 1, MPI_INT, 1 - rank, 0, WORLD, &requests[0]);
  MPI_Recv_init(&received, 1, MPI_INT, 1 - rank, 0, WORLD, &requests[1]);
  for (sent = 0; sent < 3; sent++) {
    MPI_Startall(2, requests);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    assert(received == sent && requests[0] != MPI_REQUEST_NULL);
  }
  MPI_Request_free(&requests[0]);
  MPI_Request_free(&requests[1]);
}

static void body(void) {
  if (strstr(variant, "ready"))
    send_ready();
  else if (IS("persistent"))
    send_persistently();
  else
    send_buffered();
}
