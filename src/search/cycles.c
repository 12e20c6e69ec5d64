// cycles.c: checks a model's temporal properties on a graph of its states.
#include "search/search.h"

static bool find(Search *search, const Graph *graph, const Formula *goal, int workers,
                 Lasso *lasso) {
  Arena arena = {0};
  const Formula *formula = formula_new(&arena, FORMULA_AND, search->model->fairness, goal);
  LivenessOutcome outcome = liveness_find(
      graph, formula, &(LivenessLimits){workers, search->most_bytes, search->is_stopped}, lasso);
  arena_free(&arena);
  if (outcome == LIVENESS_OUT_OF_MEMORY)
    search_stop_at_limit(search, "there is no memory to check the temporal properties");
  if (outcome == LIVENESS_FORMULA_TOO_LARGE)
    search_stop_at_limit(search, "a temporal property is too involved to check");
  return outcome == LIVENESS_FOUND;
}

static void report(Search *search, const Store *store, Counterexample counterexample,
                   const Lasso *lasso) {
  counterexample.loop_start = lasso->loop_start;
  for (int i = 0; i <= lasso->edges.count; i++) {
    uint32_t id = i ? lasso->edges.items[i - 1].target : lasso->initial;
    VECTOR_PUSH(&counterexample.path,
                visit_stored(store, id, i ? lasso->edges.items[i - 1].label : ANY_LABEL));
  }
  search_report(search, counterexample);
  VECTOR_FREE(&counterexample.path);
}

// One search for all the goals shares the work on fairness. Most often it finds nothing.
static bool any_is_satisfied(Search *search, const Graph *graph, int workers) {
  Arena arena = {0};
  const Formula *any = NULL;
  VECTOR_EACH(goal, &search->model->goals)
    if (!goal->fault->is_reported)
      any = any ? formula_new(&arena, FORMULA_OR, any, goal->formula) : goal->formula;
  Lasso lasso = {0};
  bool is_found = any && find(search, graph, any, workers, &lasso);
  VECTOR_FREE(&lasso.edges);
  arena_free(&arena);
  return is_found;
}

void search_cycles(Search *search, const Store *store, Graph graph, uint32_t run, int workers) {
  search->model->get_labels(search->model, &graph);
  if (search->model->goals.count > 1 && !any_is_satisfied(search, &graph, workers))
    return;
  VECTOR_EACH(goal, &search->model->goals) {
    Lasso lasso = {0};
    if (!goal->fault->is_reported && find(search, &graph, goal->formula, workers, &lasso) &&
        search_claim(search, goal->fault))
      report(search, store, (Counterexample){goal->fault, .run = run}, &lasso);
    VECTOR_FREE(&lasso.edges);
  }
}
