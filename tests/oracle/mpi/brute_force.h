// brute_force.h: every state that a script can reach, with every interleaving and no reduction.
#pragma once

#include "script.h"

#include <glib.h>
#include <stdbool.h>

typedef enum { EITHER, ALWAYS, NEVER } Leave;

typedef struct {
  Leave buffering;
  Leave early_exit;
} Policy;

typedef struct {
  int matchings;         // The states in which nothing more can happen.
  GHashTable *outputs;   // Of those in which all ranks have finished.
  GHashTable *deadlocks; // The outputs of the other states in which nothing has to happen.
  bool loses_a_message;
} Behaviours;

// Returns false if there are too many states. Free the behaviours either way.
bool brute_force(const Script *script, Policy policy, Behaviours *behaviours);
void brute_force_free(Behaviours *behaviours);
