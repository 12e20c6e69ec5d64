// worker.h: one worker of the breadth-first search. It expands states in batches, so that the
// store's memory can be fetched ahead of its use.
#pragma once

#include "search/search.h"

// States with ids in a row.
typedef struct {
  uint32_t first, count;
} Range;
typedef VECTOR(Range) Ranges;

// A state whose successors are in the batch, up to `end`.
typedef struct {
  uint32_t id;
  int end;
  Fault *fault;
} Origin;

typedef struct {
  alignas(64) Search *search;
  Explorer *explorer;
  StoreWriter writer;
  Edges *edges; // The graph's, by state. NULL if there is no liveness to check.
  uint32_t level;
  bool is_uncounted; // Its states are left out of the statistics.

  Batch batch;
  VECTOR(Origin) origins;
  VECTOR(uint64_t) hashes;
  VECTOR(Edge) new_edges;
  Arena edge_arena;
  Ranges found; // For the next level.
  uint64_t generated, distinct;
  Coverage *coverage;
} Worker;

void worker_open(Worker *worker, Search *search, Explorer *explorer, Store *store, Edges *edges);
void worker_close(Worker *worker);

void worker_find_initial(Worker *worker);
void worker_expand(Worker *worker, Range range);
