// check: -n 3
// expect: deadlock
// check: -n 3 -DFIXED
// expect: holds executions=2 prints="total 6"

// Rank 0 collects a result from each worker, and then their timings, in rank order. It works as
// long as both results arrive before either timing does. With -DFIXED, results have a tag of their
// own.
#include <mpi.h>
#include <stdio.h>

#ifdef FIXED
enum { RESULT, TIMING };
#else
enum { RESULT = 0, TIMING = 0 };
#endif

static void collect(int workers) {
  int total = 0, value;
  for (int i = 0; i < workers; i++) {
    MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, RESULT, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    printf("result %d\n", value);
    total += value;
  }
  for (int worker = 1; worker <= workers; worker++)
    MPI_Recv(&value, 1, MPI_INT, worker, TIMING, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  printf("total %d\n", total);
}

static void work(int rank) {
  int result = 2 * rank, milliseconds = 100;
  MPI_Send(&result, 1, MPI_INT, 0, RESULT, MPI_COMM_WORLD);
  MPI_Send(&milliseconds, 1, MPI_INT, 0, TIMING, MPI_COMM_WORLD);
}

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (rank == 0)
    collect(size - 1);
  else
    work(rank);
  MPI_Finalize();
}
