// liveness.h: looks in a graph for an endless run that satisfies a temporal formula.
#pragma once

#include "base/vector.h"
#include "search/liveness/formula.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint32_t target;
  uint32_t label;
} Edge;

typedef struct {
  const Edge *items;
  uint32_t count;
} Edges;

// Stuttering is not implied: it has edges of its own. A state with no edges is on no endless run.
typedef struct {
  uint32_t state_count;
  const Edges *edges; // By state.
  uint32_t initial_count;
  const uint32_t *initial;
  uint32_t label_count;
  int label_words;
  const uint64_t *labels; // For each label, `label_words` words with a bit for each true atom.
  // If set, a run counts only if it takes each edge of a state infinitely often when it visits that
  // state infinitely often. The loop of a lasso then takes all the edges of a bottom component.
  bool is_globally_fair;
} Graph;

// A run that takes its edges in turn, and then those from `loop_start` on again and again.
typedef struct {
  uint32_t initial;
  VECTOR(Edge) edges;
  int loop_start;
} Lasso;

typedef struct {
  int workers;
  uint64_t most_bytes;
  const atomic_bool *is_stopped; // Polled; another thread may set it.
} LivenessLimits;

typedef enum {
  LIVENESS_NONE,
  LIVENESS_FOUND, // The caller frees the lasso's edges.
  LIVENESS_STOPPED,
  LIVENESS_OUT_OF_MEMORY,
  LIVENESS_FORMULA_TOO_LARGE,
} LivenessOutcome;

// Past any of these the outcome is LIVENESS_FORMULA_TOO_LARGE. Fairness conjuncts are no part of an
// automaton, and of an automaton only what the graph's labels lead to is built.
enum {
  // Levels of nesting. A chain of one connective, or of ~, [] and <>, is one level.
  LIVENESS_MOST_DEPTH = 1000,
  // Operands handled while the formula is normalised and split into cases.
  LIVENESS_MOST_REWRITES = 10000000,
  LIVENESS_MOST_CASES = 100000,
  // States of the automaton for one case.
  LIVENESS_MOST_STATES = 16384,
  // Ways for one such state to go on after one label.
  LIVENESS_MOST_MOVES = 512,
};

// The lasso belongs to the first disjunct that has one, however many workers there are. The graph
// does not count towards `most_bytes`.
LivenessOutcome liveness_find(const Graph *graph, const Formula *formula,
                              const LivenessLimits *limits, Lasso *lasso);
