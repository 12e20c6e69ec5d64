// scout.h: a depth-first search beside the breadth-first one, with states of its own. It finds what
// lies too deep in a space that widens fast, such as the solution of a puzzle. It proves nothing.
#pragma once

#include "search/worker.h"

typedef struct {
  Worker worker;           // Its `found` is the stack.
  VECTOR(uint32_t) levels; // Of each range on it.
  Store store;
  uint64_t expanded;
} Scout;

// Goes on from where it stopped, until it has expanded so many states in all. It begins zeroed.
void scout_advance(Scout *scout, Search *search, Explorer *explorer, uint64_t total);
void scout_close(Scout *scout);
