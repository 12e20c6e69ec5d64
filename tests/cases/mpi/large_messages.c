// check: -n 3
// expect: holds executions=2 outputs=2

// Messages far larger than the wire's buffers, also when a rank is replayed.
#include "../case.h"

enum { COUNT = 3000001 };

static void body(void) {
  int *values = malloc(COUNT * sizeof *values);
  for (int i = 0; i < COUNT; i++)
    values[i] = i + rank;
  MPI_Allreduce(MPI_IN_PLACE, values, COUNT, MPI_INT, MPI_MAX, WORLD);
  if (rank)
    MPI_Send(values, COUNT - rank, MPI_INT, 0, 0, WORLD);
  for (int i = 1; rank == 0 && i < size; i++) {
    MPI_Status status;
    memset(values, 0, COUNT * sizeof *values);
    MPI_Recv(values, COUNT, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, &status);
    assert(values[COUNT - 3] == COUNT - 1);
    printf("%d", status.MPI_SOURCE);
  }
  free(values);
}
