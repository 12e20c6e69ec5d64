// check: -- double_free
// expect: memory
// check: -- unordered_free
// expect: memory|data-race
// check: -- realloc
// expect: memory|data-race
// check: -- leak
// expect: holds
// check: --leaks -- leak
// expect: leak
// check: --leaks -- tidy
// expect: holds
// check: -- memcpy
// expect: data-race
// check: -- memset
// expect: data-race
// check: -- halves
// expect: holds
// Misuse of the heap on some schedules, and races through the C library.
#include "frame.h"

static char *block;
static atomic_int is_freed;
size_t half = 16;

static void free_once(void) {
  if (!is_freed) {
    is_freed = 1;
    free(block);
  }
}

static void free_first(void) {
  free(block);
  is_freed = 1;
}

static void use(void) {
  putchar('a' + block[3]);
}

static void grow(void) {
  free(realloc(block, 4096));
}

static void forget(void) {
  if (is_freed)
    block = NULL;
}

static void mark(void) {
  is_freed = 1;
}

static void copy(void) {
  memcpy(block, block + half, half / 2);
}

static void clear(void) {
  memset(block + IS("halves") * half / 2, 0, half / 2);
}

static void body(void) {
  block = calloc(2, half);
  if (IS("double_free"))
    TOGETHER(free_once, free_once);
  if (IS("unordered_free"))
    TOGETHER(use, free_first);
  if (IS("realloc"))
    TOGETHER(use, grow);
  if (IS("leak"))
    TOGETHER(forget, mark);
  if (IS("tidy"))
    TOGETHER(use, mark);
  if (IS("leak") || IS("tidy"))
    free(block);
  if (IS("memcpy"))
    TOGETHER(copy, use);
  if (IS("memset"))
    TOGETHER(use, clear);
  if (IS("halves"))
    TOGETHER(copy, clear);
}
