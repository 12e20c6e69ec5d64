// search.h: walks the tree of execution graphs depth first. Each event that is added is a level of
// the tree, whose options are the writes that it may read, or the places that it may write at and
// the reads that it may revisit. Only the current path is kept.
#pragma once

#include "program/explore/path.h"
#include "program/threads/graph/revisit.h"

typedef struct Decision Decision;

typedef struct {
  Graph graph;
  ThreadOptions options;
  Decision *top;
  Path guide; // The path that the first decisions must follow.
  Events reads;
  uint64_t random;
  double done_weight; // See `trail_weight`.
  int stamps;
  bool was_restricted; // The graph has lost events since the run began.
  bool is_stuck;       // The last option led to no consistent graph.
  bool has_diverged;
} Search;

void search_begin(Search *search);

// A search that only samples, or bounds its preemptions, varies the schedule and revisits nothing.
static inline bool search_is_partial(const Search *search) {
  return search->options.random_runs || search->options.preemptions >= 0;
}

// The age of the thread that has to go next, or -1 if the search does not mind.
int search_wanted_age(const Search *search);
// In a partial search, lets it choose among the threads of these ages. The first costs nothing.
void search_offer_threads(Search *search, const int *ages, int count, bool all_are_free);

// These add the events of an attempt, which lies in the graph's pool. They return false if the run
// cannot go on from where it is: it must then start again, after `search_recover`.
bool search_add_access(Search *search, Attempt *attempt, Pool before_attempt);
bool search_add_other(Search *search, Attempt *attempt, Pool before_attempt, Event *source);

// The read makes its thread spin for ever. If it is the last event, so would any stale equal one.
void search_skip_equal_reads(Search *search, const Event *read);

// These return false when the path has no more graphs.
bool search_recover(Search *search);
bool search_advance(Search *search);

// Gives away some of the highest options that are left. Returns false if there are none.
bool search_share(Search *search, Path *shared);
