#include "report/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const double FIRST_SECOND = 1, TERMINAL_PERIOD = 0.25, LOG_PERIOD = 10;

void progress_show(Progress *progress, const Statistics *statistics) {
  if (statistics->seconds < FIRST_SECOND || statistics->seconds < progress->next_second)
    return;
  progress_end(progress);
  double done = (double)statistics->executions, total = statistics->estimated_executions;
  fprintf(stderr, "%.0f s: %" PRIu64 " executions", statistics->seconds, statistics->executions);
  if (done > 0 && total > done)
    fprintf(stderr, " of about %.2g (%.1f%%), about %.2g s to go", total, 100 * done / total,
            statistics->seconds * (total - done) / done);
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
