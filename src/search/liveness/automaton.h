// automaton.h: a transition-based generalised Büchi automaton for one case, built as it is used.
// The construction is that of Couvreur, "On-the-Fly Verification of Linear Temporal Logic" (FM
// 1999), applied to one letter at a time. Acceptance is given as marks, together with the case's
// pairs.
#pragma once

#include "search/liveness/alphabet.h"

typedef struct {
  uint32_t target;
  const uint64_t *marks;
} Move;

typedef struct {
  const Move *items; // NULL until they are built.
  uint32_t count;
} Moves;

typedef struct {
  const uint64_t *obligations;
  Moves *moves;   // By letter.
  bool may_recur; // If not, it is on no accepting loop.
} AutomatonState;

typedef struct Obligation Obligation;

// State 0 is the initial one. The marks of the case's pairs come first, and start a letter's row.
typedef struct {
  Effort *effort;
  Alphabet alphabet;
  EFFORT_LIST(AutomatonState) states;
  size_t pair_count;
  size_t mark_count;
  EFFORT_LIST(Obligation *) obligations;
  Interner *known;
  uint64_t expansions;
} Automaton;

Automaton automaton_new(Effort *effort, const Graph *graph, const Case *wanted);

// May add states.
Moves automaton_expand(Automaton *automaton, uint32_t state, uint32_t letter);

// Writes the marks of the case's pairs for a letter, and clears the other marks.
void automaton_letter_marks(const Automaton *automaton, uint32_t letter, uint64_t *marks);
