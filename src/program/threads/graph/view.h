// view.h: vector clocks. A view holds so many of the first events of each thread, and never
// changes.
#pragma once

#include "program/runtime/pool.h"

typedef struct {
  int width;
  int counts[];
} View;

extern const View view_empty;

static inline int view_count(const View *view, int thread) {
  return thread < view->width ? view->counts[thread] : 0;
}

// Both views, and so many events of one thread. Returns `view` itself if that adds nothing.
const View *view_join(Pool *pool, const View *view, const View *other, int thread, int count);
