// brute_force.h: every execution of a program: any thread may go next, read any write and write
// anywhere, so long as the axioms agree.
#pragma once

#include "axioms.h"

#include <glib.h>

typedef struct {
  int executions;
  GHashTable *outputs;
  bool can_hang, can_race;
} Behaviours;

// Returns false if there are too many. Either way the caller frees the table.
bool brute_force(const Litmus *litmus, Model model, Behaviours *behaviours);
