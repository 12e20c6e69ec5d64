// placement.h: keeps a worker and its processes on one processor while they talk a lot.
//
// Handing over to a process on the same processor costs a fraction of waking another processor. So
// only processes that compute for long are spread out, to run side by side.
#pragma once

#include "program/explore/exploration.h"

// A zeroed one, with its exploration, is spread out.
typedef struct {
  Exploration *exploration;
  bool is_gathered;
  int processor;
  int exchanges;
  int64_t window_start;
} Placement;

// Counts one exchange with a process. Returns true if the calling thread has moved, and then its
// processes should follow it.
bool placement_adapt(Placement *placement);
void placement_follow(const Placement *placement, pid_t process);

// Spreads the calling thread out again.
void placement_release(Placement *placement);
