#include "program/runtime/snapshot.h"

#include "base/hash.h"
#include "program/runtime/control.h"
#include "program/runtime/descriptors.h"
#include "program/runtime/heap.h"
#include "program/runtime/mappings.h"
#include "program/runtime/processor.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
  MOST_RANGES = 8192,
  MAPS_SIZE = 4 << 20,
  DROPPED_SIZE = 256 << 10, // From this size up, untouched memory is dropped and not copied.
  WIPED_STACK = 32 << 10,   // Below this, too, the stack is dropped.
  DEEPEST_STACK = 1 << 30,
};

typedef struct {
  char *start;
  size_t size;
  char *copy; // NULL where the kernel can give the first content back.
} Range;

typedef struct {
  void *resume[5];
  Range stack;
  char *stack_limit;
  size_t page_size;
  int range_count;
  Range ranges[MOST_RANGES];
} Snapshot;

static Snapshot *snapshot;

static void add_range(char *start, const char *end, bool is_copied) {
  size_t size = end - start;
  if (snapshot->range_count == MOST_RANGES)
    KERNEL(exit_group, EXIT_FAILURE);
  if (size)
    snapshot->ranges[snapshot->range_count++] =
        (Range){start, size, is_copied ? control_allocate(size) : NULL};
}

// See "Examining Process Page Tables" in the kernel's documentation: present, or swapped out.
static bool is_touched(long pagemap, const char *page) {
  static uint64_t entries[512];
  static size_t loaded = SIZE_MAX;
  size_t index = (uintptr_t)page / snapshot->page_size, group = index / 512;
  if (group != loaded &&
      KERNEL(pread64, pagemap, entries, sizeof entries, group * sizeof entries) != sizeof entries)
    return true;
  loaded = group;
  return entries[index % 512] >> 62;
}

// Large static arrays are mostly untouched when the program starts.
static void add_large_mapping(char *start, char *end) {
  long pagemap = KERNEL(openat, AT_FDCWD, "/proc/self/pagemap", O_RDONLY);
  for (char *page = start; page < end; page += snapshot->page_size) {
    char *gap = page;
    while (page < end && !is_touched(pagemap, page))
      page += snapshot->page_size;
    if (page - gap >= DROPPED_SIZE) {
      add_range(start, gap, true);
      add_range(gap, page, false);
      start = page;
    }
  }
  add_range(start, end, true);
  KERNEL(close, pagemap);
}

// A line of /proc/self/maps begins "start-end permissions".
static void add_mapping(char *line, char *stack_pointer) {
  char *start = (char *)strtoul(line, &line, 16), *end = (char *)strtoul(line + 1, &line, 16);
  if (line[2] != 'w' || line[4] != 'p' || heap_contains(start))
    return;
  if (start <= stack_pointer && stack_pointer < end)
    snapshot->stack =
        (Range){stack_pointer, end - stack_pointer, control_allocate(end - stack_pointer)};
  else if (end - start >= DROPPED_SIZE)
    add_large_mapping(start, end);
  else
    add_range(start, end, true);
}

static void find_ranges(char *stack_pointer) {
  char *maps = control_allocate(MAPS_SIZE), *end = maps;
  long file = KERNEL(openat, AT_FDCWD, "/proc/self/maps", O_RDONLY);
  for (long got; (got = KERNEL(read, file, end, maps + MAPS_SIZE - 1 - end)) > 0;)
    end += got;
  KERNEL(close, file);
  for (char *line = maps; line < end; line = strchr(line, '\n') + 1)
    add_mapping(line, stack_pointer);
  add_range(heap_start(), heap_end(), true);
}

static char *page_below(const char *address) {
  return (char *)((uintptr_t)address & -snapshot->page_size);
}

static void wipe_unused_stack(void) {
  char *wiped = page_below(snapshot->stack.start - WIPED_STACK);
  memset(wiped, 0, snapshot->stack.start - wiped);
  KERNEL(madvise, snapshot->stack_limit, wiped - snapshot->stack_limit, MADV_DONTNEED);
}

static void save(void *stack_pointer) {
  find_ranges(stack_pointer);
  struct rlimit limit = {0};
  KERNEL(prlimit64, 0, RLIMIT_STACK, NULL, &limit);
  snapshot->stack_limit = snapshot->stack.start + snapshot->stack.size -
                          (limit.rlim_cur < DEEPEST_STACK ? limit.rlim_cur : DEEPEST_STACK);
  snapshot->stack_limit = page_below(snapshot->stack_limit);
  memcpy(snapshot->stack.copy, snapshot->stack.start, snapshot->stack.size);
  for (Range *range = snapshot->ranges; range < snapshot->ranges + snapshot->range_count; range++)
    if (range->copy)
      memcpy(range->copy, range->start, range->size);
  // The first run starts as every other does.
  snapshot_rewind();
}

__attribute__((noinline)) static void save_callers(void) {
  control_call(save, __builtin_frame_address(0));
  __builtin_unreachable();
}

void snapshot_take(void) {
  snapshot = control_allocate(sizeof *snapshot);
  snapshot->page_size = getpagesize();
  if (!__builtin_setjmp(snapshot->resume))
    save_callers();
}

void snapshot_rewind(void) {
  descriptors_close_all();
  mappings_undo();
  char *heap_used_to = heap_end();
  for (Range *range = snapshot->ranges; range < snapshot->ranges + snapshot->range_count; range++) {
    if (range->copy)
      memcpy(range->start, range->copy, range->size);
    else
      KERNEL(madvise, range->start, range->size, MADV_DONTNEED);
  }
  heap_wipe_up_to(heap_used_to);
  memcpy(snapshot->stack.start, snapshot->stack.copy, snapshot->stack.size);
  wipe_unused_stack();
  processor_reset_floating_point();
  __builtin_longjmp(snapshot->resume, 1);
}

uint64_t snapshot_hash_state(const char *stack_pointer, uint64_t seed) {
  const char *stack_end = snapshot->stack.start + snapshot->stack.size;
  // A program that runs on a stack of its own keeps that in memory which is hashed below.
  if (stack_pointer < snapshot->stack_limit || stack_pointer > stack_end)
    stack_pointer = snapshot->stack.start - WIPED_STACK;
  uint64_t hash = hash_bytes(stack_pointer, stack_end - stack_pointer, seed);
  for (Range *range = snapshot->ranges; range < snapshot->ranges + snapshot->range_count; range++)
    hash = hash_bytes(range->start, range->size, hash);
  return mappings_hash(hash_bytes(heap_start(), heap_end() - heap_start(), hash));
}
