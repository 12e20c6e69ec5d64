// refinement.h: whether all that one model does, another may do too (Roscoe, "Model-checking CSP",
// 1994). In both, a step's label is its event, and 0 for a hidden one.
#pragma once

#include "search/model.h"

typedef enum { REFINE_TRACES, REFINE_FAILURES, REFINE_FAILURES_DIVERGENCES } RefinementKind;

typedef struct {
  Fault trace;      // The last step is one that the specification cannot take.
  Fault refusal;    // In the last state, it refuses more than the specification may.
  Fault divergence; // Hidden steps go on for ever, where those of the specification do not.
} RefinementFaults;

// Its states are those of the implementation, each with the set of all the specification's states
// that the same visible events lead to. The faults of both models are its faults too.
Model *refinement_new(Model *implementation, Model *specification, RefinementKind kind,
                      RefinementFaults *faults, const atomic_bool *is_stopped);
void refinement_free(Model *model);

// The implementation's part of a state.
static inline State refinement_inner(State state) {
  return (State){state.words + 1, state.width - 1};
}

// The explorers of the implementation and of the specification, within one of the refinement.
Explorer *refinement_inner_explorer(Explorer *explorer);
Explorer *refinement_outer_explorer(Explorer *explorer);
