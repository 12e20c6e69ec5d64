// host.h: what the native operators may know of the check that runs them.
#pragma once

#include "spec/value/value.h"

#include <glib.h>

// Shared by the threads of a check.
typedef struct {
  const char *folder; // Of the specification.
  bool allows_io;     // Whether it may run commands and write files.
  bool is_simulation, checks_deadlock;
  int workers, depth, runs;
  uint64_t seed;
  int64_t start_time;
  // As far as the search has come.
  _Atomic uint64_t generated, distinct, queued, diameter, traces;
  // Shows a line that the specification prints. Any thread may call it.
  void (*print)(void *context, const char *line);
  void *print_context;

  GMutex lock;           // Guards the registers.
  GHashTable *registers; // From interned key to interned value, for TLCSet and TLCGet.
  atomic_bool wants_exit;
} Host;

// One thread's view of it.
typedef struct {
  Host *host;
  uint32_t level;     // Of the current state: 1 for an initial one, and 0 before those.
  const char *action; // The name of the action that is being taken, or NULL.
  uint64_t random;    // Seeded anew for each state, so that a step can be taken again.
} Guest;

extern _Thread_local Guest guest;
