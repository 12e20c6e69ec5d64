// breadth.c: the breadth-first search. Its workers finish each level before they begin the next, so
// a trace is a shortest one however many they are.
#include "base/region.h"
#include "base/thread.h"
#include "search/scout.h"

// A narrow level is not worth waking the other workers for.
enum { NARROWEST_SHARED_LEVEL = 1024, FIRST_EARLY_CYCLES = 1 << 20, GROWTH_BETWEEN_CYCLES = 8 };

enum { NARROWEST_SCOUTED_LEVEL = 1 << 18 };

typedef struct Breadth Breadth;

typedef struct {
  Worker worker;
  Breadth *breadth;
  pthread_t thread;
} Member;

struct Breadth {
  Scout scout;
  Store store;
  Search *search;
  Edges *edges;
  VECTOR(uint32_t) initial;
  Ranges frontier;
  uint32_t level;
  atomic_int next_range;
  Member *members;
  int member_count;

  GMutex lock; // Guards the rest.
  GCond has_changed;
  uint32_t shared_level; // The last one that the helpers were woken for.
  int busy_helpers;
  bool is_over;
};

static void work_on_level(Breadth *breadth, Worker *worker) {
  worker->level = breadth->level;
  for (int taken; !search_is_stopped(breadth->search) &&
                  (taken = breadth->next_range++) < breadth->frontier.count;)
    worker_expand(worker, breadth->frontier.items[taken]);
}

static void *help(void *context) {
  Member *member = context;
  Breadth *breadth = member->breadth;
  Model *model = breadth->search->model;
  Explorer *explorer = member->worker.explorer = model->open(model);
  g_mutex_lock(&breadth->lock);
  for (uint32_t done = 0; !breadth->is_over;) {
    if (done == breadth->shared_level) {
      g_cond_wait(&breadth->has_changed, &breadth->lock);
      continue;
    }
    done = breadth->shared_level;
    g_mutex_unlock(&breadth->lock);
    if (explorer)
      work_on_level(breadth, &member->worker);
    g_mutex_lock(&breadth->lock);
    if (!--breadth->busy_helpers)
      g_cond_broadcast(&breadth->has_changed);
  }
  g_mutex_unlock(&breadth->lock);
  if (explorer)
    model->close(explorer);
  return NULL;
}

static Member *add_member(Breadth *breadth, Explorer *explorer) {
  Member *member = &breadth->members[breadth->member_count++];
  member->breadth = breadth;
  worker_open(&member->worker, breadth->search, explorer, &breadth->store, breadth->edges);
  return member;
}

// The search goes on without those that cannot be started.
static void start_helpers(Breadth *breadth) {
  while (breadth->member_count < breadth->search->workers) {
    Member *member = add_member(breadth, NULL);
    if (!thread_start(&member->thread, breadth->search->workers, help, member)) {
      worker_close(&breadth->members[--breadth->member_count].worker);
      return;
    }
  }
}

static void share_level(Breadth *breadth) {
  if (!breadth->shared_level)
    start_helpers(breadth);
  g_mutex_lock(&breadth->lock);
  breadth->shared_level = breadth->level;
  breadth->busy_helpers = breadth->member_count - 1;
  g_cond_broadcast(&breadth->has_changed);
  g_mutex_unlock(&breadth->lock);
  work_on_level(breadth, &breadth->members[0].worker);
  g_mutex_lock(&breadth->lock);
  while (breadth->busy_helpers)
    g_cond_wait(&breadth->has_changed, &breadth->lock);
  g_mutex_unlock(&breadth->lock);
}

// Returns the number of states in the new level.
static uint64_t gather_level(Breadth *breadth) {
  uint64_t size = 0;
  breadth->frontier.count = 0;
  breadth->next_range = 0;
  for (int i = 0; i < breadth->member_count; i++) {
    Ranges *found = &breadth->members[i].worker.found;
    VECTOR_EACH(range, found) {
      VECTOR_PUSH(&breadth->frontier, *range);
      size += range->count;
      for (uint32_t j = 0; breadth->edges && !breadth->level && j < range->count; j++)
        VECTOR_PUSH(&breadth->initial, range->first + j);
    }
    found->count = 0;
  }
  if (size)
    breadth->search->depth = ++breadth->level;
  return size;
}

static void check_cycles(Breadth *breadth) {
  Search *search = breadth->search;
  if (!breadth->edges || search_is_stopped(search))
    return;
  search->is_in_liveness = true;
  search_cycles(search, &breadth->store,
                (Graph){store_id_limit(&breadth->store), breadth->edges, breadth->initial.count,
                        .initial = breadth->initial.items},
                0, search->workers);
  search->is_in_liveness = false;
}

static void run_levels(Breadth *breadth) {
  Search *search = breadth->search;
  worker_find_initial(&breadth->members[0].worker);
  // The states may never end, so cycles are also looked for on the way.
  uint64_t next_check = FIRST_EARLY_CYCLES;
  for (uint64_t size; (size = gather_level(breadth)) && !search_is_stopped(search);) {
    if (search->expanded >= next_check) {
      check_cycles(breadth);
      next_check = search->expanded * GROWTH_BETWEEN_CYCLES;
    }
    // In all, the scout gets as long as the widest level takes.
    if (search->model->wants_any_run && size >= NARROWEST_SCOUTED_LEVEL)
      scout_advance(&breadth->scout, search, breadth->members[0].worker.explorer,
                    size / search->workers);
    if (size < NARROWEST_SHARED_LEVEL || search->workers == 1)
      work_on_level(breadth, &breadth->members[0].worker);
    else
      share_level(breadth);
  }
  check_cycles(breadth);
  search->is_complete = !search_is_stopped(search);
}

static void dismiss(Breadth *breadth) {
  g_mutex_lock(&breadth->lock);
  breadth->is_over = true;
  g_cond_broadcast(&breadth->has_changed);
  g_mutex_unlock(&breadth->lock);
  for (int i = 0; i < breadth->member_count; i++) {
    if (i)
      pthread_join(breadth->members[i].thread, NULL);
    worker_close(&breadth->members[i].worker);
  }
}

void search_breadth_first(Search *search, Explorer *explorer) {
  Breadth breadth = {.search = search,
                     .members = g_aligned_alloc0(search->workers, sizeof(Member), alignof(Member))};
  bool is_open = store_open(&breadth.store, search->model->has_keys, search->model->goals.count,
                            search->workers > 1, search->most_bytes);
  size_t edges_size = breadth.store.most_chunks * STORE_CHUNK_STATES * sizeof(Edges);
  if (search->model->goals.count)
    is_open &= (breadth.edges = region_reserve(edges_size)) != NULL;
  add_member(&breadth, explorer);
  if (is_open)
    run_levels(&breadth);
  else
    search_stop_at_limit(search, SEARCH_OUT_OF_MEMORY);
  dismiss(&breadth);
  scout_close(&breadth.scout);
  region_release(breadth.edges, edges_size);
  store_close(&breadth.store);
  VECTOR_FREE(&breadth.initial);
  VECTOR_FREE(&breadth.frontier);
  g_aligned_free(breadth.members);
}
