// check: -n 1 -- 3000000
// expect: holds prints="3000000 steps"
// check: -n 1 -- guarded
// expect: holds prints="500 steps"
// check: -n 3 -- both
// expect: holds
// check: -n 2 -- both
// expect: livelock
// check: -n 3 -- picky
// expect: livelock says="never receives"
// check: -n 2 -- deadline
// expect: assertion says=MPI_Abort

// Loops that poll on the side, or whose probes succeed and take nothing.
#include "../case.h"

static int probe(int source, MPI_Status *status) {
  int found;
  MPI_Iprobe(source, 0, WORLD, &found, status);
  return found;
}

// The guard must not fire: at the clock's normal speed the loop ends by itself.
static void work(int steps) {
  int step = 0;
  for (double start = MPI_Wtime(); step < steps && !probe(0, MPI_STATUS_IGNORE); step++)
    if (IS("guarded") && MPI_Wtime() - start > 3600)
      break;
  printf("%d steps", step);
}

static void wait_with_deadline(void) {
  for (double start = MPI_Wtime(); !probe(1, MPI_STATUS_IGNORE); MPI_Barrier(MPI_COMM_SELF))
    if (MPI_Wtime() - start > 60)
      MPI_Abort(WORLD, 1);
}

static void body(void) {
  MPI_Status status = {0};
  if (rank)
    put(rank, 0, 0);
  else if (IS("both"))
    while (!(probe(1, &status) & probe(2 % size, &status)))
      continue;
  else if (IS("picky"))
    while (!probe(MPI_ANY_SOURCE, &status) || status.MPI_SOURCE != 2)
      continue;
  else if (IS("deadline"))
    wait_with_deadline();
  else
    work(IS("guarded") ? 500 : atoi(variant));
  for (int other = 1; rank == 0 && other < size; other++)
    get(other, 0);
}
