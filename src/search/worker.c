#include "search/worker.h"

enum { BATCH_SUCCESSORS = 512, ENTRIES_AHEAD = 24, LONGEST_RANGE = 256 };

void worker_open(Worker *worker, Search *search, Explorer *explorer, Store *store, Edges *edges) {
  *worker = (Worker){search,
                     explorer,
                     {.store = store},
                     edges,
                     .coverage = g_new0(Coverage, search->model->action_count)};
}

void worker_close(Worker *worker) {
  search_add_coverage(worker->search, worker->coverage);
  g_free(worker->coverage);
  batch_free(&worker->batch);
  VECTOR_FREE(&worker->origins);
  VECTOR_FREE(&worker->hashes);
  VECTOR_FREE(&worker->new_edges);
  VECTOR_FREE(&worker->found);
  arena_free(&worker->edge_arena);
}

// The path leads to a stored state, if `id` is not 0, and then on to `last`, if there is one.
static void report(Worker *worker, Fault *fault, uint32_t id, const Batch *batch,
                   const Successor *last) {
  if (!search_claim(worker->search, fault))
    return;
  const Store *store = worker->writer.store;
  Counterexample counterexample = {fault, .loop_start = -1};
  if (last)
    VECTOR_PUSH(&counterexample.path, visit_of(batch, last));
  for (; id; id = store_parent(store, id))
    VECTOR_PUSH(&counterexample.path, visit_stored(store, id, ANY_LABEL));
  Visit *path = counterexample.path.items;
  for (int i = 0, j = counterexample.path.count - 1; i < j; i++, j--) {
    Visit later = path[i];
    path[i] = path[j];
    path[j] = later;
  }
  search_report(worker->search, counterexample);
  VECTOR_FREE(&counterexample.path);
}

// A step has room for one fault, so any others show only once that one has been reported.
static void report_step(Worker *worker, uint32_t origin, const Successor *successor) {
  bool is_news = origin && !successor->fault->is_reported;
  report(worker, successor->fault, origin, &worker->batch, successor);
  Batch again = {0};
  while (is_news && !search_is_stopped(worker->search)) {
    is_news = false;
    batch_clear(&again);
    worker->search->model->expand(worker->explorer, store_state(worker->writer.store, origin),
                                  (Moment){worker->level, 0}, &again);
    VECTOR_EACH(step, &again.list)
      if (step->fault && !step->fault->is_reported) {
        report(worker, step->fault, origin, &again, step);
        is_news = true;
      }
  }
  batch_free(&again);
}

static bool can_grow(Range range, uint32_t id) {
  return range.first + range.count == id && range.count < LONGEST_RANGE;
}

static void enqueue(Worker *worker, uint32_t id) {
  if (worker->found.count && can_grow(*VECTOR_LAST(&worker->found), id))
    VECTOR_LAST(&worker->found)->count++;
  else
    VECTOR_PUSH(&worker->found, (Range){id, 1});
}

static void check(Worker *worker, uint32_t origin, const Successor *successor) {
  State state = batch_state(&worker->batch, successor);
  State parent = origin ? store_state(worker->writer.store, origin) : state;
  for (Fault *fault;
       (fault = worker->search->model->check(worker->explorer, state, origin ? &parent : NULL,
                                             (Moment){worker->level + 1, 0}));) {
    bool was_reported = fault->is_reported;
    report(worker, fault, origin, &worker->batch, successor);
    if (was_reported || search_is_stopped(worker->search))
      return;
  }
}

static void add_edge(Worker *worker, Edge edge) {
  if (!worker->new_edges.count || memcmp(VECTOR_LAST(&worker->new_edges), &edge, sizeof edge) != 0)
    VECTOR_PUSH(&worker->new_edges, edge);
}

static void take_new(Worker *worker, uint32_t origin, const Successor *successor) {
  worker->distinct++;
  worker->coverage[successor->action].distinct++;
  enqueue(worker, worker->writer.added);
  check(worker, origin, successor);
}

// Returns whether anything happened that may have stopped the search.
static inline bool take(Worker *worker, uint32_t origin, const Successor *successor,
                        uint64_t hash) {
  StoreWriter *writer = &worker->writer;
  worker->generated += successor->weight;
  worker->coverage[successor->action].generated += successor->weight;
  uint32_t id = origin;
  writer->added = 0;
  if (successor->is_outside) {
    check(worker, origin, successor);
  } else if (successor->weight) {
    writer->key = batch_key(&worker->batch, successor);
    writer->state = batch_state(&worker->batch, successor);
    writer->hash = hash;
    writer->parent = origin;
    if (!(id = store_add(writer)))
      search_stop_at_limit(worker->search, SEARCH_OUT_OF_MEMORY);
    if (writer->added)
      take_new(worker, origin, successor);
  }
  if (worker->edges && origin && !successor->is_outside)
    add_edge(worker, (Edge){id, successor->label});
  if (successor->fault)
    report_step(worker, origin, successor);
  return writer->added || successor->fault || successor->is_outside;
}

