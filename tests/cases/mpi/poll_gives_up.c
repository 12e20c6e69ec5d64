// check: -n 2 -- 3
// expect: assertion says=done
// check: -n 2 -- 1000000
// expect: assertion says=done
// check: -n 2 -- deadline
// expect: assertion says=done
// check: -n 2 -- sleeping
// expect: assertion says=done
// check: -n 2 -- talking
// expect: assertion says=done
// check: -n 2 -- counting
// expect: holds outputs=2 prints="tries 1" prints="tries 2" assumes="fails at most 1 time"
// check: -n 2 --failed-polls 3 -- counting
// expect: holds outputs=4

// A loop that gives up is explored to its way out, however it measures its patience.
#include "../case.h"

#include <time.h>
#include <unistd.h>

static void body(void) {
  if (rank == 1) {
    put(1, 0, 0);
    return;
  }
  int value, done = 0, tries = 0;
  double start = MPI_Wtime();
  time_t first_second = time(NULL);
  MPI_Request request;
  MPI_Irecv(&value, 1, MPI_INT, 1, 0, WORLD, &request);
  while (!done) {
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    if (IS("talking"))
      MPI_Barrier(MPI_COMM_SELF);
    if (IS("sleeping"))
      usleep(1000);
    if (++tries == atoi(variant) || (IS("talking") && tries == 20) ||
        (IS("deadline") && MPI_Wtime() - start > 3600) ||
        (IS("sleeping") && time(NULL) - first_second > 30))
      break;
  }
  assert(done);
  printf("tries %d\n", tries);
}
