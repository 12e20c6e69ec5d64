// region.h: large stretches of zeroed address space, which cost memory only where they are touched.
#pragma once

#include <stddef.h>

// How much of `wanted` one of `sharers` may reserve. It is less only under `ulimit -v`.
size_t region_allowance(size_t wanted, int sharers);

// Under `ulimit -v`, keeps malloc from reserving a large region for each thread.
void region_share_allocator(void);

// Returns NULL if the system refuses.
void *region_reserve(size_t size);
void region_release(void *start, size_t size);

// Gives back the memory of the whole pages inside. They read as zeros afterwards.
void region_forget(void *start, size_t size);

// The memory that this process holds.
size_t region_resident_bytes(void);
