// graph.h: an execution graph: the events of each thread, the write that each read takes its value
// from, and the order of the writes to each location. Events are added and removed at its end.
#pragma once

#include "base/vector.h"
#include "program/threads/graph/operation.h"
#include "program/threads/graph/view.h"
#include "program/threads/protocol.h"

enum { NO_THREAD = MOST_THREADS };

typedef struct Event Event;
typedef struct Location Location;

// An operation of one thread, shared by the events that it can become.
typedef struct {
  Operation operation;
  Location *location;
  int thread;
  int age; // How many threads were created before this one. Unlike its id, the same in any process.
  uint64_t state, changes; // Of the thread, when it came here. See spin.h.
} Attempt;

typedef enum {
  EVENT_READ,
  EVENT_WRITE,
  // An attempt at a lock that met it taken. It orders nothing, and the thread tries again once
  // there is a later write. It stays only to record that the lock's holder came first.
  EVENT_BLOCKED,
  EVENT_OTHER,
} EventKind;

// What the thread does after an event, as far as it concerns loops.
typedef enum {
  SEQUEL_UNKNOWN,
  SEQUEL_GOES_ON,
  SEQUEL_SKIPS,
  SEQUEL_SPINS,
  SEQUEL_IS_IN_DOUBT
} SequelKind;

typedef struct {
  uint8_t kind;
  uint8_t period; // In events.
  int turns;
} Sequel;

struct Event {
  Value value;
  Attempt *attempt;
  Location *location;
  Event *previous;    // In its thread.
  Event *source;      // The write that it reads, or the event that it waited for.
  const View *before; // What happens before it in other threads.
  const View *causes; // The same, through every read, however relaxed.
  int index;          // In its thread.
  int slot;           // In the graph's order.
  int stamp;          // When it was first added. A revisited read keeps its stamp, and moves.
  int variant;
  uint8_t kind, thread, order;
  bool is_update; // One of the two events of a read-modify-write.
  bool was_stale; // When it was added, there was already a later write.
  Sequel sequel;
  const Event *release_fence, *sequential_fence; // The thread's last, up to this event.
  int barrier_count; // Under tso: so many of its thread's events are visible before any later read.

  Event *next_reader; // Of the same write.
  // For a write:
  Event *first_reader;
  Event *earlier, *later; // In the location's order.
  Event *anchor;          // What came just before it there when it was added.
  int position;
  const View *message; // What an acquiring read of it learns.

  int64_t time; // On its thread's clock, in the current run.
  const void *origin;
};

struct Location {
  Event initial;
  Event *last;
  char *address;
  int size;
  const Event *stored; // The latest write that the current run has put in memory.
  uint64_t visit;      // For psc.c.
  int ordered_up_to, observed_up_to;
};

typedef VECTOR(Event *) Events;

typedef struct {
  MemoryModel model;
  Pool pool;
  Events order; // Each event comes after all that it depends on.
  Events lines[MOST_THREADS];
  int width; // No thread from here on has events.
  int sequential_count, sequential_fence_count, weak_count;
  uint64_t visits;
} Graph;

static inline Event *graph_last_of(const Graph *graph, int thread) {
  return graph->lines[thread].count ? *VECTOR_LAST(&graph->lines[thread]) : NULL;
}

// Whether `event` is within a view that belongs to the first so many events of a thread.
static inline bool graph_is_within(const Event *event, const View *view, int thread, int count) {
  return event->thread == NO_THREAD ||
         event->index < (event->thread == thread ? count : view_count(view, event->thread));
}

static inline bool graph_happens_before(const Event *event, const Event *last) {
  return graph_is_within(event, last->before, last->thread, last->index + 1);
}

static inline bool graph_causes(const Event *event, const Event *last) {
  return graph_is_within(event, last->causes, last->thread, last->index + 1);
}

Location *graph_new_location(Graph *graph, char *address, int size, Value initial);

// These make the next event of the attempt's thread. It is not added yet.
Event *graph_new_read(Graph *graph, Attempt *attempt, Event *source, int variant);
Event *graph_new_write(Graph *graph, Attempt *attempt, Event *anchor);
Event *graph_new_other(Graph *graph, Attempt *attempt, Event *source, int variant);

void graph_append(Graph *graph, Event *event);
void graph_pop(Graph *graph);

// The read of an update that is the last event of its thread still needs its write.
static inline bool graph_is_open_update(const Event *event) {
  return event && event->kind == EVENT_READ && event->is_update;
}
