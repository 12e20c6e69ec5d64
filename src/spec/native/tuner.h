// tuner.h: watches where a search spends its time, and has those tasks compiled. A short search
// ends before anything is, and no search ever waits for the compiler.
#pragma once

#include "spec/model/explorer.h"
#include "spec/native/compiler.h"

typedef struct {
  const Explorer *explorer;
  Compiler compiler;
  bool is_open;
  int *samples; // By task, since the last compilation began.
  int sample_count;
  int64_t start_time, next_time;
} Tuner;

// A zeroed tuner needs only its explorer. Any one thread may call these while that one works.

// Returns the microseconds after which to call it again.
int64_t tuner_tick(Tuner *tuner);

// Compiles everything, and waits. Returns false if that fails.
bool tuner_compile_all(Tuner *tuner);

void tuner_close(Tuner *tuner);
