// moves.h: the rules of CSP#: what a term can do in the state that the cells hold (Sun, Liu, Dong
// and Chen, "Integrating specification and programs for system modeling and verification", 2009).
#pragma once

#include "spec/csp/parties.h"
#include "spec/csp/term.h"

typedef enum {
  MOVE_PLAIN = 1, // It has no program and is on no channel, so it may be shared.
  MOVE_SENDS = 2, // On a rendezvous, and has not yet met its receiver.
  MOVE_ATOMIC = 4,
} MoveFlag;

typedef struct {
  Value event;  // Interned, or one of the EVENT_ constants.
  Value shown;  // What it was before it was hidden.
  Value next;   // Settled.
  Value writes; // A tuple of cells and their new values in turn, or VALUE_NONE.
  unsigned flags;
  uint64_t leaves; // A bit for each leaf that takes part, by its cell modulo 64.
  const Tree *place;
  const char *why;  // Of a hidden step that is no event: the operator that it is for.
  uint64_t parties; // A bit for each that takes part, if they are told apart.
  Value program;    // That a sender runs once it has a receiver.
} Move;

// What a leaf could do only together with others, or would keep others from doing.
typedef enum { NEEDS_PARTNER = 1, NEEDS_ALL_TO_END = 2 } Need;

typedef struct {
  Maker maker;
  Cells cells;
  const Value *state; // What the cells hold between moves.
  VECTOR(Move) moves;

  Value focus; // The cell of the only leaf to look into, or VALUE_NONE for all.
  unsigned needs;
  bool is_in_leaf;
  Parties *parties; // Or NULL.
  int first_leaf, party;
  bool passes_over_failures; // Those outside an `atomic`.
  Value event;               // Whose program is running.
  const Move *sender;        // While looking only for the moves that receive from it.
} Mover;

// Appends the term's moves.
void moves_add(Mover *mover, Value term);

// Replaces the moves with those that a whole system can make.
void moves_of_system(Mover *mover, Value term);

// Puts back what a failed program has written.
void moves_undo(Mover *mover);

Value moves_join_writes(Value first, Value second);

// A move that no process inside has made is the current party's.
static inline void moves_credit(const Mover *mover, Move *move) {
  if (mover->parties && !move->parties)
    move->parties = 1ULL << mover->party;
}

// groups.c: for TERM_INTERLEAVE and those after it.
void moves_add_of_group(Mover *mover, Value term);
// channels.c
void moves_add_send(Mover *mover, Value term);
void moves_add_receive(Mover *mover, Value term);

// Ends the writing of cells, and returns what was written.
Value moves_take_writes(Mover *mover);
