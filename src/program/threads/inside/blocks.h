// blocks.h: the program's heap. Each thread allocates from zones of its own, and no block is used
// twice in a run. A freed block is filled with a pattern, which is how a later use is noticed.
#pragma once

#include "program/runtime/heap.h"
#include "program/threads/inside/run.h"

#define BLOCKS_POISON 0xdbdbdbdbdbdbdbdbU

typedef struct Block Block;
struct Block {
  Block *previous; // Of the same thread.
  size_t size;
  const void *caller;
  const void *freed_at; // An origin.
  uintptr_t seal;       // Tells a block from other memory.
  uint8_t owner, freed_by;
  bool is_freed;
  _Alignas(16) char bytes[];
};

// The block that holds the address, or NULL. It searches them all.
Block *blocks_find(const char *address);

static inline bool blocks_may_be_freed(const char *address) {
  return (uintptr_t)(address - HEAP_START) < HEAP_SIZE &&
         *(const uint64_t *)((uintptr_t)address & -8UL) == BLOCKS_POISON;
}

// Does nothing unless the block is indeed freed.
void blocks_report_use(const Thread *thread, const char *address, const void *origin);
void blocks_report_leaks(void);

// The next allocation gets this memory.
void blocks_lend(void *memory);
// How much of it that took.
size_t blocks_lent_size(void);
