// axioms.h: the memory models as their papers state them, on whole relations.
#pragma once

#include "litmus.h"

enum { MOST_EVENTS = 64, INITIAL = -1 };

typedef enum { RC11, TSO, SC } Model;

typedef struct {
  int thread, at; // Its instruction.
  Code code;
  int place, order, value;
  bool reads, writes; // Atomically. An update is a read and then a write.
  int source;         // The event that a read reads, or INITIAL.
  int rank;           // Of a write, from 1, in the order of its place.
} Node;

// Each thread's events are in program order.
typedef struct {
  int count;
  Node nodes[MOST_EVENTS];
} Execution;

bool axioms_allow(const Execution *execution, Model model);
bool axioms_find_race(const Execution *execution, Model model);
