// check: -- local
// expect: holds outputs=13
// check: -- global
// expect: holds outputs=13
// check: -- heap
// expect: holds outputs=13
// check: -- thread_local
// expect: holds outputs=13
// check: -- floating
// expect: holds outputs=13
// check: -- locked
// expect: holds outputs=13
// check: -- copied
// expect: holds outputs=13
// A loop that ends by itself is no waiting loop, wherever it keeps its count: the flag may rise
// before any turn, or after the last.
#include "frame.h"

enum { TURNS = 12 };
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_int flag;
static int global, *heap, plain;
static _Thread_local int own;
static char text[32] = "a b c d e";

static bool is_raised(void) {
  pthread_mutex_lock(&mutex);
  bool seen = plain;
  pthread_mutex_unlock(&mutex);
  return seen;
}

static void raise_flag(void) {
  flag = 1;
  pthread_mutex_lock(&mutex);
  plain = 1;
  pthread_mutex_unlock(&mutex);
}

static void count(void) {
  int turns = 0;
  double real = 0;
  if (IS("local"))
    while (turns < TURNS && !flag)
      turns++;
  if (IS("global"))
    while (global < TURNS && !flag)
      global++;
  if (IS("heap"))
    while (*heap < TURNS && !flag)
      ++*heap;
  if (IS("thread_local"))
    while (own < TURNS && !flag)
      own++;
  if (IS("floating"))
    while (real < TURNS && !flag)
      real++;
  if (IS("locked"))
    while (turns < TURNS && !is_raised())
      turns++;
  if (IS("copied"))
    while (strlen(text) < 9 + TURNS && !flag)
      strcat(text, "x");
  printf("%d %s\n", turns + global + *heap + own + (int)real, text);
}

static void body(void) {
  heap = calloc(1, sizeof *heap);
  TOGETHER(count, raise_flag);
}
