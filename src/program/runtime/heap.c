#include "program/runtime/heap.h"

#include "program/runtime/control.h"
#include "program/runtime/processor.h"
#include "program/runtime/trouble.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

// Free on x86-64, and on AArch64 even with 39-bit addresses.
#define START ((char *)(64UL << 30))
#define CAPACITY (192UL << 30)

enum {
  GROWTH = 2 << 20,
  WIPED_SIZE = 8 << 20, // Past this, pages are dropped and not cleared.
  CLASS_COUNT = 4 * 40,
  IN_USE = 0x5e1f0a11,
  FREED = 0x5e1ff4ee,
  REALIGNED = 0x5e1fa119,
};

typedef struct Header Header;
struct Header {
  uint32_t state;
  uint32_t size_class;
  Header *link; // The next free block, or the block that a realigned one lies in.
};

static char *end = START;
static Header *free_blocks[CLASS_COUNT];

char *heap_start(void) {
  return START;
}

char *heap_end(void) {
  return end;
}

bool heap_contains(const void *address) {
  return (uintptr_t)address - (uintptr_t)START < CAPACITY;
}

void heap_wipe_up_to(char *old_end) {
  char *dropped = (char *)((uintptr_t)(end + WIPED_SIZE) & -(uintptr_t)GROWTH);
  memset(end, 0, (old_end < dropped ? old_end : dropped) - end);
  if (old_end > dropped)
    KERNEL(madvise, dropped, old_end - dropped, MADV_DONTNEED);
}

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
  return 4 * (power - 5) + ((size - 1) >> (power - 2) & 3);
}

// What is mapped stays mapped across rewinds.
typedef struct {
  const char *wanted;
  bool is_mapped;
} Growth;

static void map_more(void *context) {
  static char **mapped_end;
  Growth *growth = context;
  if (!mapped_end)
    *(mapped_end = control_allocate(sizeof *mapped_end)) = START;
  size_t size = (growth->wanted - *mapped_end + GROWTH - 1) & -(size_t)GROWTH;
  if (growth->wanted > *mapped_end &&
      KERNEL(mmap, *mapped_end, size, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1) == (long)*mapped_end)
    *mapped_end += size;
  growth->is_mapped = growth->wanted <= *mapped_end;
}

static bool make_room(size_t size) {
  if (end != START && ((uintptr_t)(end - 1) ^ (uintptr_t)(end + size)) < GROWTH)
    return true;
  Growth growth = {.wanted = end + size + 1};
  control_call(map_more, &growth);
  return growth.is_mapped;
}

// A block from the end of the heap is all zero.
static void *allocate(size_t size, bool is_cleared) {
  unsigned size_class = class_of_size(size < CAPACITY ? size : CAPACITY);
  Header *block = free_blocks[size_class];
  size_t whole = sizeof *block + size_of_class(size_class);
  if (block) {
    if (block->state != FREED)
      trouble_fatal(KIND_MEMORY, "has written outside a block of the heap, before this call");
    free_blocks[size_class] = block->link;
    if (is_cleared)
      memset(block + 1, 0, size);
  } else if (whole < (size_t)(START + CAPACITY - end) && make_room(whole)) {
    block = (Header *)end;
    end += whole;
  } else {
    errno = ENOMEM;
    return NULL;
  }
  *block = (Header){IN_USE, size_class, NULL};
  return block + 1;
}

static Header *block_of(void *address) {
  Header *block = (Header *)address - 1;
  if ((char *)block < START || (char *)block >= end || (uintptr_t)block % sizeof *block)
    trouble_fatal(KIND_MEMORY, "frees memory that did not come from malloc");
  if (block->state == REALIGNED)
    block = block->link;
  if (block->state == FREED)
    trouble_fatal(KIND_MEMORY, "frees the same memory twice");
  if (block->state != IN_USE)
    trouble_fatal(KIND_MEMORY, "frees the middle of a block, or one that an overflow has damaged");
  return block;
}

EXPORTED void *malloc(size_t size) {
  return allocate(size, false);
}

EXPORTED void *calloc(size_t count, size_t size) {
  size_t total;
  return allocate(__builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total, true);
}

EXPORTED void free(void *address) {
  if (!address)
    return;
  Header *block = block_of(address);
  *block = (Header){FREED, block->size_class, free_blocks[block->size_class]};
  free_blocks[block->size_class] = block;
}

EXPORTED size_t malloc_usable_size(void *address) {
  if (!address)
    return 0;
  Header *block = block_of(address);
  return (char *)(block + 1) + size_of_class(block->size_class) - (char *)address;
}

EXPORTED void *realloc(void *address, size_t size) {
  if (address && !size) {
    free(address);
    return NULL;
  }
  size_t room = malloc_usable_size(address);
  if (address && size <= room)
    return address;
  void *moved = allocate(size, false);
  if (moved && address) {
    memcpy(moved, address, room);
    free(address);
  }
  return moved;
}

EXPORTED void *memalign(size_t alignment, size_t size) {
  if (alignment <= sizeof(Header))
    return allocate(size, false);
  char *address = allocate(size < CAPACITY ? size + alignment : size, false);
  if (!address || (uintptr_t)address % alignment == 0)
    return address;
  Header *aligned = (Header *)(address + (alignment - (uintptr_t)address % alignment));
  aligned[-1] = (Header){.state = REALIGNED, .link = (Header *)address - 1};
  return aligned;
}

EXPORTED void *aligned_alloc(size_t alignment, size_t size) {
  return memalign(alignment, size);
}

EXPORTED int posix_memalign(void **address, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || alignment & (alignment - 1))
    return EINVAL;
  *address = memalign(alignment, size);
  return *address ? 0 : ENOMEM;
}

EXPORTED void *valloc(size_t size) {
  return memalign(getpagesize(), size);
}
