// check: -- lock
// expect: holds outputs=1 prints="2"
// check: -- plain_release
// expect: data-race
// check: -- swap
// expect: holds outputs=1 prints="2"
// check: -- nand
// expect: holds outputs=2 prints="-1" prints="-4"
// check: -- fence
// expect: holds outputs=3 never="00"
// The legacy builtins.
#include "frame.h"

static int lock, count, seen[2];
static atomic_int flags[2];

static void locked(void) {
  while (__sync_lock_test_and_set(&lock, 1)) {
  }
  count++;
  if (IS("plain_release"))
    lock = 0;
  else
    __sync_lock_release(&lock);
}

static void swap(void) {
  for (int old = 0, now; (now = __sync_val_compare_and_swap(&count, old, old + 1)) != old;)
    old = now;
}

static void nand(void) {
  __sync_nand_and_fetch(&count, 3);
}

static void set(void) {
  __sync_fetch_and_or(&count, 3);
}

static void cross(int me) {
  POKE(flags[me], 1);
  __sync_synchronize();
  seen[me] = PEEK(flags[!me]);
}

static void left(void) {
  cross(0);
}

static void right(void) {
  cross(1);
}

static void body(void) {
  if (IS("fence")) {
    TOGETHER(left, right);
    printf("%d%d\n", seen[0], seen[1]);
    return;
  }
  if (IS("swap"))
    TOGETHER(swap, swap);
  else if (IS("nand"))
    TOGETHER(nand, set);
  else
    TOGETHER(locked, locked);
  printf("%d\n", count);
}
