// check:
// expect: assertion
// check: -DTHRICE
// expect: assertion
// A waiting loop's writes add up to nothing, but another thread can see them in several turns.
#include "frame.h"
static atomic_int stop, lamp;
static void blink(void) {
  while (!stop) {
    lamp = 1;
    lamp = 0;
  }
}
static void watch(void) {
  int a = lamp, b = lamp, c = lamp, d = 0, e = 1;
#ifdef THRICE
  d = lamp;
  e = lamp;
#endif
  assert(!(a && !b && c && !d && e));
  stop = 1;
}
static void body(void) {
  TOGETHER(blink, watch);
}
