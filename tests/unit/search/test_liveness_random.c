#include "../unit.h"

#include "liveness_formulas.h"
#include "liveness_tableau.h"

enum { MOST_STATES = 6, MOST_LABELS = 70, LABEL_WORDS = 3 };

typedef struct {
  GRand *random;
  Arena arena;
  int atom_count;
  Graph graph;
  Edges edges[MOST_STATES];
  Edge items[MOST_STATES][TWIN_MOST_EDGES];
  uint32_t initial[3];
  uint64_t labels[MOST_LABELS * LABEL_WORDS];
} Sample;

typedef const Formula *MakeFormula(Sample *sample);
typedef bool HasLasso(const Graph *graph, const Formula *formula);

static int below(Sample *sample, uint32_t bound) {
  return g_rand_int_range(sample->random, 0, (int)bound);
}

static void add_edge(Sample *sample, uint32_t source, uint32_t target) {
  sample->edges[source].items = sample->items[source];
  sample->items[source][sample->edges[source].count++] =
      (Edge){target, below(sample, sample->graph.label_count)};
}

static void make_graph(Sample *sample) {
  Graph *graph = &sample->graph;
  *graph = (Graph){.edges = sample->edges,
                   .initial = sample->initial,
                   .label_words = LABEL_WORDS,
                   .labels = sample->labels};
  graph->state_count = 1 + below(sample, MOST_STATES);
  g_assert(graph->state_count > 0);
  graph->initial_count = 1 + below(sample, 3);
  graph->label_count = 1 + below(sample, MOST_LABELS);
  for (uint32_t i = 0; i < graph->initial_count; i++)
    sample->initial[i] = below(sample, graph->state_count);
  for (size_t i = 0; i < 2 * (size_t)graph->label_count * LABEL_WORDS; i++)
    sample->labels[i / 2] = sample->labels[i / 2] << 32 | g_rand_int(sample->random);
  uint32_t stutter_count = below(sample, 2) ? graph->state_count : 0;
  for (uint32_t state = 0; state < stutter_count; state++)
    add_edge(sample, state, state);
  for (uint32_t i = stutter_count, count = 5 + below(sample, 6); i < count; i++) {
    uint32_t source = below(sample, graph->state_count);
    add_edge(sample, source,
             below(sample, 2) ? (source + 1) % graph->state_count
                              : (uint32_t)below(sample, graph->state_count));
  }
}

static const Formula *literal(Sample *sample) {
  Arena *arena = &sample->arena;
  const Formula *atom = ATOM(below(sample, sample->atom_count));
  return below(sample, 2) ? atom : NOT(atom);
}

static const Formula *nested(Sample *sample, int depth) {
  Arena *arena = &sample->arena;
  if (depth == 0 || !below(sample, 12))
    return below(sample, 30) ? literal(sample) : TRUTH(below(sample, 2));
  FormulaKind kind = FORMULA_NOT + below(sample, 5);
  const Formula *left = nested(sample, depth - 1);
  bool is_binary = kind == FORMULA_AND || kind == FORMULA_OR;
  return formula_new(arena, kind, left, is_binary ? nested(sample, depth - 1) : NULL);
}

// Has any operators, of which at most `*budget` are temporal.
static const Formula *general(Sample *sample, int depth, int *budget) {
  Arena *arena = &sample->arena;
  if (depth == 0 || !*budget || !below(sample, 12))
    return nested(sample, 0);
  FormulaKind kind = FORMULA_NOT + below(sample, 8);
  *budget -= kind >= FORMULA_ALWAYS;
  const Formula *left = general(sample, below(sample, 2) ? depth - 1 : depth / 2, budget);
  bool is_binary =
      kind == FORMULA_AND || kind == FORMULA_OR || kind == FORMULA_UNTIL || kind == FORMULA_RELEASE;
  return formula_new(arena, kind, left, is_binary ? general(sample, depth - 1, budget) : NULL);
}

// With many conjuncts, most have to be easy or nothing would be fair.
static const Formula *fairness(Sample *sample, int count) {
  Arena *arena = &sample->arena;
  const Formula *all = TRUTH(true);
  for (int i = 0; i < count; i++) {
    const Formula *enabled = literal(sample), *taken = literal(sample);
    if (below(sample, count) > 3)
      taken = OR(taken, enabled);
    else if (below(sample, 2))
      taken = AND(taken, literal(sample));
    const Formula *one =
        below(sample, 3) ? STRONGLY_FAIR(enabled, taken) : WEAKLY_FAIR(enabled, taken);
    all = below(sample, 2) ? AND(all, one) : AND(one, all);
  }
  return all;
}

static const Formula *property(Sample *sample) {
  Arena *arena = &sample->arena;
  const Formula *first = literal(sample), *second = literal(sample);
  const Formula *some = fairness(sample, 2), *others = fairness(sample, 2);
  const Formula *choices[] = {LEADS_TO(first, second),
                              NOT(LEADS_TO(first, second)),
                              OFTEN(first),
                              AT_LAST(first),
                              EVENTUALLY(first),
                              some,
                              OR(NOT(some), others),
                              nested(sample, 3)};
  return choices[below(sample, G_N_ELEMENTS(choices))];
}

static const Formula *make_nested(Sample *sample) {
  Arena *arena = &sample->arena;
  const Formula *first = nested(sample, 2 + below(sample, 5));
  return below(sample, 3) ? AND(first, nested(sample, 4)) : first;
}

static const Formula *make_general(Sample *sample) {
  Arena *arena = &sample->arena;
  int budget = TABLEAU_MOST_GUESSES - 1;
  const Formula *first = general(sample, 2 + below(sample, 4), &budget);
  if (below(sample, 2))
    first = ALWAYS(first);
  return below(sample, 2) ? AND(first, general(sample, 3, &budget)) : first;
}

