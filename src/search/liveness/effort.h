// effort.h: one thread's share of a liveness search. It owns all the memory taken through it, so
// the work can be abandoned anywhere: every function here that takes memory or polls may not
// return.
#pragma once

#include "base/interner.h"
#include "search/liveness/liveness.h"

#include <setjmp.h>

// Shared by all the efforts of a search. Its atomics order nothing else.
typedef struct {
  const LivenessLimits *limits;
  _Atomic uint64_t bytes;
  atomic_int last_rank; // Efforts of a higher rank are no longer needed.
} Allowance;

typedef struct EffortBlock EffortBlock;
typedef struct {
  Allowance *allowance;
  int rank;
  Arena arena;
  Arena scratch;
  VECTOR(Interner *) interners;
  EffortBlock *blocks;
  size_t block_bytes;
  size_t charged_bytes;
  LivenessOutcome outcome;
  jmp_buf escape;
} Effort;

typedef LivenessOutcome EffortWork(Effort *effort, void *context);

// Returns what `work` returns, or the reason why it was abandoned.
LivenessOutcome effort_run(Allowance *allowance, int rank, EffortWork *work, void *context);
_Noreturn void effort_abandon(Effort *effort, LivenessOutcome outcome);

// Also charges for what the arenas and interners have grown by.
void effort_poll(Effort *effort);

void *effort_zeroed(Effort *effort, size_t size);
void *effort_resize(Effort *effort, void *bytes, size_t size);
void effort_release(Effort *effort, void *bytes);
Interner *effort_interner(Effort *effort);

static inline Digest effort_key(uint64_t word) {
  return (Digest){hash_mix(0, word), word};
}

// Like a vector, but owned by an effort and not limited to the range of an int.
#define EFFORT_LIST(Type) \
  struct { \
    Type *items; \
    size_t count; \
    size_t capacity; \
  }

#define EFFORT_RESERVE(effort, list, wanted) \
  ((wanted) > (list)->capacity \
       ? (void)((list)->capacity = (wanted) + (wanted) / 2 + 16, \
                (list)->items = effort_resize( \
                    effort, (list)->items, (list)->capacity * sizeof(__typeof__(*(list)->items)))) \
       : (void)0)

#define EFFORT_PUSH(effort, list, ...) \
  (EFFORT_RESERVE(effort, list, (list)->count + 1), (list)->items[(list)->count] = (__VA_ARGS__), \
   (void)(list)->count++)
