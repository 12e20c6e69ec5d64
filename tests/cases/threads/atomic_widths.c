// check: -DTYPE=uint8_t
// expect: holds outputs=1 prints="wrapped=1"
// check: -DTYPE=uint16_t
// expect: holds outputs=1 prints="wrapped=1"
// check: -DTYPE=uint64_t
// expect: holds outputs=1 prints="wrapped=1"
// check: -DTYPE=__uint128_t
// expect: holds outputs=1 prints="wrapped=1"
// check: -DTYPE=int8_t -- split
// expect: holds outputs=2 prints="wrapped=0" prints="wrapped=1"
// check: -DTYPE=__uint128_t -- bits
// expect: holds outputs=2 prints="top=0" prints="top=128"
// check: -DTYPE=uint16_t -- bits
// expect: holds outputs=2 prints="top=0" prints="top=128"
// Arithmetic wraps at each width, and every byte takes part in a comparison.
#include "frame.h"

enum { SHIFT = 8 * (sizeof(TYPE) - 1) };
static TYPE word = (TYPE)-1;

static void add(void) {
  if (IS("split"))
    __atomic_store_n(&word, __atomic_load_n(&word, __ATOMIC_RELAXED) + 1, __ATOMIC_RELAXED);
  else
    __atomic_fetch_add(&word, 1, __ATOMIC_RELAXED);
}

static void lower(void) {
  __atomic_fetch_sub(&word, 0, __ATOMIC_RELAXED);
}

static void mark(void) {
  __atomic_fetch_or(&word, (TYPE)((TYPE)128 << SHIFT), __ATOMIC_RELAXED);
}

static void claim(void) {
  TYPE seen = 0;
  bool won =
      __atomic_compare_exchange_n(&word, &seen, 1, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  assert(won == !seen);
  printf("top=%d\n", (int)(seen >> SHIFT));
}

static void body(void) {
  if (IS("bits")) {
    word = 0;
    TOGETHER(mark, claim);
    return;
  }
  TOGETHER(add, add, lower);
  printf("wrapped=%d\n", (int)word);
}
