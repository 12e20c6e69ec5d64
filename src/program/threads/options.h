// options.h: what the user may choose about a check of threads.
#pragma once

#include <stdbool.h>

enum { MOST_THREADS = 127 };

typedef enum { MODEL_RC11, MODEL_TSO, MODEL_SC } MemoryModel;

typedef struct {
  MemoryModel memory_model;
  int processors;
  int surprises;   // Of each kind, for each thread.
  int preemptions; // -1 for no bound.
  int random_runs; // 0 for a systematic search.
  int seed;
  int poll_turns;
  bool volatile_is_atomic;
  bool reports_leaks;
} ThreadOptions;
