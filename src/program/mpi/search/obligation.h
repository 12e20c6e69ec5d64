// obligation.h: what must still happen in a cut that has stopped advancing.
//
// A wildcard with a message waiting must be matched, and a choice with an option must be made. In
// this run they went one particular way, and the cut has to follow that.
#pragma once

#include "program/mpi/search/cut.h"

typedef enum {
  OBLIGATION_NONE,    // Nothing has to happen: the ranks have finished, or are stuck.
  OBLIGATION_GOAL,    // The cut must reach `goal`.
  OBLIGATION_EITHER,  // It must reach `goal` or `other_goal`.
  OBLIGATION_UNKNOWN, // Something must happen that this run does not contain.
} ObligationKind;

typedef struct {
  ObligationKind kind;
  Moment goal;
  Moment other_goal;
} Obligation;

Obligation obligation_find(Cut *cut);
