#include "program/threads/graph/psc.h"

#include <sys/param.h>

// A thread's seq_cst events are ordered, so a set that is closed backwards is a count for each
// thread.
typedef struct {
  int count;
  int done;
  int fenced; // So many of its events have been looked at as coming before a fence.
} Past;

typedef struct {
  const Graph *graph;
  uint64_t visit;
  bool has_grown;
  Past threads[MOST_THREADS];
} Walk;

static void include_first(Walk *walk, int thread, int count) {
  walk->has_grown |= count > walk->threads[thread].count;
  walk->threads[thread].count = MAX(walk->threads[thread].count, count);
}

static int count_before(const Event *event, int thread) {
  return thread == event->thread ? event->index : view_count(event->before, thread);
}

static void include_fences_before(Walk *walk, const Event *event) {
  for (int thread = 0; walk->graph->sequential_fence_count && thread < walk->graph->width;
       thread++) {
    int count = count_before(event, thread);
    const Event *fence =
        count ? walk->graph->lines[thread].items[count - 1]->sequential_fence : NULL;
    if (fence)
      include_first(walk, thread, fence->index + 1);
  }
}

// For the start of an edge: the event itself if it is seq_cst, and each such fence before it.
static void include_start(Walk *walk, const Event *event, bool with_itself) {
  if (with_itself && event->order == SEQUENTIAL)
    include_first(walk, event->thread, event->index + 1);
  include_fences_before(walk, event);
}

// po;hb: all that comes before something that happens before the event.
static void include_strongly_before(Walk *walk, const Event *event) {
  for (int thread = 0; thread < walk->graph->width; thread++)
    include_first(walk, thread, count_before(event, thread) - (thread != event->thread));
  include_fences_before(walk, event);
}

// The last event of its thread that comes before this one and has another location, or NULL.
static const Event *last_elsewhere(const Event *event) {
  const Event *other = event->previous;
  while (other && event->location && other->location == event->location)
    other = other->previous;
  return other;
}

// po;hb;po, where each step of po changes the location.
static void include_before_elsewhere(Walk *walk, const Event *access) {
  const Event *step = last_elsewhere(access);
  for (int thread = 0; step && thread < walk->graph->width; thread++) {
    int count = view_count(step->before, thread);
    const Event *start = count > walk->threads[thread].count
                             ? last_elsewhere(walk->graph->lines[thread].items[count - 1])
                             : NULL;
    if (start)
      include_first(walk, thread, start->index + 1);
  }
}

// The writes before `end` and their readers: co and fr, or for fences alone, eco.
static void include_overwritten(Walk *walk, const Event *end, bool with_themselves) {
  Location *location = end->location;
  if (location->visit != walk->visit) {
    location->visit = walk->visit;
    location->ordered_up_to = location->observed_up_to = 0;
  }
  int *done = with_themselves ? &location->ordered_up_to : &location->observed_up_to;
  for (const Event *write = end->earlier; write && write->position >= *done;
       write = write->earlier) {
    include_start(walk, write, with_themselves);
    for (const Event *reader = write->first_reader; reader; reader = reader->next_reader)
      include_start(walk, reader, with_themselves);
  }
  *done = MAX(*done, end->position);
}

// hb between accesses to one location. For a write, co and fr already cover it.
static void include_same_location(Walk *walk, const Event *read) {
  for (int thread = 0; thread < walk->graph->width; thread++)
    for (int i = count_before(read, thread) - 1; i >= walk->threads[thread].count; i--) {
      const Event *event = walk->graph->lines[thread].items[i];
      if (event->location == read->location && event->kind <= EVENT_WRITE)
        include_start(walk, event, true);
    }
}

static void include_edges_into(Walk *walk, const Event *access) {
  if (access->kind == EVENT_WRITE)
    include_overwritten(walk, access, true);
  else if (access->kind == EVENT_READ)
    include_same_location(walk, access);
}

static void include_before_fence(Walk *walk, const Event *fence) {
  include_strongly_before(walk, fence);
  for (int thread = 0; thread < walk->graph->width; thread++)
    for (int *i = &walk->threads[thread].fenced; *i < count_before(fence, thread); ++*i) {
      const Event *event = walk->graph->lines[thread].items[*i];
      include_edges_into(walk, event);
      if (event->kind == EVENT_READ) {
        include_start(walk, event->source, false);
        include_overwritten(walk, event->source, false);
      }
    }
}

static void include_predecessors(Walk *walk, const Event *event) {
  if (event->order != SEQUENTIAL || event->kind == EVENT_BLOCKED)
    return;
  if (event->kind == EVENT_OTHER) {
    include_before_fence(walk, event);
    return;
  }
  include_first(walk, event->thread, event->index);
  if (event->previous)
    include_fences_before(walk, event->previous);
  include_before_elsewhere(walk, event);
  include_edges_into(walk, event);
}

static bool is_on_cycle(Graph *graph, const Event *start) {
  Walk walk;
  walk.graph = graph;
  walk.has_grown = false;
  walk.visit = ++graph->visits;
  memset(walk.threads, 0, graph->width * sizeof(Past));
  include_predecessors(&walk, start);
  for (walk.has_grown = true;
       walk.has_grown && walk.threads[start->thread].count <= start->index;) {
    walk.has_grown = false;
    for (int thread = 0; thread < graph->width; thread++)
      for (Past *past = &walk.threads[thread]; past->done < past->count;)
        include_predecessors(&walk, graph->lines[thread].items[past->done++]);
  }
  return walk.threads[start->thread].count > start->index;
}

// The new edges start at the event, or at a fence that happens before it.
bool psc_allows(Graph *graph, const Event *last) {
  if (last->order == SEQUENTIAL && is_on_cycle(graph, last))
    return false;
  for (int thread = 0; graph->sequential_fence_count && thread < graph->width; thread++) {
    int count = count_before(last, thread);
    const Event *fence = count ? graph->lines[thread].items[count - 1]->sequential_fence : NULL;
    if (fence && is_on_cycle(graph, fence))
      return false;
  }
  return true;
}
