// check: -n 1 -- null
// expect: crash says="null pointer" line=33 shows="so far"
// check: -n 1 -- library
// expect: crash line=35
// check: -n 1 -- recursion
// expect: crash says="stack overflow"
// check: -n 1 -- call
// expect: crash says="null pointer"
// check: -n 1 -- twice
// expect: memory says=twice line=41
// check: -n 1 -- abort
// expect: assertion says=aborts line=43
// check: -n 1 -- mpi_abort
// expect: assertion says="MPI_Abort with code 3"
// check: -n 1 -- exit
// expect: assertion says="status 4" line=47

#include "../case.h"

#include <signal.h>

static int descend(int depth) {
  volatile char frame[1000] = {1};
  return depth ? descend(depth + 1) + frame[depth % 1000] : 0;
}

static void body(void) {
  char *volatile nothing = NULL, *volatile block = malloc(8);
  void (*volatile no_function)(void) = NULL;
  signal(SIGSEGV, SIG_IGN);
  printf("so far");
  if (IS("null"))
    *nothing = 1;
  if (IS("library"))
    puts(nothing);
  if (IS("recursion"))
    descend(1);
  if (IS("call"))
    no_function();
  if (IS("twice"))
    free(block), free(block);
  if (IS("abort"))
    abort();
  if (IS("mpi_abort"))
    MPI_Abort(WORLD, 3);
  if (IS("exit"))
    exit(4);
}
