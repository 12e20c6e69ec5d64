// site.h: where in the program something happens, as addresses inside its calls.
#pragma once

#include "program/runtime/wire.h"

typedef struct {
  int count;
  uintptr_t frames[WIRE_SITE_DEPTH]; // Innermost first, without the runtime's own.
} Site;

static inline uint64_t site_hash(const Site *site, uint64_t seed) {
  return hash_bytes(site->frames, site->count * sizeof *site->frames, seed);
}

void site_start(void);

// Walks the whole stack, which takes microseconds.
void site_of_stack(Site *site);

// Just the caller, or the whole stack if the checker has asked for stacks.
void site_of_call(Site *site, const void *return_address);

// Hashes the state of the program at its call into the runtime: memory, stack and registers.
uint64_t site_hash_state(void);

// For a fault handler: if the fault came from walking a damaged stack, ends that walk.
void site_abandon_walk(void);
