// tuner.h: watches where a search spends its time, and has that compiled. A short search
// ends before anything is, and no search ever waits for the compiler.
#pragma once

#include "spec/native/compiler.h"

// The pieces of work that one of the search's threads spends its time in.
typedef struct {
  const Code *code;
  int count;
  const atomic_int *running; // The piece that is being evaluated, or -1.
  void (*emit)(Emitter *, const void *subject, int piece);
  const void *subject;
} Workload;

typedef struct {
  Workload load;
  Compiler compiler;
  bool is_open;
  int *samples; // By piece, since the last compilation began.
  int sample_count;
  int64_t start_time, next_time;
} Tuner;

// A zeroed tuner needs only its load. Any one thread may call these while the others work.

// Returns the microseconds after which to call it again.
int64_t tuner_tick(Tuner *tuner);

// Compiles everything, and waits. Returns false if that fails.
bool tuner_compile_all(Tuner *tuner, const atomic_bool *is_stopped);

void tuner_close(Tuner *tuner);
