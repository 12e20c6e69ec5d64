// check: -n 2
// expect: deadlock needs="not have its message buffered"
// check: -n 2 --buffering none
// expect: deadlock
// check: -n 2 --buffering all
// expect: holds assumes="every standard send is buffered"
// check: -n 2 --buffering 400
// expect: holds assumes="up to 400 bytes"
// check: -n 2 --buffering 399
// expect: deadlock
// check: -n 2 -- skipped
// expect: deadlock needs="held in MPI_Bcast"
// check: -n 2 --collectives early -- skipped
// expect: misuse says="never does"

#include "../case.h"

static void body(void) {
  int values[100] = {0};
  if (IS("skipped")) {
    if (rank == 0)
      MPI_Bcast(values, 1, MPI_INT, 0, WORLD);
    return;
  }
  MPI_Send(values, 100, MPI_INT, 1 - rank, 0, WORLD);
  MPI_Recv(values, 100, MPI_INT, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE);
}
