// exploration.h: what the workers of one check of a program share. Any thread may call these.
#pragma once

#include "program/build/program.h"
#include "program/explore/input.h"
#include "program/explore/outputs.h"
#include "program/explore/witness.h"

#include <sched.h>

typedef struct {
  int workers;
  bool keep_going;
  Words ignore;
  double max_seconds;    // 0 for no limit.
  uint64_t max_memory;   // Ours and the program's together.
  uint64_t cache_memory; // For the history trees of each worker.
  double stall_seconds;
  int max_steps; // In one run.
} ExploreOptions;

typedef struct {
  const ExploreOptions *options;
  const Program *program;
  int64_t start_time;
  atomic_bool is_stopped;
  Input input;

  GMutex lock; // Guards the rest.
  Result *result;
  Outputs outputs;
  GHashTable *reported;
  Witness witness; // Of the result's first finding.
  Words lessons;
  const char *caveat; // Why even a search that ends is incomplete.
  bool must_end;      // It was stopped for good, and not only to start again.
  GHashTable *processes;
  cpu_set_t processors, free_processors;
} Exploration;

void exploration_init(Exploration *exploration, const ExploreOptions *options, Result *result);
void exploration_free(Exploration *exploration);

double exploration_seconds(const Exploration *exploration);

static inline bool exploration_is_stopped(const Exploration *exploration) {
  return atomic_load_explicit(&exploration->is_stopped, memory_order_relaxed);
}
void exploration_stop(Exploration *exploration);

// Each of these stops the search.
void exploration_cut_short(Exploration *exploration, const char *format, ...) PRINTS(2);
void exploration_fail(Exploration *exploration, const char *format, ...) PRINTS(2);
// Call it with the lock held. What is not a limit is an error.
void exploration_end_at(Exploration *exploration, bool is_limit, const char *message, Place place);
// The search must start again, allowing for this.
void exploration_learn(Exploration *exploration, const char *lesson);

void exploration_assume(Exploration *exploration, const char *assumption);

// Whether a search could go on after a finding that is not a leak.
bool exploration_may_pass_findings(const Exploration *exploration);

// Call it with the lock held. It takes over the finding, and drops it if it is ignored, or if one
// of its kind was reported at these places before.
void exploration_report(Exploration *exploration, Finding finding, const Places *places,
                        const Witness *witness);
