// check:
// expect: memory
// check: -DSIZE=8
// expect: memory
// check: -- alone
// expect: memory
// check: -- write
// expect: memory
// check: -- ordered
// expect: memory
// The use is ordered after the free, so it is no race.
#include "frame.h"
#ifndef SIZE
#define SIZE 32
#endif
char *block;
static atomic_int is_freed;
static void release(void) {
  free(block);
  is_freed = 1;
}
static void use(void) {
  if (is_freed) {
    if (IS("write"))
      block[0] = 1;
    else
      printf("%d\n", block[0]);
  }
}
static void body(void) {
  block = calloc(1, SIZE);
  if (IS("alone")) {
    release();
    use();
  } else if (IS("ordered")) {
    TOGETHER(release);
    TOGETHER(use);
  } else
    TOGETHER(use, release);
}
