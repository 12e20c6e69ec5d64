#include "program/threads/graph/view.h"

#include <stdbool.h>
#include <sys/param.h>

const View view_empty;

static bool covers(const View *view, const View *other) {
  for (int thread = 0; view != other && thread < other->width; thread++)
    if (other->counts[thread] > view_count(view, thread))
      return false;
  return true;
}

const View *view_join(Pool *pool, const View *view, const View *other, int thread, int count) {
  if (count <= view_count(view, thread) && covers(view, other))
    return view;
  int width = MAX(MAX(view->width, other->width), thread + 1);
  View *joined = pool_take(pool, sizeof *joined + width * sizeof(int));
  joined->width = width;
  for (int i = 0; i < width; i++)
    joined->counts[i] = MAX(view_count(view, i), view_count(other, i));
  joined->counts[thread] = MAX(joined->counts[thread], count);
  return joined;
}
