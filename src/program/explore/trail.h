// trail.h: one worker's path through the tree of choices, walked depth first.
//
// A choice has the options that exist when it is made. Some choices could instead wait for an
// option that turns up later, such as a sender that has not sent yet. That extra branch is taken
// only if a run below the choice's first option shows that such an option can turn up.
#pragma once

#include "program/explore/path.h"

typedef struct Frontier Frontier;

typedef struct {
  Frontier *frontier;
  Path path;
  int depth;         // How far down the current run is.
  int shared_levels; // These have no branches left for this worker.
  bool has_diverged; // A choice did not have the options that it had before.
  double added_weight;
} Trail;

// Takes over the path.
void trail_begin(Trail *trail, Path path);

// Returns the option to take at level `depth`, or `options` to wait for a later one.
int trail_choose(Trail *trail, int options);

// Whether `trail_allow_waiting` would change anything.
static inline bool trail_could_allow_waiting(const Trail *trail, int level) {
  return !trail->path.items[level].taken && !trail->path.items[level].may_wait;
}
void trail_allow_waiting(Trail *trail, int level);

// The share of the tree that the current run stands for, if all branches are equally large
// (Knuth, "Estimating the efficiency of backtrack programs", 1975). The whole tree weighs 1 plus
// the `added_weight` of all trails.
double trail_weight(const Trail *trail);

// Moves to the next run. Returns false when this piece of work is done.
bool trail_advance(Trail *trail);

// Gives the highest branches that are left to the frontier.
void trail_share(Trail *trail);
