// check: -n 3 --keep-going
// expect: deadlock findings=1 says="from rank 1"

// While the wildcard is open, rank 1's message waits for it, even in the run where the second
// receive gets that message. So rank 0 cannot be stuck at its first wait, only at its second.
#include "../case.h"

static void body(void) {
  int values[2] = {0};
  MPI_Request requests[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
  if (rank == 0) {
    MPI_Irecv(&values[0], 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, &requests[0]);
    MPI_Irecv(&values[1], 1, MPI_INT, 1, 0, WORLD, &requests[1]);
    MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
  } else if (rank == 1) {
    MPI_Isend(&rank, 1, MPI_INT, 0, 0, WORLD, &requests[1]);
  }
  MPI_Reduce(&rank, &size, 1, MPI_INT, MPI_SUM, 0, WORLD);
  if (rank == 2)
    put(rank, 0, 0);
  MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
}
