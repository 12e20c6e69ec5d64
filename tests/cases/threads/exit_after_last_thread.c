// check:
// expect: assertion
// When the last thread ends, the process exits as if by exit(0), which runs the handlers.
#include "frame.h"
static void at_exit(void) {
  assert(0);
}
static void idle(void) {
}
static void body(void) {
  atexit(at_exit);
  start(idle);
  pthread_exit(NULL);
}
