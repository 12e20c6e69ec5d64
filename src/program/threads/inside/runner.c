#include "program/threads/inside/runner.h"

#include "program/runtime/clock.h"
#include "program/runtime/control.h"
#include "program/runtime/link.h"
#include "program/threads/inside/run.h"
#include "program/threads/inside/script.h"

// Soon enough that no worker idles for long, and seldom enough to cost nothing.
static const double SECONDS_BETWEEN_TALLIES = 0.004;

typedef struct {
  Tally tally;
  int quota, runs;
  double last_time;
  Path shared;
} Runner;

static Runner *self;

static void adapt_quota(void) {
  double now = clock_real_seconds(CLOCK_MONOTONIC);
  self->quota =
      now - self->last_time < SECONDS_BETWEEN_TALLIES ? 2 * self->runs + 1 : self->runs / 2;
  self->last_time = now;
  self->runs = 0;
}

static Instruction send_tally(bool is_idle) {
  Search *search = &run->search;
  self->tally.is_idle = is_idle;
  self->tally.done_weight = search->done_weight;
  link_emit(&(Record){RECORD_TALLY, RECORD_BODY(self->tally)});
  self->tally = (Tally){0};
  search->done_weight = 0;
  link_ask();
  PartHeader part = link_next_part();
  if (is_idle) {
    VECTOR_RESERVE(&search->guide, (int)(part.size / sizeof(Level)));
    search->guide.count = (int)(part.size / sizeof(Level));
    link_read(search->guide.items, part.size);
  }
  return part.values[0];
}

void runner_start(void) {
  self = control_allocate(sizeof *self);
  link_emit(&(Record){.kind = RECORD_HELLO});
  link_ask();
  link_next_part();
  link_read(&run->briefing, sizeof run->briefing);
  run->search.options = run->briefing.options;
  GRAPH->model = run->briefing.options.memory_model;
  if (run->briefing.follows_script)
    script_read();
  else
    send_tally(true);
}

void runner_go_on(bool has_graph) {
  if (!has_graph) {
    send_tally(true);
    search_begin(&run->search);
  } else if (++self->runs > self->quota) {
    adapt_quota();
    while (send_tally(false) == INSTRUCTION_SHARE && search_share(&run->search, &self->shared))
      link_emit(&(Record){RECORD_SHARE, .data = self->shared.items,
                          .data_size = self->shared.count * sizeof(Level)});
  }
  run_restart();
}

void runner_end_run(bool is_complete) {
  self->tally.executions += is_complete;
  self->tally.blocked += !is_complete;
  runner_go_on(!run->briefing.follows_script && search_advance(&run->search));
}
