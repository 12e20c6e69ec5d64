// malloc.c: the C library's interface to the heap.
#include "program/runtime/allocator.h"
#include "program/runtime/control.h"

#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CALLER __builtin_return_address(0)

static void *take(size_t size, size_t alignment, bool is_cleared, const void *caller) {
  void *address = allocator_take(size, alignment, is_cleared, caller);
  if (!address)
    errno = ENOMEM;
  return address;
}

EXPORTED void *malloc(size_t size) {
  return take(size, 1, false, CALLER);
}

EXPORTED void *calloc(size_t count, size_t size) {
  size_t total;
  return take(__builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total, 1, true, CALLER);
}

EXPORTED void free(void *address) {
  if (address)
    allocator_release(address, CALLER);
}

EXPORTED size_t malloc_usable_size(void *address) {
  return address ? allocator_room(address) : 0;
}

EXPORTED void *realloc(void *address, size_t size) {
  size_t room = malloc_usable_size(address);
  if (size && size <= room)
    return address;
  void *moved = size || !address ? take(size, 1, false, CALLER) : NULL;
  if (address && moved)
    memcpy(moved, address, room);
  if (address && (moved || !size))
    allocator_release(address, CALLER);
  return moved;
}

EXPORTED void *memalign(size_t alignment, size_t size) {
  return alignment & (alignment - 1) ? NULL : take(size, alignment, false, CALLER);
}

EXPORTED void *aligned_alloc(size_t alignment, size_t size)
    __attribute__((alias("memalign"), malloc, alloc_align(1), alloc_size(2), nothrow, leaf));

EXPORTED int posix_memalign(void **address, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || alignment & (alignment - 1))
    return EINVAL;
  *address = take(size, alignment, false, CALLER);
  return *address ? 0 : ENOMEM;
}

EXPORTED void *valloc(size_t size) {
  return take(size, getpagesize(), false, CALLER);
}
