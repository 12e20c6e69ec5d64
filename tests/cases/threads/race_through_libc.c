// check: -- snprintf
// expect: data-race
// check: -- strncpy
// expect: data-race
// check: -- read
// expect: data-race
// check: -- qsort
// expect: data-race
// The C library makes one of the two accesses.
#include "frame.h"
#include <fcntl.h>
char text[16] = "cba", source[16] = "xyz";
size_t size = 3;
static int order(const void *a, const void *b) {
  return *(char *)a - *(char *)b;
}
static void use(void) {
  putchar(text[0]);
}
static void fill(void) {
  if (IS("snprintf"))
    snprintf(text, size, "%zu", size);
  if (IS("strncpy"))
    strncpy(text, source, size);
  if (IS("read"))
    assert(read(open("frame.h", O_RDONLY), text, size) == 3);
  if (IS("qsort"))
    qsort(text, size, 1, order);
}
static void body(void) {
  TOGETHER(use, fill);
}
