#include "search/scout.h"

// A longer run would be of little use to its reader.
enum { DEEPEST_LEVEL = 256 };

static void note_levels(Scout *scout) {
  while (scout->levels.count < scout->worker.found.count)
    VECTOR_PUSH(&scout->levels, scout->worker.level + 1);
}

static void expand_last(Scout *scout) {
  Worker *worker = &scout->worker;
  Range *last = VECTOR_LAST(&worker->found);
  uint32_t id = last->first + --last->count;
  worker->level = *VECTOR_LAST(&scout->levels);
  if (!last->count)
    scout->levels.count = --worker->found.count;
  // What is left of the last range ends before `id`, so new states never join it.
  if (worker->level < DEEPEST_LEVEL)
    worker_expand(worker, (Range){id, 1});
  note_levels(scout);
}

void scout_advance(Scout *scout, Search *search, Explorer *explorer, uint64_t total) {
  if (!scout->worker.search) {
    worker_open(&scout->worker, search, explorer, &scout->store, NULL);
    scout->worker.is_uncounted = true;
    if (store_open(&scout->store, search->model->has_keys, false, false, search->most_bytes))
      worker_find_initial(&scout->worker);
    note_levels(scout);
  }
  for (; scout->expanded < total && scout->levels.count && !search_is_stopped(search);
       scout->expanded++)
    expand_last(scout);
}

void scout_close(Scout *scout) {
  if (!scout->worker.search)
    return;
  worker_close(&scout->worker);
  store_close(&scout->store);
  VECTOR_FREE(&scout->levels);
}
