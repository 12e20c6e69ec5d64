// progress.h: the observer of a long search. It writes to standard error: one line that it keeps
// rewriting on a terminal, and a line now and then elsewhere.
#pragma once

#include "report/result.h"

typedef struct {
  double next_second;
  bool line_is_open;
} Progress;

void progress_show(Progress *progress, const Statistics *statistics);
void progress_end(Progress *progress);
