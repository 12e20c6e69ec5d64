// check:
// expect: holds outputs=2 prints="0 0" prints="1 2"
// check: -- float
// expect: holds outputs=1 prints="3.0"
// A struct of 16 bytes is never torn, and arithmetic on a double loses no update.
#include "frame.h"

typedef struct {
  long low, high;
} Pair;
static _Atomic Pair pair;
static _Atomic double total;

static void writer(void) {
  atomic_store(&pair, ((Pair){1, 2}));
}

static void reader(void) {
  Pair seen = atomic_load(&pair);
  printf("%ld %ld\n", seen.low, seen.high);
}

static void add(void) {
  double seen = total;
  while (!atomic_compare_exchange_weak(&total, &seen, seen + 1.5)) {
  }
}

static void body(void) {
  if (IS("float")) {
    TOGETHER(add, add);
    printf("%.1f\n", total);
  } else {
    TOGETHER(writer, reader);
  }
}
