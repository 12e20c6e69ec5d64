#include "program/threads/graph/model.h"

#include "program/threads/graph/psc.h"
#include "program/threads/graph/store_order.h"

static bool is_known_to(const Event *write, const Event *last) {
  if (graph_happens_before(write, last))
    return true;
  for (const Event *reader = write->first_reader; reader; reader = reader->next_reader)
    if (graph_happens_before(reader, last))
      return true;
  return false;
}

// RC11 is sequentially consistent for graphs of only mutexes and seq_cst, which is quicker to
// check.
static bool is_all_sequential(const Graph *graph) {
  return graph->model == MODEL_SC || (graph->model == MODEL_RC11 && !graph->weak_count);
}

Event *model_earliest_write(Graph *graph, const Attempt *attempt) {
  const Event *last = graph_last_of(graph, attempt->thread);
  const Operation *operation = &attempt->operation;
  Event *write = attempt->location->last;
  while (write->earlier && !(last && is_known_to(write, last)))
    write = write->earlier;
  if (!write->later || !last)
    return write;
  if (graph->model == MODEL_TSO)
    return store_order_earliest(graph, last, operation->kind == OP_LOAD, false, write);
  bool stays_sequential =
      operation_is_of_mutex(operation) ||
      (operation->order == SEQUENTIAL && operation->failure_order == SEQUENTIAL);
  if (graph->model == MODEL_SC ||
      (is_all_sequential(graph) && stays_sequential && graph->sequential_count))
    return store_order_earliest(graph, last, false, true, write);
  return write;
}

// An event that comes last at its location has no edge that leaves it, and so closes no cycle.
bool model_allows_last(Graph *graph) {
  const Event *event = *VECTOR_LAST(&graph->order);
  if (graph->model != MODEL_RC11 || graph->sequential_count < 2 || event->kind > EVENT_WRITE ||
      !(event->kind == EVENT_READ ? event->source : event)->later)
    return true;
  const Operation *operation = &event->attempt->operation;
  bool was_checked = is_all_sequential(graph) && (operation_is_of_mutex(operation) ||
                                                  operation->order == operation->failure_order);
  return was_checked || psc_allows(graph, event);
}
