// Goes wrong only after one choice of each kind. The traces beside it must open in every release,
// and they hold this file's checksum, so it never changes.
#include <assert.h>
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, values[3], index, polled, cancelled;
  MPI_Request requests[2];
  MPI_Status first, last;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int tag = 0; rank && tag < 2; tag++)
    MPI_Send(&rank, 1, MPI_INT, 0, tag, MPI_COMM_WORLD);
  if (rank == 0) {
    MPI_Recv(&values[2], 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &first);
    MPI_Irecv(&values[0], 1, MPI_INT, 1, 1, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(&values[1], 1, MPI_INT, 2, 1, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitany(2, requests, &index, MPI_STATUS_IGNORE);
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &polled, MPI_STATUS_IGNORE);
    MPI_Cancel(&requests[1 - index]);
    MPI_Wait(&requests[1 - index], &last);
    MPI_Test_cancelled(&last, &cancelled);
    printf("source %d, index %d, polled %d, cancelled %d\n", first.MPI_SOURCE, index, polled,
           cancelled);
    assert(first.MPI_SOURCE != 2 || index != 1 || polled || !cancelled);
  }
  MPI_Finalize();
}
