// search.h: the searches of a model, and what their workers share.
#pragma once

#include "search/store.h"

#include <glib.h>

typedef struct {
  State state, key;
  uint32_t label; // Of the step to it, or ANY_LABEL.
  bool is_outside;
} Visit;
#define ANY_LABEL UINT32_MAX

typedef struct {
  Fault *fault;
  uint32_t run;
  VECTOR(Visit) path; // Empty if finding the initial states failed.
  int loop_start;     // The last visit is this one again, or -1 if the run just ends.
} Counterexample;

typedef struct {
  uint64_t generated, distinct;
} Coverage;

// A zeroed one with its first five fields set is ready.
typedef struct {
  Model *model;
  int workers;
  bool keeps_going;
  uint64_t most_bytes;
  atomic_bool *is_stopped; // Anybody may set it.

  _Atomic uint64_t generated, distinct, expanded, depth, runs;
  atomic_bool is_in_liveness;
  bool is_complete;

  GMutex lock; // Guards the rest.
  Arena arena;
  VECTOR(Counterexample) counterexamples;
  Coverage *coverage; // By action.
  const char *limit;  // What stopped it, if that was a limit of its own.
} Search;

// Each of these runs one worker on the calling thread, with the given explorer.

// breadth.c: visits every state, nearest first.
void search_breadth_first(Search *search, Explorer *explorer);

// walk.c: makes so many random runs of at most so many states.
void search_at_random(Search *search, Explorer *explorer, int runs, int depth, uint64_t seed);

// All that is needed to make a run happen again.
typedef struct {
  uint32_t run;
  VECTOR(int) choices; // The place of each state among the successors of the one before.
  int loop_start;
} Script;

void search_along(Search *search, Explorer *explorer, const Script *script);

// Finds the choices of a counterexample, and corrects its states to the ones that they really give.
// Returns false if the model does not repeat it.
bool search_confirm(Search *search, Explorer *explorer, Counterexample *counterexample,
                    int *choices);

static inline Visit visit_of(const Batch *batch, const Successor *successor) {
  return (Visit){batch_state(batch, successor), batch_key(batch, successor), successor->label,
                 successor->is_outside};
}

static inline Visit visit_stored(const Store *store, uint32_t id, uint32_t label) {
  return (Visit){store_state(store, id), store_key(store, id), label, false};
}

// search.c
Visit visit_copy(Arena *arena, Visit visit);
void search_free(Search *search);
void search_stop_at_limit(Search *search, const char *limit);
// Returns false if the fault is old news. If not, the caller goes on to search_report.
bool search_claim(Search *search, Fault *fault);
// Copies the path, and stops the search unless it is to keep going.
void search_report(Search *search, Counterexample counterexample);
void search_add_coverage(Search *search, const Coverage *coverage);

// cycles.c: reports the goals that some run in the graph of the store's states satisfies.
void search_cycles(Search *search, const Store *store, Graph graph, uint32_t run, int workers);

static inline bool search_is_stopped(const Search *search) {
  return atomic_load_explicit(search->is_stopped, memory_order_relaxed);
}

#define SEARCH_OUT_OF_MEMORY "there is no memory for more states"
