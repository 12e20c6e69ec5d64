// workers.h: explores a tree of choices with one thread for each worker, and watches the limits.
#pragma once

#include "program/explore/exploration.h"
#include "program/explore/trail.h"

typedef enum {
  RUN_COMPLETE,
  RUN_BLOCKED,   // It could go on only in ways that other runs cover.
  RUN_CUT_SHORT, // The search is stopping.
} RunEnd;

// Each worker opens an explorer of its own, on its own thread.
typedef struct {
  const void *context;
  void *(*open)(const void *context, Exploration *exploration, const Words *lessons);
  RunEnd (*run)(void *explorer, Trail *trail);
  void (*close)(void *explorer);
} Engine;

// Starts again whenever a lesson is learnt. Leaves the counts and the outputs in the result.
void workers_explore(Exploration *exploration, const Engine *engine);
