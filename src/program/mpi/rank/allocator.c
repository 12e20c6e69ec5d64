// allocator.c: a rank's heap, which uses freed blocks again.
#include "program/runtime/allocator.h"

#include "program/mpi/rank/transfer.h"
#include "program/runtime/heap.h"
#include "program/runtime/trouble.h"

enum { CLASS_COUNT = 4 * 40, IN_USE = 0x5e1f0a11, FREED = 0x5e1ff4ee, REALIGNED = 0x5e1fa119 };

typedef struct Header Header;
struct Header {
  uint32_t state;
  uint32_t size_class;
  Header *link; // The next free block, or the block that a realigned one lies in.
};

static Zone *zone;
static Header *free_blocks[CLASS_COUNT];

// Sizes go up by 16 bytes to 64, and then in four steps to each doubling.
static size_t size_of_class(unsigned size_class) {
  if (size_class < 4)
    return 16UL * (size_class + 1);
  return (16UL * (5 + size_class % 4)) << (size_class / 4 - 1);
}

static unsigned class_of_size(size_t size) {
  if (size <= 64)
    return size ? (size - 1) / 16 : 0;
  unsigned power = 63 - __builtin_clzl(size - 1);
  return 4U * (power - 5) + (unsigned)((size - 1) >> (power - 2) & 3);
}

static char *take(size_t size, bool is_cleared) {
  unsigned size_class = class_of_size(size < HEAP_SIZE ? size : HEAP_SIZE);
  Header *block = free_blocks[size_class];
  if (!zone)
    zone = heap_add_zone(HEAP_START, HEAP_SIZE);
  if (block) {
    if (block->state != FREED)
      trouble_fatal(KIND_MEMORY, "has written outside a block of the heap, before this call");
    free_blocks[size_class] = block->link;
    if (is_cleared)
      memset(block + 1, 0, size);
  } else if (!(block = (Header *)heap_take(zone, sizeof *block + size_of_class(size_class)))) {
    return NULL;
  }
  *block = (Header){IN_USE, size_class, NULL};
  return (char *)(block + 1);
}

void *allocator_take(size_t size, size_t alignment, bool is_cleared, const void *caller) {
  (void)caller;
  if (alignment <= sizeof(Header))
    return take(size, is_cleared);
  char *address = take(size < HEAP_SIZE ? size + alignment : size, is_cleared);
  if (!address || (uintptr_t)address % alignment == 0)
    return address;
  Header *aligned = (Header *)(address + (alignment - (uintptr_t)address % alignment));
  aligned[-1] = (Header){.state = REALIGNED, .link = (Header *)address - 1};
  return aligned;
}

static Header *block_of(void *address) {
  Header *block = (Header *)address - 1;
  if (!zone || (char *)block < zone->start || (char *)block >= zone->end ||
      (uintptr_t)block % sizeof *block)
    trouble_fatal(KIND_MEMORY, "frees memory that did not come from malloc");
  if (block->state == REALIGNED)
    block = block->link;
  if (block->state == FREED)
    trouble_fatal(KIND_MEMORY, "frees the same memory twice");
  if (block->state != IN_USE)
    trouble_fatal(KIND_MEMORY, "frees the middle of a block, or one that an overflow has damaged");
  return block;
}

void allocator_release(void *address, const void *caller) {
  (void)caller;
  Header *block = block_of(address);
  transfer_note_freed(block + 1, size_of_class(block->size_class));
  *block = (Header){FREED, block->size_class, free_blocks[block->size_class]};
  free_blocks[block->size_class] = block;
}

size_t allocator_room(void *address) {
  Header *block = block_of(address);
  return (char *)(block + 1) + size_of_class(block->size_class) - (char *)address;
}
