// check: -- lock
// expect: holds outputs=1 prints="count=2"
// check: -- event
// expect: holds outputs=1 prints="count=1"
// check: -- wake_first
// expect: deadlock
// check: -- time_out
// expect: holds outputs=1
// A mutex and an event made of raw futexes.
#include "frame.h"
#include <linux/futex.h>
#include <sys/syscall.h>

static atomic_int word;
static int count;

static long futex(int command, int value, const struct timespec *limit) {
  return syscall(SYS_futex, &word, command | FUTEX_PRIVATE_FLAG, value, limit, NULL, 0);
}

static void locked(void) {
  int seen = 0;
  if (!atomic_compare_exchange_strong(&word, &seen, 1))
    while (atomic_exchange(&word, 2))
      futex(FUTEX_WAIT, 2, NULL);
  count++;
  if (atomic_exchange(&word, 0) == 2)
    futex(FUTEX_WAKE, 1, NULL);
}

static void waiter(void) {
  while (!word)
    futex(FUTEX_WAIT, 0, NULL);
  assert(count);
}

static void waker(void) {
  count++;
  if (IS("event"))
    word = 1;
  futex(FUTEX_WAKE, 1, NULL);
  word = 1;
}

static void timed(void) {
  assert(futex(FUTEX_WAIT, 1, NULL) == -1 && errno == EAGAIN);
  while (!futex(FUTEX_WAIT, 0, &(struct timespec){1, 0})) {
  }
  assert(errno == ETIMEDOUT);
}

static void body(void) {
  if (IS("lock"))
    TOGETHER(locked, locked);
  else if (IS("time_out"))
    TOGETHER(timed);
  else
    TOGETHER(waiter, waker);
  printf("count=%d\n", count);
}
