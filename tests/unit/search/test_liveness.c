#include "../unit.h"

#include "liveness_formulas.h"
#include "search/liveness/liveness.h"

enum { CHAIN_LENGTH = 100000, STUTTER = 0, STEP = 1, LAST_STEP = 2, LABEL_WORDS = 4 };
enum { IS_STEP, IS_LAST_STEP, IS_NEVER_TRUE };

static const LivenessLimits no_limits = {.workers = 2, .most_bytes = UINT64_MAX};

// Each state stutters or steps to the one before it, and the last step goes from 0 back to the
// start.
static Graph ring(Arena *arena, uint32_t count) {
  static const uint64_t labels[][LABEL_WORDS] = {
      [STEP] = {1 << IS_STEP}, [LAST_STEP] = {1 << IS_STEP | 1 << IS_LAST_STEP}};
  Edges *edges = ARENA_NEW(arena, Edges, count);
  for (uint32_t state = 0; state < count; state++) {
    Edge items[] = {{state, STUTTER}, {(state + count - 1) % count, state ? STEP : LAST_STEP}};
    edges[state] = (Edges){arena_copy(arena, items, sizeof items), 2};
  }
  const uint32_t *initial = arena_copy(arena, &(uint32_t){count - 1}, sizeof(uint32_t));
  return (Graph){count, edges, 1, initial, 3, LABEL_WORDS, (const uint64_t *)labels, false};
}

static void assert_shape(const Graph *graph, const Formula *formula, int prefix, int loop) {
  Lasso lasso;
  assert_int_equal(liveness_find(graph, formula, &no_limits, &lasso), LIVENESS_FOUND);
  assert_int_equal(lasso.loop_start, prefix);
  assert_int_equal(lasso.edges.count, prefix + loop);
  VECTOR_FREE(&lasso.edges);
}

static LivenessOutcome outcome_of(const Graph *graph, const Formula *formula,
                                  const LivenessLimits *limits) {
  Lasso lasso;
  LivenessOutcome outcome = liveness_find(graph, formula, limits, &lasso);
  if (outcome == LIVENESS_FOUND)
    VECTOR_FREE(&lasso.edges);
  return outcome;
}

TEST(lassos_are_short) {
  Arena *arena = &(Arena){0};
  Graph graph = ring(arena, 5);
  assert_shape(&graph, TRUTH(true), 0, 1);
  assert_shape(&graph, EVENTUALLY(ATOM(IS_LAST_STEP)), 5, 1);
  assert_shape(&graph, OFTEN(ATOM(IS_STEP)), 0, 5);
  assert_shape(&graph, AND(OFTEN(ATOM(IS_STEP)), EVENTUALLY(ATOM(IS_LAST_STEP))), 0, 5);
  assert_shape(&graph, AND(OFTEN(ATOM(IS_STEP)), OFTEN(NOT(ATOM(IS_STEP)))), 0, 6);
  arena_free(arena);
}

TEST(stuttering_that_next_can_see_is_kept) {
  Arena *arena = &(Arena){0};
  Graph graph = ring(arena, 5);
  const Formula *step = ATOM(IS_STEP);
  assert_shape(&graph, AND(NOT(step), NEXT(AND(NOT(step), NEXT(step)))), 3, 1);
  assert_shape(&graph, AND(OFTEN(step), ALWAYS(OR(NOT(step), NEXT(NOT(step))))), 0, 10);
  assert_shape(&graph, ALWAYS(NEXT(UNTIL(step, ATOM(IS_LAST_STEP)))), 0, 5);
  assert_shape(&graph, RELEASE(ATOM(IS_NEVER_TRUE), step), 0, 5);
  arena_free(arena);
}

TEST(a_long_loop_needs_no_deep_recursion) {
  Arena *arena = &(Arena){0};
  Graph graph = ring(arena, 300000);
  const Formula *fair = STRONGLY_FAIR(NOT(ATOM(IS_STEP)), ATOM(IS_NEVER_TRUE));
  assert_shape(&graph, fair, 0, 300000);
  const Formula *property =
      AND(LEADS_TO(ATOM(IS_STEP), ATOM(IS_LAST_STEP)), OFTEN(ATOM(IS_LAST_STEP)));
  assert_int_equal(outcome_of(&graph, AND(fair, NOT(property)), &no_limits), LIVENESS_NONE);
  arena_free(arena);
}

TEST(a_globally_fair_loop_takes_every_edge) {
  Arena *arena = &(Arena){0};
  Graph graph = ring(arena, 5);
  graph.is_globally_fair = true;
  assert_shape(&graph, TRUTH(true), 0, 10);
  assert_int_equal(outcome_of(&graph, AT_LAST(ATOM(IS_STEP)), &no_limits), LIVENESS_NONE);
  arena_free(arena);
}

TEST(a_component_that_reaches_a_state_without_edges_is_not_bottom) {
  Arena *arena = &(Arena){0};
  Graph graph = ring(arena, 2);
  graph.edges = (Edges[]){{0}, graph.edges[1]};
  assert_shape(&graph, TRUTH(true), 0, 1);
  graph.is_globally_fair = true;
  assert_int_equal(outcome_of(&graph, TRUTH(true), &no_limits), LIVENESS_NONE);
  arena_free(arena);
}

