#include "program/runtime/snapshot.h"

#include "base/hash.h"
#include "program/runtime/control.h"
#include "program/runtime/descriptors.h"
#include "program/runtime/heap.h"
#include "program/runtime/link.h"
#include "program/runtime/mappings.h"
#include "program/runtime/processor.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
  MAPS_SIZE = 4 << 20,
  MOST_PARTS = 256,       // Of one range. The kernel limits how many mappings there may be.
  WIPED_STACK = 12 << 10, // Below this, the stack's pages are dropped.
  DEEPEST_STACK = 1 << 30,
};

typedef struct Part Part;
struct Part {
  Part *next;
  char *start;
  size_t size;
  char *copy;
  uint64_t hash;
};

typedef struct Range Range;
struct Range {
  Range *next;
  char *start, *end;
  size_t part_size;
  long protection;
  bool is_saved[MOST_PARTS];
};

typedef struct {
  void *resume[5];
  Part stack;
  char *stack_limit;
  size_t page_size;
  Range *ranges;
  Part *written;
} Snapshot;

static Snapshot *snapshot;

static Part copy_of(char *start, size_t size, Part *next) {
  return (Part){next, start, size, memcpy(control_allocate(size), start, size),
                hash_bytes(start, size, 0)};
}

static bool save_part(Range *range, size_t index) {
  char *start = range->start + index * range->part_size;
  if (range->is_saved[index])
    return false;
  size_t left = range->end - start;
  Part *part = control_allocate(sizeof *part);
  *part = copy_of(start, left < range->part_size ? left : range->part_size, snapshot->written);
  snapshot->written = part;
  KERNEL(mprotect, start, part->size, range->protection);
  return range->is_saved[index] = true;
}

bool snapshot_allow_write(const char *address) {
  for (Range *range = snapshot ? snapshot->ranges : NULL; range; range = range->next)
    if (range->start <= address && address < range->end)
      return save_part(range, (address - range->start) / range->part_size);
  return false;
}

bool snapshot_allow_all_writes(void) {
  bool has_changed = false;
  for (Range *range = snapshot ? snapshot->ranges : NULL; range; range = range->next)
    for (size_t index = 0; range->start + index * range->part_size < range->end; index++)
      has_changed |= save_part(range, index);
  return has_changed;
}

// A line of /proc/self/maps begins "start-end permissions".
static void add_mapping(char *line, char *stack_pointer) {
  char *start = (char *)strtoul(line, &line, 16), *end = (char *)strtoul(line + 1, &line, 16);
  if (line[2] != 'w' || line[4] != 'p')
    return;
  if (start <= stack_pointer && stack_pointer < end) {
    snapshot->stack = copy_of(stack_pointer, end - stack_pointer, NULL);
    return;
  }
  end = heap_freeze(start, end);
  size_t pages = ((end - start) / snapshot->page_size + MOST_PARTS - 1) / MOST_PARTS;
  Range *range = control_allocate(sizeof *range);
  *range = (Range){snapshot->ranges, start, end, pages * snapshot->page_size,
                   .protection = PROT_READ | PROT_WRITE | (line[3] == 'x' ? PROT_EXEC : 0)};
  snapshot->ranges = range;
}

static void find_ranges(char *stack_pointer) {
  char *maps = control_allocate(MAPS_SIZE), *end = maps;
  long file = KERNEL(openat, AT_FDCWD, "/proc/self/maps", O_RDONLY);
  for (long got; (got = KERNEL(read, file, end, maps + MAPS_SIZE - 1 - end)) > 0;)
    end += got;
  KERNEL(close, file);
  for (char *line = maps; line < end; line = strchr(line, '\n') + 1)
    add_mapping(line, stack_pointer);
}

static char *page_below(const char *address) {
  return (char *)((uintptr_t)address & -snapshot->page_size);
}

static void wipe_unused_stack(void) {
  char *wiped = page_below(snapshot->stack.start - WIPED_STACK);
  memset(wiped, 0, snapshot->stack.start - wiped);
  if (!link_settings()->keeps_deep_stack)
    KERNEL(madvise, snapshot->stack_limit, wiped - snapshot->stack_limit, MADV_DONTNEED);
}

static void save(void *stack_pointer) {
  descriptors_freeze();
  mappings_freeze();
  find_ranges(stack_pointer);
  struct rlimit limit = {0};
  KERNEL(prlimit64, 0, RLIMIT_STACK, NULL, &limit);
  snapshot->stack_limit =
      page_below(snapshot->stack.start + snapshot->stack.size -
                 (limit.rlim_cur < DEEPEST_STACK ? limit.rlim_cur : DEEPEST_STACK));
  for (Range *range = snapshot->ranges; range; range = range->next)
    KERNEL(mprotect, range->start, range->end - range->start, range->protection & ~PROT_WRITE);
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
  heap_wipe();
  for (const Part *part = snapshot->written; part; part = part->next)
    memcpy(part->start, part->copy, part->size);
  memcpy(snapshot->stack.start, snapshot->stack.copy, snapshot->stack.size);
  wipe_unused_stack();
  processor_reset_floating_point();
  __builtin_longjmp(snapshot->resume, 1);
}

// A part that is as it was adds nothing, so it does not matter which parts have been saved so far.
uint64_t snapshot_hash_state(const char *stack_pointer, uint64_t seed) {
  const char *stack_end = snapshot->stack.start + snapshot->stack.size;
  // A program that runs on a stack of its own keeps that in memory which is hashed below.
  if (stack_pointer < snapshot->stack_limit || stack_pointer > stack_end)
    stack_pointer = snapshot->stack.start - WIPED_STACK;
  uint64_t hash = hash_bytes(stack_pointer, stack_end - stack_pointer, seed);
  for (const Part *part = snapshot->written; part; part = part->next)
    hash += (hash_bytes(part->start, part->size, 0) - part->hash) * ((uintptr_t)part->start | 1);
  return mappings_hash(heap_hash(hash));
}
