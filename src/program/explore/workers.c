#include "program/explore/workers.h"

#include "program/explore/frontier.h"
#include "program/explore/watch.h"
#include "report/progress.h"

#include <math.h>

static const double WATCH_SECONDS = 0.05;

typedef struct Crew Crew;

typedef struct {
  _Alignas(64) Counts counts;
  Crew *crew;
  GThread *thread;
} Worker;

struct Crew {
  Exploration *exploration;
  const Engine *engine;
  Words lessons;
  Frontier *frontier;
  Worker *workers;
};

static void *work(void *context) {
  Worker *worker = context;
  Crew *crew = worker->crew;
  void *explorer = NULL;
  for (Path path; frontier_take(crew->frontier, &path);) {
    if (!explorer)
      explorer = crew->engine->open(crew->engine->context, crew->exploration, &crew->lessons);
    crew->engine->explore(explorer, path, crew->frontier, &worker->counts);
    if (exploration_is_stopped(crew->exploration))
      frontier_close(crew->frontier);
  }
  if (explorer)
    crew->engine->close(explorer);
  return NULL;
}

static void add_up(const Crew *crew, Statistics *statistics) {
  double done = 0, whole = 1;
  statistics->executions = statistics->blocked = 0;
  for (int i = 0; i < crew->exploration->options->workers; i++) {
    statistics->executions += COUNTS_READ(crew->workers[i].counts.executions);
    statistics->blocked += COUNTS_READ(crew->workers[i].counts.blocked);
    done += COUNTS_READ(crew->workers[i].counts.done_weight);
    whole += COUNTS_READ(crew->workers[i].counts.added_weight);
  }
  double estimate = round((double)statistics->executions * whole / done);
  // In a lopsided tree the estimate only follows the count, and would say that the end is near.
  statistics->estimated_executions = isfinite(estimate) && done < 0.99 * whole ? estimate : 0;
  statistics->seconds = exploration_seconds(crew->exploration);
}

static void explore_once(Exploration *exploration, const Engine *engine) {
  int size = exploration->options->workers;
  Crew crew = {exploration, engine, .frontier = frontier_new(size),
               .workers = g_aligned_alloc0(size, sizeof(Worker), _Alignof(Worker))};
  words_add_all(&crew.lessons, &exploration->lessons);
  for (Worker *worker = crew.workers; worker < crew.workers + size; worker++) {
    worker->crew = &crew;
    worker->thread = g_thread_new("worker", work, worker);
  }
  Progress progress = {0};
  while (!frontier_await_closing(crew.frontier, WATCH_SECONDS)) {
    Statistics so_far = {0};
    add_up(&crew, &so_far);
    progress_show(&progress, &so_far);
    watch_limits(exploration);
  }
  progress_end(&progress);
  for (Worker *worker = crew.workers; worker < crew.workers + size; worker++)
    g_thread_join(worker->thread);
  add_up(&crew, &exploration->result->statistics);
  frontier_free(crew.frontier);
  g_aligned_free(crew.workers);
  VECTOR_FREE(&crew.lessons);
}

void workers_explore(Exploration *exploration, const Engine *engine) {
  do {
    atomic_store(&exploration->is_stopped, false);
    outputs_clear(&exploration->outputs);
    explore_once(exploration, engine);
  } while (exploration_is_stopped(exploration) && !exploration->must_end);
  if (!exploration->result->reason)
    exploration->result->statistics.estimated_executions = 0;
  if (!exploration->result->statistics.executions && !exploration->result->findings.count)
    result_cut_short(exploration->result, "no run of the program came to its end");
  if (exploration->caveat)
    result_cut_short(exploration->result, "%s", exploration->caveat);
  outputs_report(&exploration->outputs, exploration->result);
}
