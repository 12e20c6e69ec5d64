// allocator.h: what `malloc` and its kin ask of the library that they are linked into.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// `caller` is the return address of the program's call. The alignment is a power of two.
void *allocator_take(size_t size, size_t alignment, bool is_cleared, const void *caller);
void allocator_release(void *address, const void *caller);
size_t allocator_room(void *address);
