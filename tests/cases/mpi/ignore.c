// check: -n 2 --keep-going
// expect: deadlock findings=4
// check: -n 2 --ignore deadlock:known --ignore leak
// expect: deadlock findings=1 line=17
// check: -n 2 --ignore deadlock:ignore.c --ignore leak:known
// expect: leak findings=1 ignored=3
// check: -n 2 --ignore deadlock --ignore leak
// expect: holds ignored=4
// check: -n 2 --ignore deadlock:other.c --ignore leak
// expect: deadlock

// An ignored finding must not hide another behind it, even one made by the same line.
#include "../case.h"

static void exchange(void) {
  MPI_Comm copy;
  MPI_Send(&rank, 1, MPI_INT, 1 - rank, 0, WORLD);
  get(1 - rank, 0);
  MPI_Comm_dup(WORLD, &copy);
}

static void known(void) {
  exchange();
}

static void body(void) {
  known();
  exchange();
}
