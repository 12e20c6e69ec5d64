// network.h: a CSP# process as a Model, for one claim.
//
// The `|||`, `||` and hiding at its top never change, so they are a skeleton with a cell for each
// leaf, and a state is a flat vector of cells. What a leaf can do alone is remembered by its term
// and by the few cells that it was seen to touch.
#pragma once

#include "search/labels.h"
#include "spec/csp/moves.h"
#include "spec/model/codec.h"
#include "spec/model/memo.h"
#include "spec/session.h"

typedef enum {
  AIM_EVENTS, // Nothing is looked for, and labels are events.
  AIM_DEADLOCK,
  AIM_STANDSTILL, // A deadlock, or the end.
  AIM_AMBIGUITY,
  AIM_DIVERGENCE,
  AIM_STATE, // One that meets the condition, or fails it.
  AIM_BEST,  // The least or greatest measure among those that meet it.
  AIM_RUN,   // One that breaks the formula.
} Aim;

typedef struct {
  Fault fault;
  FailureKind kind;
  const char *message;
} Mishap;

// The call that a leaf begins in.
typedef struct {
  const char *title;
  int definition;
} Leaf;

typedef struct {
  Model model;
  Session *session;
  const Design *design;
  Aim aim;
  Fault found;
  Mishap mishap;
  GMutex lock; // Guards the mishap, and `best`.
  Arena arena;

  Value skeleton;
  VECTOR(Leaf) leaves;
  int first_leaf, started_cell, cell_count;
  Layout *layout;

  const Snippet *condition, *measure;
  bool wanted;      // The value of the condition to look for.
  bool seeks_least; // And not the greatest.
  bool measure_only_grows;
  atomic_bool has_best;
  _Atomic int64_t best;

  VECTOR(const Tree *) atoms;
  VECTOR(Value) atom_events; // By atom: its event, unless it is a condition.
  Parties parties;           // It has none unless fairness is by process.
  Labels labels;
  uint64_t *graph_labels;
} Network;

// A memo for what depends on the cells that it has been seen to touch.
typedef struct {
  Memo memo;
  VECTOR(uint32_t) cells;
  uint32_t bit_count; // Of the layout, when the mask was made.
} Recollection;

// One thread's means to explore it.
typedef struct {
  Network *network;
  bool owns_workspace, is_without_memos;
  atomic_int running; // 0 while it evaluates, and otherwise -1, for the tuner.
  Codec codec;
  uint32_t width, bit_count;
  uint64_t *source, *target, *packed, *key;
  int64_t memo_budget;

  Recollection *by_leaf; // Each gives the recollection for the leaf's term.
  VECTOR(Recollection *) by_term;
  Recollection *by_condition; // The measure's, the condition's, and then each atom's.
  Recollection hidden;        // Only for its mask, of the hvars.
  VECTOR(uint64_t) takers;    // The parties of each successor of the last state.
  Mover mover;
} Rover;

// network.c: refuses a process that cannot start. The caller sets the fields for its aim
// afterwards.
void network_open(Network *network, Session *session, const Design *design, const Tree *reference);
void network_close(Network *network);
Fault *network_fail(Network *network);

// rover.c
Explorer *rover_open(Model *model);
void rover_close(Explorer *explorer);
void rover_catch_up(Rover *rover);

// Makes the state the source, or the target.
static inline void rover_take(Rover *rover, uint64_t *buffer, State state) {
  if (!rover->width || rover->bit_count != atomic_load_explicit(&rover->network->layout->bit_count,
                                                                memory_order_acquire))
    rover_catch_up(rover);
  for (uint32_t i = 0; i < rover->width; i++)
    buffer[i] = state_word(state, i);
}

// Puts a state into the cells.
void rover_load(Rover *rover, const uint64_t *state);
// Evaluates with the state in the cells. Returns false if that fails.
bool rover_try(Rover *rover, const uint64_t *state, void (*work)(void *), void *context);

void rover_renew_mask(Rover *rover, Recollection *recollection);
// Adds the cells that the last evaluation has touched. If any is new, the memo starts again.
void rover_widen(Rover *rover, Recollection *recollection);
void rover_remember(Rover *rover, Recollection *recollection, const uint64_t *state,
                    uint64_t result);

static inline uint64_t rover_recollect(Rover *rover, Recollection *recollection,
                                       const uint64_t *state, uint32_t width) {
  uint64_t few[2], *key = width <= 2 ? few : rover->key;
  if (recollection->bit_count != rover->bit_count)
    rover_renew_mask(rover, recollection);
  for (uint32_t i = 0; i < width; i++)
    key[i] = state[i] & recollection->memo.mask[i];
  return memo_find(&recollection->memo, key, width);
}

// advance.c: adds the source's successors, each labelled with its event.
Fault *advance(Rover *rover, Batch *batch);

// aims.c
Fault *aims_initial(Explorer *explorer, Moment moment, Batch *batch, Drain *drain, void *context);
Fault *aims_expand(Explorer *explorer, State state, Moment moment, Batch *batch);
Fault *aims_check(Explorer *explorer, State state, const State *parent, Moment moment);
// The value of a snippet in the target, or VALUE_NONE if it fails.
Value aims_evaluate(Rover *rover, const Snippet *snippet, int recollection);

// runs.c: makes the network look for a run that breaks the formula.
void runs_look_for(Network *network, const Tree *formula);
// Turns the events of the successors from `first` on into labels.
Fault *runs_label(Rover *rover, Batch *batch, int first);
