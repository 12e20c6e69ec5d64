#include "program/runtime/pool.h"

#include "program/runtime/control.h"

enum { CHUNK_SIZE = 1 << 20 };

struct PoolChunk {
  PoolChunk *next;
  size_t size;
  char bytes[];
};

void *pool_take_from_next_chunk(Pool *pool, size_t size) {
  PoolChunk *chunk = pool->chunk->next;
  if (!chunk || chunk->size < size) {
    size_t room = size < CHUNK_SIZE ? CHUNK_SIZE : 2 * size;
    chunk = control_allocate(sizeof *chunk + room);
    *chunk = (PoolChunk){pool->chunk->next, room};
    pool->chunk->next = chunk;
  }
  *pool = (Pool){chunk, chunk->bytes + size, chunk->bytes + chunk->size};
  return chunk->bytes;
}

void pool_start(Pool *pool) {
  pool->chunk = control_allocate(sizeof *pool->chunk);
  pool_take_from_next_chunk(pool, 0);
}