static inline void fetch_entry(const Worker *worker, int index) {
  const Store *store = worker->writer.store;
  State key = batch_key(&worker->batch, &worker->batch.list.items[index]);
  uint64_t hash = worker->hashes.items[index] = state_hash(key);
  TableProbe probe = store_is_narrow(store, key, hash)
                         ? table_probe(store->narrow, store_narrow_hash(key, hash))
                         : table_probe(store->table, hash);
  __builtin_prefetch(&probe.entries[probe.index]);
  __builtin_prefetch(&probe.entries[probe.index] + 4);
}

static inline void fetch_key(const Worker *worker, int index) {
  const Store *store = worker->writer.store;
  uint64_t hash = worker->hashes.items[index];
  if (!store_is_narrow(store, batch_key(&worker->batch, &worker->batch.list.items[index]), hash))
    __builtin_prefetch(store_key(store, table_guess(store->table, hash)).words);
}

// The processor drops what is asked for too far ahead.
static inline void fetch_ahead(const Worker *worker, int index) {
  if (index + ENTRIES_AHEAD < worker->batch.list.count)
    fetch_entry(worker, index + ENTRIES_AHEAD);
  if (index + ENTRIES_AHEAD / 2 >= 0 && index + ENTRIES_AHEAD / 2 < worker->batch.list.count)
    fetch_key(worker, index + ENTRIES_AHEAD / 2);
}

static void finish_origin(Worker *worker, const Origin *origin, bool is_stuck) {
  Fault *fault = origin->fault ? origin->fault : is_stuck ? worker->search->model->deadlock : NULL;
  if (fault)
    report(worker, fault, origin->id, NULL, NULL);
  if (worker->new_edges.count)
    worker->edges[origin->id] = (Edges){arena_copy(&worker->edge_arena, worker->new_edges.items,
                                                   worker->new_edges.count * sizeof(Edge)),
                                        worker->new_edges.count};
  worker->new_edges.count = 0;
}

// Everything happens in the order that it would without batches.
static void flush(Worker *worker) {
  Search *search = worker->search;
  VECTOR_RESERVE(&worker->hashes, worker->batch.list.count);
  for (int i = -ENTRIES_AHEAD; i < 0; i++)
    fetch_ahead(worker, i);
  int next = 0;
  uint64_t expanded = 0;
  VECTOR_EACH(origin, &worker->origins) {
    uint64_t generated = worker->generated;
    for (bool is_stopped = search_is_stopped(search); next < origin->end && !is_stopped; next++) {
      fetch_ahead(worker, next);
      is_stopped =
          take(worker, origin->id, &worker->batch.list.items[next], worker->hashes.items[next]) &&
          search_is_stopped(search);
    }
    finish_origin(worker, origin, origin->id && worker->generated == generated);
    expanded += origin->id != 0;
  }
  if (!worker->is_uncounted) {
    search->generated += worker->generated;
    search->distinct += worker->distinct;
    search->expanded += expanded;
  }
  worker->generated = worker->distinct = 0;
  worker->origins.count = 0;
  batch_clear(&worker->batch);
}

static bool drain(void *context, Batch *batch) {
  Worker *worker = context;
  VECTOR_PUSH(&worker->origins, (Origin){.end = batch->list.count});
  flush(worker);
  return !search_is_stopped(worker->search);
}

void worker_find_initial(Worker *worker) {
  Fault *fault =
      worker->search->model->initial(worker->explorer, (Moment){0}, &worker->batch, drain, worker);
  drain(worker, &worker->batch);
  if (fault)
    report(worker, fault, 0, NULL, NULL);
}

void worker_expand(Worker *worker, Range range) {
  const Model *model = worker->search->model;
  uint32_t last = range.first + range.count - 1;
  for (uint32_t id = range.first; id <= last && !search_is_stopped(worker->search); id++) {
    Fault *fault = model->expand(worker->explorer, store_state(worker->writer.store, id),
                                 (Moment){worker->level, 0}, &worker->batch);
    VECTOR_PUSH(&worker->origins, (Origin){id, worker->batch.list.count, fault});
    if (worker->batch.list.count >= BATCH_SUCCESSORS || id == last || model->is_watchful)
      flush(worker);
  }
}
