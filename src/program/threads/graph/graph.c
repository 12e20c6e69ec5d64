#include "program/threads/graph/graph.h"

Location *graph_new_location(Graph *graph, char *address, int size, Value initial) {
  Location *location = pool_take(&graph->pool, sizeof *location);
  *location =
      (Location){.initial = {initial, .location = location, .before = &view_empty,
                             .causes = &view_empty, .slot = -1, .stamp = -1, .kind = EVENT_WRITE,
                             .thread = NO_THREAD, .message = &view_empty},
                 .last = &location->initial,
                 .address = address,
                 .size = size};
  return location;
}

// Under sc every access is sequentially consistent, and under tso each at least acquires and
// releases.
static int order_under(MemoryModel model, int order) {
  return model == MODEL_SC                           ? SEQUENTIAL
         : model == MODEL_TSO && order != SEQUENTIAL ? ACQUIRE_RELEASE
                                                     : order;
}

static Event *new_event(Graph *graph, Attempt *attempt, EventKind kind, int order) {
  static const Event nothing = {.before = &view_empty, .causes = &view_empty, .index = -1};
  Event *event = pool_take(&graph->pool, sizeof *event),
        *previous = graph_last_of(graph, attempt->thread);
  const Event *last = previous ? previous : &nothing;
  *event = (Event){.attempt = attempt,
                   .location = attempt->location,
                   .previous = previous,
                   .before = last->before,
                   .causes = last->causes,
                   .index = last->index + 1,
                   .kind = kind,
                   .thread = attempt->thread,
                   .order = order_under(graph->model, order),
                   .release_fence = last->release_fence,
                   .sequential_fence = last->sequential_fence,
                   .barrier_count = last->barrier_count};
  return event;
}

static void follow(Graph *graph, Event *event, Event *source) {
  event->source = source;
  if (!graph_causes(source, event))
    event->causes =
        view_join(&graph->pool, event->causes, source->causes, source->thread, source->index + 1);
}

static void acquire(Graph *graph, Event *event, const View *message) {
  event->before = view_join(&graph->pool, event->before, message, 0, 0);
}

static void make_barrier(Event *event) {
  event->barrier_count = event->index + 1;
}

Event *graph_new_read(Graph *graph, Attempt *attempt, Event *source, int variant) {
  const Operation *operation = &attempt->operation;
  Effect effect = operation_apply(operation, variant, &(Value){source->value});
  bool fails = effect == EFFECT_READS && operation->kind != OP_LOAD;
  Event *read = new_event(graph, attempt, effect == EFFECT_BLOCKS ? EVENT_BLOCKED : EVENT_READ,
                          fails ? operation->failure_order : operation->order);
  read->value = source->value;
  read->variant = variant;
  read->is_update = effect == EFFECT_WRITES;
  read->was_stale = source->later || variant;
  follow(graph, read, source);
  if (effect != EFFECT_BLOCKS && order_acquires(read->order))
    acquire(graph, read, source->message);
  if (effect != EFFECT_BLOCKS && (operation->kind != OP_LOAD || graph->model == MODEL_SC))
    make_barrier(read);
  return read;
}

static const View *all_before(Graph *graph, const Event *event) {
  return view_join(&graph->pool, event->before, &view_empty, event->thread, event->index + 1);
}

// As in C++20, a release sequence is a release and the updates that follow it.
static void compose_message(Graph *graph, Event *write) {
  write->message = order_releases(write->order) ? all_before(graph, write) : &view_empty;
  const Event *fence = write->release_fence;
  if (fence)
    write->message =
        view_join(&graph->pool, write->message, fence->before, fence->thread, fence->index + 1);
  if (write->is_update)
    write->message = view_join(&graph->pool, write->message, write->anchor->message, 0, 0);
}

Event *graph_new_write(Graph *graph, Attempt *attempt, Event *anchor) {
  const Operation *operation = &attempt->operation;
  Event *write = new_event(graph, attempt, EVENT_WRITE, operation->order);
  write->anchor = anchor;
  write->is_update = operation->kind != OP_STORE;
  write->value = write->is_update ? anchor->value : operation->operand;
  if (write->is_update && write->previous)
    operation_apply(operation, write->previous->variant, &write->value);
  if (write->is_update || write->order == SEQUENTIAL || operation->name)
    make_barrier(write);
  compose_message(graph, write);
  return write;
}

static bool is_fence(const Event *event) {
  return event->attempt->operation.kind == OP_FENCE;
}

static void complete_fence(Graph *graph, Event *fence) {
  for (const Event *event = fence->previous; order_acquires(fence->order) && event;
       event = event->previous) {
    if (is_fence(event) && order_acquires(event->order))
      break;
    if (event->kind == EVENT_READ)
      acquire(graph, fence, event->source->message);
  }
  if (order_releases(fence->order))
    fence->release_fence = fence;
  if (fence->order == SEQUENTIAL) {
    fence->sequential_fence = fence;
    make_barrier(fence);
  }
}

Event *graph_new_other(Graph *graph, Attempt *attempt, Event *source, int variant) {
  Event *event = new_event(graph, attempt, EVENT_OTHER, attempt->operation.order);
  event->variant = variant;
  event->was_stale = variant;
  if (is_fence(event)) {
    complete_fence(graph, event);
    return event;
  }
  event->order = RELAXED;
  int kind = attempt->operation.kind;
  if ((kind != OP_CHOOSE && kind != OP_PAUSE) || graph->model == MODEL_SC)
    make_barrier(event);
  if (source) {
    follow(graph, event, source);
    event->before = source->kind == EVENT_WRITE
                        ? view_join(&graph->pool, event->before, source->message, 0, 0)
                        : view_join(&graph->pool, event->before, source->before, source->thread,
                                    source->index + 1);
  }
  return event;
}

static void count(Graph *graph, const Event *event, int change) {
  if (event->kind == EVENT_BLOCKED)
    return;
  bool is_sequential = event->order == SEQUENTIAL;
  graph->sequential_count += is_sequential ? change : 0;
  graph->sequential_fence_count += is_sequential && event->kind == EVENT_OTHER ? change : 0;
  graph->weak_count += !is_sequential && event->kind != EVENT_OTHER &&
                               !operation_is_of_mutex(&event->attempt->operation)
                           ? change
                           : 0;
}

static void renumber_from(Event *write) {
  for (; write; write = write->later)
    write->position = write->earlier->position + 1;
}

void graph_append(Graph *graph, Event *event) {
  event->slot = graph->order.count;
  VECTOR_PUSH(&graph->order, event);
  VECTOR_PUSH(&graph->lines[event->thread], event);
  if (event->thread >= graph->width)
    graph->width = event->thread + 1;
  count(graph, event, 1);
  if (event->kind == EVENT_READ) {
    event->next_reader = event->source->first_reader;
    event->source->first_reader = event;
  } else if (event->kind == EVENT_WRITE) {
    event->earlier = event->anchor;
    event->later = event->anchor->later;
    *(event->later ? &event->later->earlier : &event->location->last) = event->anchor->later =
        event;
    renumber_from(event);
  }
}

void graph_pop(Graph *graph) {
  Event *event = graph->order.items[--graph->order.count];
  graph->lines[event->thread].count--;
  count(graph, event, -1);
  if (event->kind == EVENT_READ) {
    event->source->first_reader = event->next_reader;
  } else if (event->kind == EVENT_WRITE) {
    event->earlier->later = event->later;
    *(event->later ? &event->later->earlier : &event->location->last) = event->earlier;
    renumber_from(event->later);
  }
}
