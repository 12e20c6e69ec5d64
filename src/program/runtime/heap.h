// heap.h: the memory behind the program's `malloc`. It lies at fixed addresses, in zones that only
// grow at their ends. So addresses repeat from run to run, and a rewind clears just what was used.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Free on x86-64, and on AArch64 even with 39-bit addresses.
#define HEAP_START ((char *)(64UL << 30))
#define HEAP_SIZE (192UL << 30)

typedef struct Zone Zone;
struct Zone {
  Zone *next;
  char *start, *limit;
  char *frozen; // What lies below belongs to the snapshot.
  char *end;
  char *mapped;
};

// A zone lasts as long as the process.
Zone *heap_add_zone(char *start, size_t size);
// Returns zeroed memory, or NULL.
char *heap_take(Zone *zone, size_t size);

// For the snapshot: given a mapping, returns the end of the part that the snapshot has to keep.
char *heap_freeze(char *start, char *end);
// These two concern what was taken since the snapshot.
void heap_wipe(void);
uint64_t heap_hash(uint64_t seed);
