// check: -n 2
// expect: assertion says="value == 5"

// A message arrives only when its receive is completed, which shows up a read that comes too soon.
#include "../case.h"

static void body(void) {
  int value = 0;
  MPI_Request request = MPI_REQUEST_NULL;
  if (rank == 0)
    MPI_Irecv(&value, 1, MPI_INT, 1, 0, WORLD, &request);
  else
    put(value = 5, 0, 0);
  MPI_Barrier(WORLD);
  assert(value == 5);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}
