// workers.h: explores a tree of choices with one thread for each worker, and watches the limits.
#pragma once

#include "program/explore/exploration.h"
#include "program/explore/frontier.h"

// One worker's. The watching thread reads them while they change, as hints.
typedef struct {
  _Atomic uint64_t executions;
  _Atomic uint64_t blocked;   // Runs that could go on only in ways that other runs cover.
  _Atomic double done_weight; // See `trail_weight`.
  _Atomic double added_weight;
} Counts;

#define COUNTS_READ(counter) atomic_load_explicit(&(counter), memory_order_relaxed)
#define COUNTS_ADD(counter, amount) \
  atomic_store_explicit(&(counter), COUNTS_READ(counter) + (amount), memory_order_relaxed)

// Each worker opens an explorer of its own, on its own thread.
typedef struct {
  const void *context;
  void *(*open)(const void *context, Exploration *exploration, const Words *lessons);
  // Takes over the path, and explores it unless the search stops. It feeds a hungry frontier.
  void (*explore)(void *explorer, Path path, Frontier *frontier, Counts *counts);
  void (*close)(void *explorer);
} Engine;

// Starts again whenever a lesson is learnt. Leaves the counts and the outputs in the result.
void workers_explore(Exploration *exploration, const Engine *engine);