// Most edges lead to the first few states, so the tour has to come back to the others from afar.
TEST(a_large_globally_fair_loop_misses_no_edge) {
  enum { COUNT = 20000, DEGREE = 3 };
  Arena *arena = &(Arena){0};
  Graph graph = ring(arena, COUNT);
  Edges *edges = ARENA_NEW(arena, Edges, COUNT);
  for (uint32_t state = 0; state < COUNT; state++) {
    Edge items[DEGREE] = {{state % 7, 0}, {2 * state % COUNT, 1}, {(2 * state + 1) % COUNT, 2}};
    edges[state] = (Edges){arena_copy(arena, items, sizeof items), DEGREE};
  }
  graph.edges = edges;
  graph.is_globally_fair = true;
  Lasso lasso;
  const Formula *formula = LEADS_TO(ATOM(IS_STEP), NEXT(ATOM(IS_LAST_STEP)));
  assert_int_equal(liveness_find(&graph, formula, &no_limits, &lasso), LIVENESS_FOUND);
  uint8_t *labels = ARENA_NEW(arena, uint8_t, COUNT);
  uint32_t source = VECTOR_LAST(&lasso.edges)->target;
  for (int step = lasso.loop_start; step < lasso.edges.count; step++) {
    labels[source] |= 1 << lasso.edges.items[step].label;
    source = lasso.edges.items[step].target;
  }
  for (uint32_t state = 0; state < COUNT; state++)
    assert_int_equal(labels[state], (1 << DEGREE) - 1);
  assert_in_range(lasso.edges.count, COUNT * DEGREE, 40 * COUNT);
  VECTOR_FREE(&lasso.edges);
  arena_free(arena);
}

TEST(long_chains_and_shared_subformulas_are_taken) {
  Arena *arena = &(Arena){0};
  Graph graph = ring(arena, 3);
  const Formula *left = OFTEN(ATOM(IS_STEP)), *right = left, *prefixed = left, *doubled = left;
  for (int i = 0; i < CHAIN_LENGTH; i++) {
    left = AND(left, STRONGLY_FAIR(ATOM(IS_NEVER_TRUE + i % 200), ATOM(i % 7)));
    right = NOT(AND(NOT(EVENTUALLY(ALWAYS(ATOM(IS_NEVER_TRUE + i % 200)))), NOT(right)));
    prefixed = NOT(ALWAYS(prefixed));
    doubled = AND(doubled, doubled);
  }
  assert_shape(&graph, AND(AND(left, right), AND(prefixed, doubled)), 0, 3);
  arena_free(arena);
}

TEST(exponential_and_deep_formulas_are_refused) {
  Arena *arena = &(Arena){0};
  Graph graph = ring(arena, 3);
  const Formula *wide = TRUTH(true), *deep = ATOM(IS_STEP);
  for (int i = IS_NEVER_TRUE; i < 100; i += 2)
    wide = AND(wide, OR(ALWAYS(NOT(ATOM(i))), ALWAYS(NOT(ATOM(i + 1)))));
  for (int i = 0; i < CHAIN_LENGTH; i++)
    deep = ALWAYS(OR(ATOM(i % 100), deep));
  assert_int_equal(outcome_of(&graph, wide, &no_limits), LIVENESS_FORMULA_TOO_LARGE);
  assert_int_equal(outcome_of(&graph, deep, &no_limits), LIVENESS_FORMULA_TOO_LARGE);
  arena_free(arena);
}

TEST(a_stopped_search_says_so) {
  Arena *arena = &(Arena){0};
  Graph graph = ring(arena, 3);
  atomic_bool is_stopped = true;
  LivenessLimits limits = {.workers = 1, .most_bytes = UINT64_MAX, .is_stopped = &is_stopped};
  assert_int_equal(outcome_of(&graph, TRUTH(false), &limits), LIVENESS_STOPPED);
  arena_free(arena);
}

TEST(running_out_of_memory_does_not_depend_on_the_workers) {
  Arena *arena = &(Arena){0};
  Graph graph = ring(arena, 30000);
  const Formula *formula = OR(OR(AT_LAST(ATOM(IS_LAST_STEP)), ALWAYS(ATOM(IS_LAST_STEP))),
                              OR(ALWAYS(ATOM(IS_STEP)), OFTEN(ATOM(IS_LAST_STEP))));
  LivenessLimits alone = {.workers = 1};
  for (; outcome_of(&graph, formula, &alone) == LIVENESS_OUT_OF_MEMORY; alone.most_bytes += 200000)
    assert_int_equal(outcome_of(&graph, formula, &(LivenessLimits){3, alone.most_bytes, NULL}),
                     LIVENESS_OUT_OF_MEMORY);
  assert_in_range(alone.most_bytes, 1000000, 8000000);
  assert_int_equal(outcome_of(&graph, formula, &(LivenessLimits){3, alone.most_bytes, NULL}),
                   LIVENESS_FOUND);
  arena_free(arena);
}

TEST(a_graph_without_states_has_no_lasso) {
  Arena *arena = &(Arena){0};
  assert_int_equal(outcome_of(&(Graph){0}, TRUTH(true), &no_limits), LIVENESS_NONE);
  arena_free(arena);
}

RUN_TESTS(cmocka_unit_test(lassos_are_short),
          cmocka_unit_test(stuttering_that_next_can_see_is_kept),
          cmocka_unit_test(a_long_loop_needs_no_deep_recursion),
          cmocka_unit_test(a_globally_fair_loop_takes_every_edge),
          cmocka_unit_test(a_component_that_reaches_a_state_without_edges_is_not_bottom),
          cmocka_unit_test(a_large_globally_fair_loop_misses_no_edge),
          cmocka_unit_test(long_chains_and_shared_subformulas_are_taken),
          cmocka_unit_test(exponential_and_deep_formulas_are_refused),
          cmocka_unit_test(a_stopped_search_says_so),
          cmocka_unit_test(running_out_of_memory_does_not_depend_on_the_workers),
          cmocka_unit_test(a_graph_without_states_has_no_lasso))
