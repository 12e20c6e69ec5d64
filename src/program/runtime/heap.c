#include "program/runtime/heap.h"

#include "base/hash.h"
#include "program/runtime/control.h"
#include "program/runtime/processor.h"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { GROWTH = 2 << 20, WIPED_SIZE = 8 << 20 }; // Past the second, pages are dropped, not cleared.

static Zone **zones;

Zone *heap_add_zone(char *start, size_t size) {
  if (!zones)
    zones = control_allocate(sizeof(Zone *));
  Zone *zone = control_allocate(sizeof *zone);
  *zone = (Zone){*zones, start, start + size, start, start, start};
  return *zones = zone;
}

// Whether this is needed depends on earlier runs, so it is done on the control stack.
static void map_up_to_end(void *context) {
  Zone *zone = context;
  size_t size = (zone->end - zone->mapped + GROWTH - 1) & -(size_t)GROWTH;
  if (zone->end > zone->mapped &&
      KERNEL(mmap, zone->mapped, size, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1) == (long)zone->mapped)
    zone->mapped += size;
}

char *heap_take(Zone *zone, size_t size) {
  char *start = zone->end;
  if (size > (size_t)(zone->limit - start))
    return NULL;
  zone->end += size;
  if (((uintptr_t)(start - 1) ^ (uintptr_t)zone->end) >= GROWTH)
    control_call(map_up_to_end, zone);
  if (zone->end <= zone->mapped)
    return start;
  zone->end = start;
  return NULL;
}

char *heap_freeze(char *start, char *end) {
  for (Zone *zone = *zones; zone; zone = zone->next)
    if (zone->start <= start && start < zone->limit) {
      uintptr_t page = getpagesize();
      return zone->frozen = zone->end = (char *)(((uintptr_t)zone->end + page - 1) & -page);
    }
  return end;
}

void heap_wipe(void) {
  for (Zone *zone = *zones; zone; zone = zone->next) {
    if (zone->end == zone->frozen)
      continue;
    char *dropped = (char *)((uintptr_t)(zone->frozen + WIPED_SIZE) & -(uintptr_t)GROWTH);
    memset(zone->frozen, 0, (zone->end < dropped ? zone->end : dropped) - zone->frozen);
    if (zone->end > dropped)
      KERNEL(madvise, dropped, zone->end - dropped, MADV_DONTNEED);
    zone->end = zone->frozen;
  }
}

uint64_t heap_hash(uint64_t seed) {
  for (Zone *zone = *zones; zone; zone = zone->next)
    seed = hash_bytes(zone->frozen, zone->end - zone->frozen, seed);
  return seed;
}
