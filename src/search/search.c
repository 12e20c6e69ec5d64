#include "search/search.h"

#include "base/lock.h"

void search_free(Search *search) {
  VECTOR_FREE(&search->counterexamples);
  arena_free(&search->arena);
}

void search_stop_at_limit(Search *search, const char *limit) {
  LOCKED(&search->lock);
  search->limit = limit;
  *search->is_stopped = true;
}

bool search_claim(Search *search, Fault *fault) {
  return !search_is_stopped(search) && !atomic_exchange(&fault->is_reported, true) &&
         !fault->is_ignored;
}

static State copy_of(Arena *arena, State state) {
  return (State){arena_copy(arena, state.words, state.width * sizeof *state.words), state.width};
}

Visit visit_copy(Arena *arena, Visit visit) {
  visit.state = copy_of(arena, visit.state);
  visit.key = copy_of(arena, visit.key);
  return visit;
}

void search_report(Search *search, Counterexample counterexample) {
  LOCKED(&search->lock);
  bool is_last = !search->keeps_going || counterexample.fault->ends_search;
  if (!search->keeps_going && search->counterexamples.count)
    return;
  counterexample.path.items = arena_copy(&search->arena, counterexample.path.items,
                                         counterexample.path.count * sizeof(Visit));
  VECTOR_EACH(visit, &counterexample.path)
    *visit = visit_copy(&search->arena, *visit);
  VECTOR_PUSH(&search->counterexamples, counterexample);
  if (is_last)
    *search->is_stopped = true;
}

void search_add_coverage(Search *search, const Coverage *coverage) {
  LOCKED(&search->lock);
  if (!search->coverage)
    search->coverage = ARENA_NEW(&search->arena, Coverage, search->model->action_count);
  for (int i = 0; i < search->model->action_count; i++) {
    search->coverage[i].generated += coverage[i].generated;
    search->coverage[i].distinct += coverage[i].distinct;
  }
}
