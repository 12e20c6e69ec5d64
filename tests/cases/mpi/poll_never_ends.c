// check: -n 2 -- counting
// expect: livelock says="tag 1"
// check: -n 2 -- printing
// expect: livelock
// check: -n 2 -- after_a_failure
// expect: livelock says="tag 1" shows="missed it"
// check: -n 2 -- unbuffered
// expect: livelock needs="not have its message buffered"
// check: -n 2 --buffering all -- unbuffered
// expect: holds
// check: -n 2 --max-steps 10000 -- talking
// expect: incomplete says=--max-steps

#include "../case.h"

static void poll_for(int tag) {
  static volatile long tries;
  for (int found = 0; !found; tries++) {
    MPI_Iprobe(1, tag, WORLD, &found, MPI_STATUS_IGNORE);
    if (IS("printing"))
      printf("waiting\n");
    if (IS("talking"))
      MPI_Barrier(MPI_COMM_SELF);
  }
}

static void body(void) {
  int found = 0;
  if (IS("unbuffered")) {
    MPI_Request request;
    MPI_Isend(&rank, 1, MPI_INT, 1 - rank, 0, WORLD, &request);
    while (!found)
      MPI_Test(&request, &found, MPI_STATUS_IGNORE);
    get(1 - rank, 0);
  } else if (rank == 1) {
    MPI_Request request;
    MPI_Isend(&rank, 1, MPI_INT, 0, 0, WORLD, &request);
    MPI_Request_free(&request);
  } else {
    if (IS("after_a_failure"))
      MPI_Iprobe(1, 0, WORLD, &found, MPI_STATUS_IGNORE);
    if (!found) {
      printf("missed it\n");
      poll_for(1);
    }
    get(1, 0);
  }
}
