#include "program/threads/graph/store_order.h"

#include <sys/param.h>

// Of each thread, all of its first so many events come before, and the reads among some more.
typedef struct {
  int all, reads;
  int all_done, reads_done;
} Past;

typedef struct {
  bool is_sequential;
  bool has_grown;
  Past threads[MOST_THREADS];
} Walk;

static void include_with_past(Walk *walk, const Event *event, bool as_write) {
  if (event->thread == NO_THREAD)
    return;
  Past *past = &walk->threads[event->thread];
  int all = as_write || walk->is_sequential ? event->index + 1 : event->barrier_count;
  walk->has_grown |= all > past->all || event->index >= past->reads;
  past->all = MAX(past->all, all);
  past->reads = MAX(past->reads, event->index + 1);
}

static void include(Walk *walk, const Event *event) {
  include_with_past(walk, event, event->kind == EVENT_WRITE);
}

static void include_source(Walk *walk, const Event *event) {
  if (event->source && event->kind != EVENT_BLOCKED && event->source->thread != event->thread)
    include(walk, event->source);
}

static void include_overwritten(Walk *walk, const Event *write) {
  include(walk, write->earlier);
  for (const Event *reader = write->earlier->first_reader; reader; reader = reader->next_reader)
    include(walk, reader);
}

static bool has(const Walk *walk, const Event *write) {
  return write->index < walk->threads[write->thread].all;
}

// Walks back along program order, reads-from, coherence and from-reads (Alglave, Maranget and
// Tautschnig, "Herding cats", 2014). Choosing an earlier write than one it meets would close a
// cycle.
Event *store_order_earliest(const Graph *graph, const Event *last, bool is_plain_load,
                            bool is_sequential, Event *earliest) {
  Walk walk;
  walk.has_grown = false;
  walk.is_sequential = is_sequential;
  memset(walk.threads, 0, graph->width * sizeof(Past));
  Event *latest = earliest->location->last;
  include_with_past(&walk, last, !is_plain_load);
  for (walk.has_grown = true; walk.has_grown && !has(&walk, latest);) {
    walk.has_grown = false;
    for (int thread = 0; thread < graph->width; thread++) {
      Past *past = &walk.threads[thread];
      Event *const *line = graph->lines[thread].items;
      while (past->reads_done < past->reads)
        include_source(&walk, line[past->reads_done++]);
      for (; past->all_done < past->all; past->all_done++)
        if (line[past->all_done]->kind == EVENT_WRITE)
          include_overwritten(&walk, line[past->all_done]);
    }
  }
  while (latest != earliest && !has(&walk, latest))
    latest = latest->earlier;
  return latest;
}
