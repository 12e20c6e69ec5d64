#include "base/region.h"

#include <glib.h>
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

// A huge page takes long to clear, so the start of a region, which is all that a small check
// touches, has ordinary ones.
enum { PLAIN_BYTES = 2 << 20, SHARES_OF_A_LIMIT = 10 };

size_t region_allowance(size_t wanted, int sharers) {
  struct rlimit limit;
  getrlimit(RLIMIT_AS, &limit);
  return MIN(wanted, limit.rlim_cur / SHARES_OF_A_LIMIT / sharers) & ~(size_t)0xffff;
}

void region_share_allocator(void) {
  struct rlimit limit;
  if (!getrlimit(RLIMIT_AS, &limit) && limit.rlim_cur != RLIM_INFINITY)
    mallopt(M_ARENA_MAX, 1);
}

void *region_reserve(size_t size) {
  char *start =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED)
    return NULL;
  if (size > PLAIN_BYTES) {
    madvise(start, PLAIN_BYTES, MADV_NOHUGEPAGE);
    madvise(start + PLAIN_BYTES, size - PLAIN_BYTES, MADV_HUGEPAGE);
  }
  return start;
}

void region_release(void *start, size_t size) {
  if (start)
    munmap(start, size);
}

void region_forget(void *start, size_t size) {
  uintptr_t within_page = getpagesize() - 1;
  uintptr_t first = ((uintptr_t)start + within_page) & ~within_page;
  uintptr_t end = ((uintptr_t)start + size) & ~within_page;
  if (first < end)
    madvise((void *)first, end - first, MADV_DONTNEED);
}

size_t region_resident_bytes(void) {
  g_autofree char *counts = NULL;
  if (!g_file_get_contents("/proc/self/statm", &counts, NULL, NULL))
    return 0;
  return g_ascii_strtoull(counts + strcspn(counts, " "), NULL, 10) * getpagesize();
}
