#include "report/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const double FIRST_SECOND = 0.75, TERMINAL_PERIOD = 0.25, LOG_PERIOD = 10;

static void show_executions(const Statistics *statistics) {
  double done = (double)statistics->executions, total = statistics->estimated_executions;
  fprintf(stderr, "%" PRIu64 " executions", statistics->executions);
  if (done > 0 && total > done)
    fprintf(stderr, " of about %.2g (%.1f%%), about %.2g s to go", total, 100 * done / total,
            statistics->seconds * (total - done) / done);
}

static void show_states(const Statistics *statistics) {
  fprintf(stderr, "%" PRIu64 " states, %" PRIu64 " queued, depth %" PRIu64 "%s", statistics->states,
          statistics->queued, statistics->depth,
          statistics->is_in_liveness ? "; checking temporal properties" : "");
}

void progress_show(Progress *progress, const Statistics *statistics) {
  if (statistics->seconds < FIRST_SECOND || statistics->seconds < progress->next_second)
    return;
  progress_end(progress);
  fprintf(stderr, "%.0f s: ", statistics->seconds);
  if (statistics->has_states && !statistics->executions)
    show_states(statistics);
  else
    show_executions(statistics);
  progress->line_is_open = isatty(STDERR_FILENO);
  if (!progress->line_is_open)
    fputc('\n', stderr);
  progress->next_second =
      statistics->seconds + (progress->line_is_open ? TERMINAL_PERIOD : LOG_PERIOD);
}

void progress_end(Progress *progress) {
  if (progress->line_is_open)
    fputs("\r\033[K", stderr);
  progress->line_is_open = false;
}
