// shadow.h: a list of marks for each eight bytes of the program's memory, which lasts for one run.
#pragma once

#include "program/runtime/pool.h"

#include <stdbool.h>
#include <stdint.h>

enum { SHADOW_GRANULE = 8, SHADOW_PAGE_CELLS = 512, SHADOW_BUCKETS = 1 << 16 };

typedef enum { MARK_READ, MARK_WRITE, MARK_ATOMIC } MarkKind;

typedef struct Mark Mark;
struct Mark {
  Mark *next;
  const void *subject; // The place of the access, or what the atomic is known by.
  int epoch;           // How many events its thread had made.
  uint8_t thread, kind;
  uint8_t bytes; // One bit for each.
};

typedef struct ShadowPage ShadowPage;
struct ShadowPage {
  ShadowPage *next;
  uintptr_t number;
  Mark *cells[SHADOW_PAGE_CELLS];
};

typedef struct ShadowChange ShadowChange;

typedef struct {
  Pool pool, frozen_pool;
  ShadowChange *changes;
  ShadowPage *buckets[SHADOW_BUCKETS];
} Shadow;

void shadow_start(Shadow *shadow);

static inline uintptr_t shadow_page_number(uintptr_t address) {
  return address / (SHADOW_GRANULE * (uintptr_t)SHADOW_PAGE_CELLS);
}

// The high bits count too, since stacks and heaps lie at round distances.
static inline ShadowPage **shadow_bucket(Shadow *shadow, uintptr_t number) {
  return &shadow->buckets[(number + (number >> 12) * 41) % SHADOW_BUCKETS];
}

// Returns NULL if nothing near the address was ever marked.
static inline Mark **shadow_find(Shadow *shadow, uintptr_t address) {
  ShadowPage *page = *shadow_bucket(shadow, shadow_page_number(address));
  while (page && page->number != shadow_page_number(address))
    page = page->next;
  return page ? &page->cells[address / SHADOW_GRANULE % SHADOW_PAGE_CELLS] : NULL;
}

// Puts a copy of the mark at the front of the address's list.
void shadow_add(Shadow *shadow, uintptr_t address, Mark mark);

// What has been taken from the pool so far lasts through every reset. There must be no marks yet.
void shadow_freeze(Shadow *shadow);
void shadow_reset(Shadow *shadow);
