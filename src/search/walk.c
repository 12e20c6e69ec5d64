// walk.c: searches that make one run at a time: at random, or along saved choices.
#include "base/hash.h"

#include "search/search.h"

typedef struct {
  Search *search;
  Explorer *explorer;
  Batch initial, batch;
  Coverage *coverage;
  Arena arena; // For the states of the run.
  Counterexample run;
  VECTOR(uint32_t) labels; // For each state: of the step to it, and of its stuttering step.

  const Script *script; // Or NULL, to choose at random.
  int depth;
  uint64_t random;
} Walker;

static bool keep_all(void *context, Batch *batch) {
  (void)batch;
  return !search_is_stopped(context);
}

static void report(Walker *walker, Fault *fault) {
  walker->run.fault = fault;
  if (fault && search_claim(walker->search, fault))
    search_report(walker->search, walker->run);
}

static Walker new_walker(Search *search, Explorer *explorer, const Script *script, int depth) {
  Walker walker = {search,
                   explorer,
                   .coverage = g_new0(Coverage, search->model->action_count),
                   .run.loop_start = -1,
                   .script = script,
                   depth};
  report(&walker, search->model->initial(explorer, (Moment){0}, &walker.initial, keep_all, search));
  return walker;
}

static void free_walker(Walker *walker) {
  search_add_coverage(walker->search, walker->coverage);
  g_free(walker->coverage);
  batch_free(&walker->initial);
  batch_free(&walker->batch);
  arena_free(&walker->arena);
  VECTOR_FREE(&walker->run.path);
  VECTOR_FREE(&walker->labels);
}

static int count_steps(const Batch *batch) {
  return batch->list.count - (batch->list.count && !VECTOR_LAST(&batch->list)->weight);
}

static const Successor *choose(Walker *walker, const Batch *batch) {
  int taken = walker->run.path.count, count = count_steps(batch);
  if (taken == walker->depth)
    return NULL;
  if (walker->script) {
    unsigned choice = walker->script->choices.items[taken];
    return choice < (unsigned)batch->list.count ? &batch->list.items[choice] : NULL;
  }
  walker->random = hash_mix(walker->random, 0);
  return count ? &batch->list.items[walker->random % count] : NULL;
}

// Returns whether the run goes on.
static bool take(Walker *walker, const Batch *batch, const Successor *successor) {
  const Model *model = walker->search->model;
  VECTOR_PUSH(&walker->run.path, visit_copy(&walker->arena, visit_of(batch, successor)));
  const Visit *last = VECTOR_LAST(&walker->run.path);
  Moment moment = {walker->run.path.count, walker->run.run};
  walker->coverage[successor->action].generated++;
  report(walker, model->check(walker->explorer, last->state,
                              moment.level > 1 ? &last[-1].state : NULL, moment));
  report(walker, successor->fault);
  if (successor->is_outside || search_is_stopped(walker->search))
    return false;
  uint32_t label = successor->label;
  batch_clear(&walker->batch);
  Fault *fault = model->expand(walker->explorer, last->state, moment, &walker->batch);
  report(walker, fault || count_steps(&walker->batch) ? fault : model->deadlock);
  if (!fault && model->goals.count) {
    VECTOR_PUSH(&walker->labels, label);
    bool stutters = count_steps(&walker->batch) < walker->batch.list.count;
    VECTOR_PUSH(&walker->labels, stutters ? VECTOR_LAST(&walker->batch.list)->label : ANY_LABEL);
  }
  return !fault;
}

typedef VECTOR(Edge) EdgeList;

static void check_graph(Walker *walker, const Store *store, const uint32_t *ids, int count) {
  EdgeList *lists = ARENA_NEW(&walker->arena, EdgeList, store_id_limit(store));
  Edges *edges = ARENA_NEW(&walker->arena, Edges, store_id_limit(store));
  for (size_t i = 0; i < (size_t)count; i++) {
    if (!walker->script && walker->labels.items[2 * i + 1] != ANY_LABEL)
      ARENA_PUSH(&walker->arena, &lists[ids[i]], (Edge){ids[i], walker->labels.items[2 * i + 1]});
    if (i)
      ARENA_PUSH(&walker->arena, &lists[ids[i - 1]], (Edge){ids[i], walker->labels.items[2 * i]});
  }
  for (int i = 0; i < count; i++)
    edges[ids[i]] = (Edges){lists[ids[i]].items, lists[ids[i]].count};
  search_cycles(walker->search, store, (Graph){store_id_limit(store), edges, 1, .initial = ids},
                walker->run.run, 1);
}

