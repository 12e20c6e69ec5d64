// check: -n 4
// expect: holds executions=1
// check: -n 4 -- in_turn
// expect: holds outputs=6
// check: -n 3 -- together
// expect: holds outputs=1

// A plain polling loop adds no executions, however often the program runs it.
#include "../case.h"

#include <unistd.h>

static void exchange_many_times(void) {
  for (int step = 0; step < 300; step++) {
    int value, done;
    MPI_Request requests[2];
    MPI_Irecv(&value, 1, MPI_INT, (rank + 1) % size, 0, WORLD, &requests[0]);
    MPI_Isend(&step, 1, MPI_INT, (rank + size - 1) % size, 0, WORLD, &requests[1]);
    do
      MPI_Test(&requests[0], &done, MPI_STATUS_IGNORE);
    while (!done);
    for (done = 0; !done; usleep(10))
      MPI_Testall(2, requests, &done, MPI_STATUSES_IGNORE);
    assert(value == step);
  }
}

static void poll_in_turn(void) {
  int has_arrived[4] = {0};
  for (int left = size - 1; left;)
    for (int sender = 1; sender < size; sender++) {
      if (has_arrived[sender])
        continue;
      MPI_Iprobe(sender, 0, WORLD, &has_arrived[sender], MPI_STATUS_IGNORE);
      if (has_arrived[sender])
        printf("%d ", get(sender, 0)), left--;
    }
}

static void poll_together(void) {
  int value, done = 0, all_done = 0;
  MPI_Request request;
  MPI_Irecv(&value, 1, MPI_INT, (rank + 1) % size, 0, WORLD, &request);
  put(rank, (rank + size - 1) % size, 0);
  while (!all_done) {
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    MPI_Allreduce(&done, &all_done, 1, MPI_INT, MPI_LAND, WORLD);
  }
  printf("%d", value);
}

static void body(void) {
  if (IS("together"))
    poll_together();
  else if (!IS("in_turn"))
    exchange_many_times();
  else if (rank == 0)
    poll_in_turn();
  else
    put(rank, 0, 0);
}
