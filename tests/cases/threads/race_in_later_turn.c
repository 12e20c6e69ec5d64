// check:
// expect: data-race
// A waiting loop makes its racing write only after some turns.
#include "frame.h"
static atomic_int stop;
int warned;
static void wait_for_stop(void) {
  for (int i = 0; !stop; i++)
    if (i == 5)
      warned = 1;
}
static void stopper(void) {
  printf("%d", warned);
  stop = 1;
}
static void body(void) {
  TOGETHER(wait_for_stop, stopper);
}
