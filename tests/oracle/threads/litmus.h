// litmus.h: small random programs with threads, which both everyway and the axioms can run.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { LITMUS_THREADS = 4, LITMUS_LENGTH = 8, LITMUS_VARIABLES = 3, LITMUS_MUTEXES = 2 };

typedef enum {
  LOAD,
  STORE,
  ADD,
  EXCHANGE,
  SWAP_IF_ZERO,
  FENCE,
  AWAIT,       // Spins until the variable is not 0.
  SKIP_IF_SET, // Skips the next instruction if the last value read is not 0.
  LOCK,
  TRY_LOCK, // If it fails, the thread skips to after the matching UNLOCK.
  UNLOCK,
  PLAIN_READ,
  PLAIN_WRITE,
} Code;

typedef struct {
  Code code;
  int place; // A variable, or for a lock LITMUS_VARIABLES plus the mutex.
  int order;
  int value; // No two writes leave the same value.
} Instruction;

typedef struct {
  int threads;
  int lengths[LITMUS_THREADS];
  Instruction code[LITMUS_THREADS][LITMUS_LENGTH];
  bool has_plain;
} Litmus;

Litmus litmus_from_seed(uint32_t seed);

// Where a thread goes after the instruction at `at`, which has left `last` as the last value read.
int litmus_next(const Litmus *litmus, int thread, int at, int last);

static inline int litmus_failure_order(int order) {
  return order == __ATOMIC_RELEASE   ? __ATOMIC_RELAXED
         : order == __ATOMIC_ACQ_REL ? __ATOMIC_ACQUIRE
                                     : order;
}
