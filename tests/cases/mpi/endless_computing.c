// check: -n 2 --stall-limit 0.2
// expect: incomplete says="rank 1 has computed for 0.2 s" says=endless_computing.c:15
// check: -n 2 --max-time 0.5
// expect: incomplete says="time limit"
// check: -n 2 --max-memory 200M -- greedy
// expect: incomplete says="memory limit"

#include "../case.h"

static void body(void) {
  static char *volatile block;
  while (rank == 1 && IS("greedy"))
    block = memset(malloc(1 << 20), 1, 1 << 20);
  // clang-format off
  for (volatile unsigned turn = 0; rank == 1; turn++) {}
  // clang-format on
}