// Where the run meets a state again, it could go round for ever.
static void check_cycles(Walker *walker) {
  int count = walker->labels.count / 2;
  uint32_t *ids = ARENA_NEW(&walker->arena, uint32_t, count);
  Store store;
  bool has_room = store_open(&store, true, true, false, walker->search->most_bytes);
  StoreWriter writer = {.store = &store};
  for (int i = 0; has_room && i < count; i++) {
    // A script has just its own loop.
    const Visit *path = walker->run.path.items;
    int start = walker->script ? walker->script->loop_start : -1;
    uint64_t place =
        i == count - 1 && start >= 0 && start < i && state_equal(path[start].key, path[i].key)
            ? start
            : i;
    writer.key = walker->script ? (State){&place, 1} : path[i].key;
    writer.state = walker->run.path.items[i].state;
    writer.hash = state_hash(writer.key);
    has_room = (ids[i] = store_add(&writer));
  }
  if (has_room)
    check_graph(walker, &store, ids, count);
  else
    search_stop_at_limit(walker->search, SEARCH_OUT_OF_MEMORY);
  store_close(&store);
}

static void walk(Walker *walker, uint32_t run) {
  Search *search = walker->search;
  arena_clear(&walker->arena);
  walker->run.path.count = walker->labels.count = 0;
  walker->run.run = run;
  const Batch *batch = &walker->initial;
  for (const Successor *next; (next = choose(walker, batch)) && take(walker, batch, next);)
    batch = &walker->batch;
  search->generated += walker->run.path.count;
  search->runs++;
  if ((uint64_t)walker->run.path.count > search->depth)
    search->depth = walker->run.path.count;
  if (walker->labels.count && !search_is_stopped(search))
    check_cycles(walker);
}

void search_along(Search *search, Explorer *explorer, const Script *script) {
  Walker walker = new_walker(search, explorer, script, script->choices.count);
  walk(&walker, script->run);
  free_walker(&walker);
}

// There is one worker, so that a seed always gives the same runs and the same first finding.
void search_at_random(Search *search, Explorer *explorer, int runs, int depth, uint64_t seed) {
  Walker walker = new_walker(search, explorer, NULL, depth);
  for (int run = 1; run <= runs && !search_is_stopped(search); run++) {
    walker.random = hash_mix(seed, run);
    walk(&walker, run);
  }
  free_walker(&walker);
}

static int find_visit(const Batch *batch, Visit visit) {
  int similar = -1;
  for (int i = 0; i < batch->list.count; i++) {
    const Successor *successor = &batch->list.items[i];
    if (successor->is_outside != visit.is_outside ||
        (visit.label != ANY_LABEL && visit.label != successor->label))
      continue;
    if (state_equal(batch_state(batch, successor), visit.state))
      return i;
    if (similar < 0 && !successor->is_outside &&
        state_equal(batch_key(batch, successor), visit.key))
      similar = i;
  }
  return similar;
}

static bool keep_until_found(void *context, Batch *batch) {
  return find_visit(batch, *(Visit *)context) < 0;
}

bool search_confirm(Search *search, Explorer *explorer, Counterexample *counterexample,
                    int *choices) {
  Batch batch = {0};
  Visit *path = counterexample->path.items;
  int level = 0;
  for (; level < counterexample->path.count; level++) {
    batch_clear(&batch);
    if (level)
      search->model->expand(explorer, path[level - 1].state, (Moment){level, counterexample->run},
                            &batch);
    else
      search->model->initial(explorer, (Moment){0}, &batch, keep_until_found, path);
    if ((choices[level] = find_visit(&batch, path[level])) < 0)
      break;
    path[level] = visit_copy(&search->arena, visit_of(&batch, &batch.list.items[choices[level]]));
  }
  batch_free(&batch);
  return level == counterexample->path.count;
}
