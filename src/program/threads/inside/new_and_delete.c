// new_and_delete.c: the operators of C++. The library's own would hide who calls them. Its
// other forms only jump to these.
#include "program/runtime/allocator.h"
#include "program/runtime/control.h"
#include "program/threads/inside/run.h"

void throw_bad_alloc(void) __asm__("_ZSt17__throw_bad_allocv") __attribute__((weak));

static void *take(size_t size, size_t alignment, const void *caller) {
  void *address = allocator_take(size, alignment, false, caller);
  if (!address)
    throw_bad_alloc();
  return address;
}

REPLACES("_Znwm", void *, new_object, size_t size) {
  return take(size, 1, CALLER);
}

REPLACES("_ZnwmSt11align_val_t", void *, new_aligned_object, size_t size, size_t alignment) {
  return take(size, alignment, CALLER);
}

REPLACES("_ZdlPv", void, delete_object, void *address) {
  if (address)
    allocator_release(address, CALLER);
}
