// pool.h: memory that is given back in the reverse of the order in which it was taken. No rewind
// touches it.
#pragma once

#include <stddef.h>

typedef struct PoolChunk PoolChunk;

typedef struct {
  PoolChunk *chunk;
  char *next, *end;
} Pool;

void *pool_take_from_next_chunk(Pool *pool, size_t size);

// The bytes are aligned to 16 and not cleared. To give back all that is taken after some moment,
// assign the pool the value that it had then.
static inline void *pool_take(Pool *pool, size_t size) {
  size = (size + 15) & ~(size_t)15;
  if (size > (size_t)(pool->end - pool->next))
    return pool_take_from_next_chunk(pool, size);
  return (pool->next += size) - size;
}

void pool_start(Pool *pool);
