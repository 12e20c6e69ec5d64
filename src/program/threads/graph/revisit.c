#include "program/threads/graph/revisit.h"

#include <limits.h>
#include <sys/param.h>

typedef struct {
  Event *event;
  Event *anchor;
  Event *new_anchor;
} Saved;

// The end of the graph's order as it was.
struct Revisit {
  int first_slot;
  int count;
  Saved saved[];
};

// `last` is the event before the write, or NULL.
static bool is_needed(const Event *event, const Event *last) {
  return last ? graph_causes(event, last) : event->thread == NO_THREAD;
}

static bool has_moved(const Event *event) {
  return event->source && event->source->stamp > event->stamp;
}

static bool was_there_for(const Event *write, const Event *event, const Event *last) {
  return write->stamp <= event->stamp || is_needed(write, last);
}

static bool took_the_latest(const Event *event, const Event *last) {
  if (event->variant || event->kind > EVENT_WRITE)
    return !event->variant;
  for (const Event *write = (event->kind == EVENT_READ ? event->source : event)->later; write;
       write = write->later)
    if (was_there_for(write, event, last))
      return false;
  return true;
}

// The last stamp, down to `lowest`, of an event that may be neither revisited nor dropped.
static int last_fixed_stamp(const Graph *graph, const Event *last, int lowest) {
  int fixed = lowest - 1;
  for (int slot = graph->order.count - 1; slot >= 0; slot--) {
    const Event *event = graph->order.items[slot];
    if (!has_moved(event) && event->stamp <= fixed)
      break;
    if (is_needed(event, last))
      continue;
    if (has_moved(event) && !is_needed(event->source, last))
      fixed = MAX(fixed, event->source->stamp);
    else if (!took_the_latest(event, last))
      fixed = MAX(fixed, event->stamp);
  }
  return fixed;
}

void revisit_list_reads(const Graph *graph, const Attempt *writer, Events *reads) {
  const Event *last = graph_last_of(graph, writer->thread);
  int lowest = INT_MAX;
  reads->count = 0;
  for (const Event *write = writer->location->last; write;
       write = is_needed(write, last) ? NULL : write->earlier)
    for (Event *reader = write->first_reader; reader; reader = reader->next_reader)
      if (!is_needed(reader, last) && took_the_latest(reader, last)) {
        VECTOR_PUSH(reads, reader);
        lowest = MIN(lowest, reader->stamp);
      }
  if (!reads->count)
    return;
  int fixed = last_fixed_stamp(graph, last, lowest), kept = 0;
  VECTOR_EACH(read, reads)
    if ((*read)->stamp > fixed)
      reads->items[kept++] = *read;
  reads->count = kept;
}

static bool is_kept(const Event *event, const Event *read, const Event *last) {
  return event->stamp < read->stamp || is_needed(event, last);
}

static Event *anchor_among_kept(const Event *write, const Event *read, const Event *last) {
  Event *anchor = write->earlier;
  while (anchor->slot > write->slot || !is_kept(anchor, read, last))
    anchor = anchor->earlier;
  return anchor;
}

Revisit *revisit_restrict(Graph *graph, const Attempt *writer, const Event *read) {
  const Event *last = graph_last_of(graph, writer->thread);
  int first = graph->order.count;
  while (first && (has_moved(graph->order.items[first - 1]) ||
                   graph->order.items[first - 1]->stamp >= read->stamp))
    first--;
  int count = graph->order.count - first;
  Revisit *revisit = pool_take(&graph->pool, sizeof *revisit + count * sizeof(Saved));
  *revisit = (Revisit){first, count};
  for (int i = 0; i < count; i++) {
    Event *event = graph->order.items[first + i];
    bool is_anchored = event->kind == EVENT_WRITE && is_kept(event, read, last);
    revisit->saved[i] =
        (Saved){event, event->anchor, is_anchored ? anchor_among_kept(event, read, last) : NULL};
  }
  while (graph->order.count > first)
    graph_pop(graph);
  for (const Saved *saved = revisit->saved; saved < revisit->saved + count; saved++)
    if (is_kept(saved->event, read, last)) {
      saved->event->anchor = saved->new_anchor;
      graph_append(graph, saved->event);
    }
  return revisit;
}

void revisit_undo(Graph *graph, const Revisit *revisit) {
  while (graph->order.count > revisit->first_slot)
    graph_pop(graph);
  for (const Saved *saved = revisit->saved; saved < revisit->saved + revisit->count; saved++) {
    saved->event->anchor = saved->anchor;
    graph_append(graph, saved->event);
  }
}
