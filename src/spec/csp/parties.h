// parties.h: the processes that fairness by process tells apart, shared by all threads. A process
// is known by its place in a `|||` or `||`, and by the process that has become that group.
#pragma once

#include <glib.h>
#include <stdint.h>

// The first ones are a network's leaves.
enum { PARTIES_MOST = 64 };

typedef struct {
  GMutex lock;
  int leaf_count, count;
  struct {
    int parent;
    uint32_t place;
  } members[PARTIES_MOST];
} Parties;

// Fails if there are too many.
int parties_member(Parties *parties, int parent, uint32_t place);
