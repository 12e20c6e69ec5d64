// product.h: the product of a graph and a case's automaton. Its edges are never stored. Its marks
// are those of the fairness that all cases share, followed by those of the automaton.
#pragma once

#include "search/liveness/automaton.h"
#include "search/liveness/marks.h"

// What all cases share. They only read it.
typedef struct {
  const Graph *graph;
  const StreettPairs *pairs;
  const uint64_t *marks; // By label.
  size_t words;
  // Sets that hold every state and every label of a fair loop, or NULL.
  const uint64_t *states, *labels;
  const size_t *first_edges; // From tour_number_edges, if the graph is globally fair.
} FairGraph;

typedef struct {
  uint32_t state;
  uint32_t layer; // The state of the automaton.
} Vertex;

// 32 states of one layer: which of them are candidates, and the index of the first that is.
typedef struct {
  uint32_t members;
  uint32_t first;
} ProductCell;

// A candidate is a reachable vertex that may be on an accepting loop. They have dense indices.
typedef struct {
  Effort *effort;
  FairGraph fair;
  Automaton automaton;
  size_t words;
  uint64_t *hopeless;  // Requests that no step responds to.
  uint64_t *permanent; // Requests that every step makes if none responds.
  EFFORT_LIST(ProductCell *) layers;
  uint32_t candidate_count;
} Product;

#define PRODUCT_NO_INDEX UINT32_MAX

// It has no candidates until it is explored.
Product product_new(Effort *effort, const FairGraph *fair, const Case *wanted);

// False if the labels of the fair loops alone show that none of them suits the case.
bool product_may_accept(Product *product);

void product_explore(Product *product);

static inline size_t product_cell_count(const Product *product) {
  return ((size_t)product->fair.graph->state_count + 31) / 32;
}

static inline Moves product_moves(Product *product, uint32_t layer, uint32_t label) {
  uint32_t letter = product->automaton.alphabet.letters[label];
  Moves moves = product->automaton.states.items[layer].moves[letter];
  return moves.items ? moves : automaton_expand(&product->automaton, layer, letter);
}

// The builtin is a library call unless the compiler is told which processor it builds for.
static inline uint32_t product_count_members(uint32_t members) {
  members -= members >> 1 & 0x55555555;
  members = (members & 0x33333333) + (members >> 2 & 0x33333333);
  return ((members + (members >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

static inline uint32_t product_index(const Product *product, Vertex vertex) {
  ProductCell cell = product->layers.items[vertex.layer][vertex.state / 32];
  uint32_t bit = 1U << (vertex.state % 32);
  return cell.members & bit ? cell.first + product_count_members(cell.members & (bit - 1))
                            : PRODUCT_NO_INDEX;
}

// Whether a step with this label and these marks from the automaton has any of `marks`.
static inline bool product_step_has(const Product *product, uint32_t label, const uint64_t *own,
                                    const uint64_t *marks) {
  size_t shared = product->fair.words;
  return bits_meet(own, marks + shared, product->words - shared) ||
         bits_meet(product->fair.marks + label * shared, marks, shared);
}

static inline void product_add_marks(const Product *product, uint32_t label, const uint64_t *own,
                                     uint64_t *marks) {
  size_t shared = product->fair.words;
  bits_unite(marks, product->fair.marks + label * shared, shared);
  bits_unite(marks + shared, own, product->words - shared);
}
