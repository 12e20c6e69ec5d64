#include "search/liveness/product.h"

enum { POLL_INTERVAL = 4096, LOOKAHEAD = 8 };

typedef EFFORT_LIST(Vertex) Vertices;

// Layers are swept in the order of their states, which reads the graph in the order it is stored
// in. Only vertices that the sweep has passed when they are reached need a queue.
typedef struct {
  Product *product;
  uint64_t passed; // Vertices before this one in the order of the sweep.
  Vertices late;
} Sweep;

static void classify_pairs(Product *product, const StreettPairs *pairs, size_t mark) {
  VECTOR_EACH(pair, pairs) {
    if (pair->recurs->kind == FORMULA_FALSE)
      bits_add(product->hopeless, mark);
    if (pair->stays->kind == FORMULA_FALSE)
      bits_add(product->permanent, mark);
    mark += 2;
  }
}

Product product_new(Effort *effort, const FairGraph *fair, const Case *wanted) {
  Product product = {
      .effort = effort, .fair = *fair, .automaton = automaton_new(effort, fair->graph, wanted)};
  product.words = fair->words + bits_words(product.automaton.mark_count);
  product.hopeless = ARENA_NEW(&effort->arena, uint64_t, product.words + 1);
  product.permanent = ARENA_NEW(&effort->arena, uint64_t, product.words + 1);
  classify_pairs(&product, fair->pairs, 0);
  classify_pairs(&product, &wanted->pairs, 64 * fair->words);
  for (size_t mark = 2 * wanted->pairs.count; mark < product.automaton.mark_count; mark += 2)
    bits_add(product.permanent, 64 * fair->words + mark);
  return product;
}

// Returns whether any label of a fair loop is not banned.
static bool gather_marks(Product *product, const uint64_t *banned, uint64_t *marks) {
  const FairGraph *fair = &product->fair;
  uint64_t *own = ARENA_NEW(&product->effort->arena, uint64_t, product->words + 1);
  bool has_any = false;
  for (uint32_t label = 0; label < fair->graph->label_count; label++) {
    if (label % POLL_INTERVAL == 0)
      effort_poll(product->effort);
    if (fair->labels && !bits_has(fair->labels, label))
      continue;
    automaton_letter_marks(&product->automaton, product->automaton.alphabet.letters[label], own);
    if (product_step_has(product, label, own, banned))
      continue;
    product_add_marks(product, label, own, marks);
    if (marks_are_fair(marks, product->words))
      return true;
    has_any = true;
  }
  return has_any;
}

bool product_may_accept(Product *product) {
  size_t size = (product->words + 1) * sizeof(uint64_t);
  uint64_t *banned = arena_copy(&product->effort->arena, product->hopeless, size);
  uint64_t *marks = arena_zeroed(&product->effort->arena, size);
  while (gather_marks(product, banned, marks)) {
    if (marks_are_fair(marks, product->words))
      return true;
    for (size_t i = 0; i < product->words; i++)
      banned[i] |= marks_unanswered(marks[i]);
    memset(marks, 0, size);
  }
  return false;
}

static void add_layers(Product *product) {
  size_t size = product_cell_count(product) * sizeof(ProductCell);
  while (product->layers.count < product->automaton.states.count)
    EFFORT_PUSH(product->effort, &product->layers, effort_zeroed(product->effort, size));
}

static uint64_t place_in_sweep(Vertex vertex) {
  return (uint64_t)vertex.layer << 32 | vertex.state;
}

static inline void reach(Sweep *sweep, Vertex vertex) {
  Product *product = sweep->product;
  if (vertex.layer >= product->layers.count)
    add_layers(product);
  ProductCell *cell = &product->layers.items[vertex.layer][vertex.state / 32];
  uint32_t bit = 1U << (vertex.state % 32);
  if (place_in_sweep(vertex) < sweep->passed && !(cell->members & bit))
    EFFORT_PUSH(product->effort, &sweep->late, vertex);
  cell->members |= bit;
}

static void expand(Sweep *sweep, Vertex vertex) {
  Edges edges = sweep->product->fair.graph->edges[vertex.state];
  for (uint32_t i = 0; i < edges.count; i++) {
    Moves moves = product_moves(sweep->product, vertex.layer, edges.items[i].label);
    for (uint32_t move = 0; move < moves.count; move++)
      reach(sweep, (Vertex){edges.items[i].target, moves.items[move].target});
  }
}

static void sweep_layer(Sweep *sweep, uint32_t layer) {
  Product *product = sweep->product;
  const ProductCell *cells = product->layers.items[layer];
  for (uint32_t cell = 0; cell < product_cell_count(product); cell++) {
    if (cell % (POLL_INTERVAL / 32) == 0)
      effort_poll(product->effort);
    for (uint32_t ahead = UINT32_MAX; cells[cell].members & ahead;) {
      int bit = __builtin_ctz(cells[cell].members & ahead);
      ahead = (UINT32_MAX - 1) << bit;
      Vertex vertex = {32 * cell + bit, layer};
      sweep->passed = place_in_sweep(vertex) + 1;
      expand(sweep, vertex);
    }
  }
  sweep->passed = place_in_sweep((Vertex){0, layer + 1});
}

static void catch_up(Sweep *sweep) {
  const Edges *edges = sweep->product->fair.graph->edges;
  while (sweep->late.count) {
    Vertices round = sweep->late;
    sweep->late = (Vertices){0};
    for (size_t i = 0; i < round.count; i++) {
      if (i % POLL_INTERVAL == 0)
        effort_poll(sweep->product->effort);
      if (i + LOOKAHEAD < round.count) {
        __builtin_prefetch(&edges[round.items[i + LOOKAHEAD].state]);
        __builtin_prefetch(edges[round.items[i + LOOKAHEAD / 2].state].items);
      }
      expand(sweep, round.items[i]);
    }
    effort_release(sweep->product->effort, round.items);
  }
}

static void keep_candidates(Product *product, uint32_t layer) {
  const uint64_t *fair_states = product->fair.states;
  ProductCell *cells = product->layers.items[layer];
  effort_poll(product->effort);
  for (size_t i = 0; i < product_cell_count(product); i++) {
    if (!cells[i].members)
      continue;
    if (!product->automaton.states.items[layer].may_recur)
      cells[i].members = 0;
    if (fair_states)
      cells[i].members &= (uint32_t)(fair_states[i / 2] >> (i % 2 * 32));
    if (product->candidate_count > PRODUCT_NO_INDEX - 64)
      effort_abandon(product->effort, LIVENESS_OUT_OF_MEMORY);
    cells[i].first = product->candidate_count;
    product->candidate_count += product_count_members(cells[i].members);
  }
}

void product_explore(Product *product) {
  const Graph *graph = product->fair.graph;
  Sweep sweep = {.product = product};
  for (uint32_t i = 0; i < graph->initial_count; i++)
    reach(&sweep, (Vertex){graph->initial[i], 0});
  for (uint32_t layer = 0; layer < product->layers.count; layer++) {
    sweep_layer(&sweep, layer);
    catch_up(&sweep);
  }
  for (uint32_t layer = 0; layer < product->layers.count; layer++)
    keep_candidates(product, layer);
}
