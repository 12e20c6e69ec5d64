// witness.h: all that is needed to make one run of a program happen again.
#pragma once

#include "base/words.h"

// At this step of this actor, take the option with this position and value. Their meaning is the
// engine's, and is part of the format of saved traces.
typedef struct {
  int actor;
  int step;
  int position;
  int value;
} Choice;

typedef struct {
  VECTOR(Choice) choices; // In the order in which they were made.
  Words lessons;          // What the engine had learnt about the program, and had to allow for.
} Witness;

static inline void witness_free(Witness *witness) {
  VECTOR_FREE(&witness->choices);
  VECTOR_FREE(&witness->lessons);
}