static const Formula *make_fair(Sample *sample) {
  Arena *arena = &sample->arena;
  const Formula *properties = property(sample);
  for (int i = below(sample, 3); i > 0; i--)
    properties = AND(properties, property(sample));
  int count = below(sample, 10) ? below(sample, 6) : 30 + below(sample, 60);
  return AND(fairness(sample, count), NOT(properties));
}

// Pairs that belong to one case, and a conjunction with too many disjunctions to split.
static const Formula *make_wide(Sample *sample) {
  Arena *arena = &sample->arena;
  const Formula *all = fairness(sample, 28 + below(sample, 10));
  for (int i = 0; i < 13; i++) {
    const Formula *first = literal(sample), *second = literal(sample);
    all = AND(all, OR(first, i % 4 ? EVENTUALLY(second) : LEADS_TO(second, literal(sample))));
  }
  return OR(all, ALWAYS(literal(sample)));
}

static void assert_is_run(const Graph *graph, const Lasso *lasso) {
  bool is_initial = false;
  for (uint32_t i = 0; i < graph->initial_count; i++)
    is_initial |= graph->initial[i] == lasso->initial;
  assert_true(is_initial);
  assert_in_range(lasso->loop_start, 0, lasso->edges.count - 1);
  uint32_t state = lasso->initial;
  for (int step = 0; step < lasso->edges.count; step++) {
    if (step == lasso->loop_start)
      assert_int_equal(state, VECTOR_LAST(&lasso->edges)->target);
    bool is_edge = false;
    for (uint32_t i = 0; i < graph->edges[state].count; i++)
      is_edge |= !memcmp(&graph->edges[state].items[i], &lasso->edges.items[step], sizeof(Edge));
    assert_true(is_edge);
    state = lasso->edges.items[step].target;
  }
}

static bool loop_takes(const Lasso *lasso, uint32_t source, Edge edge) {
  uint32_t state = VECTOR_LAST(&lasso->edges)->target;
  for (int step = lasso->loop_start; step < lasso->edges.count; step++) {
    if (state == source && !memcmp(&lasso->edges.items[step], &edge, sizeof edge))
      return true;
    state = lasso->edges.items[step].target;
  }
  return false;
}

static void assert_is_globally_fair(const Graph *graph, const Lasso *lasso) {
  for (int step = lasso->loop_start; step < lasso->edges.count; step++) {
    uint32_t state = lasso->edges.items[step].target;
    for (uint32_t i = 0; i < graph->edges[state].count; i++)
      assert_true(loop_takes(lasso, state, graph->edges[state].items[i]));
  }
}

static bool compare(HasLasso *has_lasso, const Graph *graph, const Formula *formula, int seed) {
  Lasso alone = {0}, together = {0};
  LivenessOutcome wanted = has_lasso(graph, formula) ? LIVENESS_FOUND : LIVENESS_NONE;
  if (liveness_find(graph, formula, &(LivenessLimits){1, UINT64_MAX, NULL}, &alone) != wanted ||
      liveness_find(graph, formula, &(LivenessLimits){3, UINT64_MAX, NULL}, &together) != wanted)
    fail_msg("seed %d: the twin's outcome is %d", seed, wanted);
  if (wanted == LIVENESS_NONE)
    return false;
  assert_is_run(graph, &alone);
  if (graph->is_globally_fair)
    assert_is_globally_fair(graph, &alone);
  assert_true(twin_accepts(graph, formula, &alone));
  assert_true(alone.initial == together.initial && alone.loop_start == together.loop_start);
  assert_int_equal(alone.edges.count, together.edges.count);
  assert_memory_equal(alone.edges.items, together.edges.items, alone.edges.count * sizeof(Edge));
  VECTOR_FREE(&alone.edges);
  VECTOR_FREE(&together.edges);
  return true;
}

static void compare_many(HasLasso *has_lasso, MakeFormula *make_formula, int count) {
  int found_count = 0, fair_count = 0;
  for (int seed = 0; seed < count; seed++) {
    Sample sample = {.random = g_rand_new_with_seed(seed),
                     .atom_count = seed % 3 ? 2 + seed % 4 : 64 * LABEL_WORDS};
    make_graph(&sample);
    const Formula *formula = make_formula(&sample);
    found_count += compare(has_lasso, &sample.graph, formula, seed);
    sample.graph.is_globally_fair = true;
    fair_count += compare(has_lasso, &sample.graph, formula, seed);
    arena_free(&sample.arena);
    g_rand_free(sample.random);
  }
  assert_in_range(found_count, count / 5, count - count / 5);
  assert_in_range(fair_count, count / 10, found_count - count / 20);
}

TEST(nested_formulas_agree_with_the_twin) {
  compare_many(twin_has_lasso, make_nested, 4000);
}

TEST(properties_under_fairness_agree_with_the_twin) {
  compare_many(twin_has_lasso, make_fair, 2500);
}

TEST(wide_cases_agree_with_the_twin) {
  compare_many(twin_has_lasso, make_wide, 100);
}

TEST(until_release_and_next_agree_with_the_tableau) {
  compare_many(tableau_has_lasso, make_general, 6000);
}

RUN_TESTS(cmocka_unit_test(nested_formulas_agree_with_the_twin),
          cmocka_unit_test(properties_under_fairness_agree_with_the_twin),
          cmocka_unit_test(wide_cases_agree_with_the_twin),
          cmocka_unit_test(until_release_and_next_agree_with_the_tableau))
