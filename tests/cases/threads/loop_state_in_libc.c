// check: -- stream
// expect: assertion
// check: -- rand
// expect: assertion
// check: -- tokens
// expect: assertion
// check: -- formatted
// expect: assertion
// check: -- alone
// expect: holds
// These loops end by themselves, but keep their progress where no hook sees it.
#include "frame.h"
static atomic_int stop;
static char text[32] = "a b c d e";
static void work(void) {
  FILE *stream = fmemopen(text, 4, "r");
  strtok(text, " ");
  if (IS("stream") || IS("alone")) {
    while (!stop)
      if (fgetc(stream) == EOF) {
        assert(IS("alone"));
        return;
      }
  }
  if (IS("rand"))
    while (!stop)
      assert(rand() % 16);
  if (IS("tokens"))
    while (!stop)
      assert(strtok(NULL, " "));
  if (IS("formatted"))
    while (!stop) {
      snprintf(text, sizeof text, "%d", atoi(text) + 1);
      assert(atoi(text) < 4);
    }
}
static void stopper(void) {
  stop = !IS("alone");
}
static void body(void) {
  TOGETHER(work, stopper);
}
