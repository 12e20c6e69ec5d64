// path.h: a way down the tree of choices. It is also a piece of work that any worker can take up:
// the branches of its last level from `taken` on.
#pragma once

#include "base/vector.h"

#include <stdbool.h>

typedef struct {
  int options;
  int taken;     // Equal to `options` on a branch that waits.
  bool may_wait; // A branch that waits for a later option is known to be needed.
  int notes[3];  // The engine's own.
} Level;

typedef VECTOR(Level) Path;
