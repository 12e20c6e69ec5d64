#include "search/liveness/tidy.h"

#include "search/liveness/judge.h"

#include <assert.h>

// Trying a change at each step takes quadratic time, so each kind of change gets this much work.
enum { MOST_WORK = 100000000 };

typedef struct {
  const Graph *graph;
  Judge *judge;
  Lasso *lasso;
  Lasso trial; // Has room for the lasso.
} Tidier;

static uint32_t source_of(const Lasso *lasso, int step) {
  return step ? lasso->edges.items[step - 1].target : lasso->initial;
}

static bool is_same(Edge left, Edge right) {
  return left.target == right.target && left.label == right.label;
}

static bool is_self_loop(const Lasso *lasso, int step) {
  return source_of(lasso, step) == lasso->edges.items[step].target;
}

static bool adopt_trial(Tidier *tidier) {
  const Lasso *trial = &tidier->trial;
  if (trial->loop_start == trial->edges.count || !judge_accepts(tidier->judge, trial))
    return false;
  memcpy(tidier->lasso->edges.items, trial->edges.items, trial->edges.count * sizeof(Edge));
  tidier->lasso->edges.count = trial->edges.count;
  tidier->lasso->loop_start = trial->loop_start;
  return true;
}

// Tries to stay for ever in the state where this step starts.
static bool try_stuttering(Tidier *tidier, int step) {
  uint32_t state = source_of(tidier->lasso, step);
  Edges edges = tidier->graph->edges[state];
  if (tidier->graph->is_globally_fair && edges.count > 1)
    return false;
  for (uint32_t i = 0; i < edges.count; i++) {
    if (edges.items[i].target != state)
      continue;
    memcpy(tidier->trial.edges.items, tidier->lasso->edges.items, step * sizeof(Edge));
    tidier->trial.edges.items[step] = edges.items[i];
    tidier->trial.edges.count = step + 1;
    tidier->trial.loop_start = step;
    if (adopt_trial(tidier))
      return true;
  }
  return false;
}

// The states of the loop come first, since they are the likeliest and the work is limited.
static void end_by_stuttering(Tidier *tidier) {
  const Lasso *lasso = tidier->lasso;
  uint64_t most = judge_work(tidier->judge) + MOST_WORK;
  int loop_start = lasso->loop_start;
  for (int step = loop_start; step < lasso->edges.count && judge_work(tidier->judge) < most; step++)
    try_stuttering(tidier, step);
  for (int step = 0; step < loop_start && judge_work(tidier->judge) < most; step++)
    if (try_stuttering(tidier, step))
      return;
}

// Tries to drop the self-loops among the steps from `first` to before `end`.
static bool try_dropping(Tidier *tidier, int first, int end) {
  const Lasso *lasso = tidier->lasso;
  Lasso *trial = &tidier->trial;
  trial->edges.count = 0;
  for (int step = 0; step < lasso->edges.count; step++) {
    if (step == lasso->loop_start)
      trial->loop_start = trial->edges.count;
    if (step < first || step >= end || !is_self_loop(lasso, step))
      trial->edges.items[trial->edges.count++] = lasso->edges.items[step];
  }
  return trial->edges.count < lasso->edges.count && adopt_trial(tidier);
}

// A globally fair loop needs its self-loops.
static void drop_self_loops(Tidier *tidier) {
  const Lasso *lasso = tidier->lasso;
  try_dropping(tidier, 0, lasso->loop_start);
  bool keeps_loop = tidier->graph->is_globally_fair;
  if (!keeps_loop)
    try_dropping(tidier, lasso->loop_start, lasso->edges.count);
  uint64_t most = judge_work(tidier->judge) + MOST_WORK;
  for (int step = keeps_loop ? lasso->loop_start : lasso->edges.count;
       step-- > 0 && judge_work(tidier->judge) < most;)
    if (is_self_loop(lasso, step))
      try_dropping(tidier, step, step + 1);
}

// The run stays the same.
static void start_loop_early(Lasso *lasso) {
  while (lasso->loop_start > 0 &&
         is_same(lasso->edges.items[lasso->loop_start - 1], *VECTOR_LAST(&lasso->edges)) &&
         source_of(lasso, lasso->loop_start - 1) == source_of(lasso, lasso->edges.count - 1)) {
    lasso->loop_start--;
    lasso->edges.count--;
  }
}

__attribute__((unused)) static bool is_run(const Graph *graph, const Lasso *lasso) {
  for (int step = 0; step < lasso->edges.count; step++) {
    Edges edges = graph->edges[source_of(lasso, step)];
    uint32_t i = 0;
    while (i < edges.count && !is_same(edges.items[i], lasso->edges.items[step]))
      i++;
    if (i == edges.count)
      return false;
  }
  return lasso->loop_start < lasso->edges.count &&
         source_of(lasso, lasso->loop_start) == source_of(lasso, lasso->edges.count);
}

void tidy_lasso(Effort *effort, const Graph *graph, const Formula *formula, Lasso *lasso) {
  Tidier tidier = {.graph = graph, .judge = judge_new(effort, graph, formula), .lasso = lasso};
  tidier.trial.edges.items = effort_zeroed(effort, lasso->edges.count * sizeof(Edge));
  assert(judge_accepts(tidier.judge, lasso));
  end_by_stuttering(&tidier);
  drop_self_loops(&tidier);
  start_loop_early(lasso);
  assert(is_run(graph, lasso) && judge_accepts(tidier.judge, lasso));
}
