// check: -n 2
// expect: holds prints="got 5 and 6"
// check: -n 2 -- unsent
// expect: leak says="gets no message"

// A receive whose request was freed still takes the first message, and fills its buffer.
#include "../case.h"

static void body(void) {
  static int first;
  MPI_Request request;
  if (rank == 0) {
    MPI_Irecv(&first, 1, MPI_INT, 1, 0, WORLD, &request);
    MPI_Request_free(&request);
  }
  if (IS("unsent"))
    return;
  if (rank == 1) {
    put(5, 0, 0);
    put(6, 0, 0);
  } else {
    int second = get(1, 0);
    printf("got %d and %d\n", first, second);
  }
}
