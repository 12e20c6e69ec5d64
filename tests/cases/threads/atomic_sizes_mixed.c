// check: -- narrow
// expect: error
// check: -- inside
// expect: error
// check: -- neighbours
// expect: holds outputs=1 prints="257"
// check: -- afterwards
// expect: holds outputs=1 prints="1"
// Atomics of different sizes on the same bytes are refused. Neighbouring bytes are independent.
#include "frame.h"

static union {
  uint32_t whole;
  uint8_t bytes[4];
} word;

static void whole(void) {
  __atomic_fetch_add(&word.whole, 1, __ATOMIC_SEQ_CST);
}

static void first(void) {
  __atomic_fetch_add(&word.bytes[0], 1, __ATOMIC_SEQ_CST);
}

static void second(void) {
  __atomic_fetch_add(&word.bytes[1], 1, __ATOMIC_SEQ_CST);
}

static void body(void) {
  if (IS("narrow"))
    TOGETHER(whole, first);
  if (IS("inside"))
    TOGETHER(second, whole);
  if (IS("neighbours"))
    TOGETHER(first, second);
  if (IS("afterwards")) {
    TOGETHER(whole, whole);
    word.bytes[0] = 0;
    TOGETHER(whole);
  }
  printf("%u\n", word.whole);
}
