// check: -- volatile
// expect: data-race
// check: --volatile-atomic -- volatile
// expect: holds outputs=4 prints="1 0"
// check: --volatile-atomic --memory-model tso -- volatile
// expect: holds outputs=3 never="1 0"
// check: --ignore data-race -- volatile
// expect: incomplete
// check: -- choose
// expect: holds outputs=9
// check: -- assume
// expect: holds outputs=1 prints="1"
// check: -- assume_late
// expect: assertion
// check: -- processors
// expect: holds prints="2 2"
// check: --processors 5 -- processors
// expect: holds prints="5 5"
// check: --preemptions 0 -- lost
// expect: incomplete
// check: --preemptions 1 -- lost
// expect: assertion
// check: --random 200 -- lost
// expect: assertion
// check: --random 20 -- choose
// expect: incomplete
// check: --preemptions 3 -- choose
// expect: incomplete outputs=9
// The options for threads, and everyway.h.
#include "frame.h"
#include <everyway.h>
#include <sched.h>

static volatile int flag, data;
static atomic_int count;
static int picks[2];

static void send(void) {
  data = 1;
  flag = 1;
}

static void receive(void) {
  int seen = flag;
  printf("%d %d\n", seen, data);
}

static void pick_left(void) {
  picks[0] = everyway_choose(3);
}

static void pick_right(void) {
  picks[1] = everyway_choose(3);
}

static void add(void) {
  count = count + 1;
}

static void assume(void) {
  int seen = count;
  __VERIFIER_assume(seen);
  printf("%d\n", seen);
}

static void doubt(void) {
  everyway_assume(count);
  assert(!count);
}

static void body(void) {
  if (IS("volatile"))
    TOGETHER(receive, send);
  if (IS("assume"))
    TOGETHER(assume, add);
  if (IS("assume_late"))
    TOGETHER(doubt, add);
  if (IS("choose")) {
    TOGETHER(pick_left, pick_right);
    printf("%d %d\n", picks[0], picks[1]);
  }
  if (IS("lost")) {
    TOGETHER(add, add);
    assert(count == 2);
  }
  if (IS("processors")) {
    cpu_set_t set;
    sched_getaffinity(0, sizeof set, &set);
    printf("%ld %d\n", sysconf(_SC_NPROCESSORS_ONLN), CPU_COUNT(&set));
  }
}
