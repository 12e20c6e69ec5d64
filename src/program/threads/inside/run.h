// run.h: the state of the current run. Threads are fibers, so only one of them ever touches it.
#pragma once

#include "program/memory/shadow.h"
#include "program/runtime/site.h"
#include "program/threads/graph/search.h"
#include "program/threads/inside/thread.h"

typedef struct {
  Thread *current;
  Value result;    // Of the operation that it goes on from.
  char *stack_top; // The scheduler's.
  bool is_solo;    // No second thread has started yet, so operations act straight on memory.
  bool is_probing; // See spin.h.
  int executed;    // How many of the graph's events.
  int thread_count;
  Thread *by_age[MOST_THREADS];
  bool is_in_loop[1 << 12]; // By the hash of a caller. This and the next outlast the run.
  // States that a loop has come back to, with the lowest bit set if all of memory came back too.
  uint64_t vetted_states[1 << 14];
  Briefing briefing;
  Search search;
  Thread threads[MOST_THREADS]; // By id.
  Shadow shadow;
} Run;

extern __attribute__((visibility("hidden"))) Run *run;

#define GRAPH (&run->search.graph)
#define CALLER __builtin_return_address(0)

#define EACH_THREAD(thread) \
  for (Thread **at = run->by_age, *thread; \
       at < run->by_age + run->thread_count && ((thread) = *at); at++)

// It may be called more than once, since the loader allocates before any constructor runs.
void run_open(void);

// Takes the snapshot. It returns at the start of every run.
void run_leave_solo(void);
// Runs the program again, along the graph as it is now.
_Noreturn void run_restart(void);

static inline bool run_has_executed(const Event *event) {
  return event->thread == NO_THREAD || event->index < run->threads[event->thread].done;
}

// A trail to where a call was made: just its return address, or its whole stack if a story is told.
const void *run_keep_origin(const void *caller);
static inline const void *run_origin(const void *caller) {
  return run->briefing.follows_script ? run_keep_origin(caller) : caller;
}
Site run_site_of(const void *origin);
