#include "search/liveness/route.h"

#include "search/liveness/tour.h"

#include <assert.h>
#include <limits.h>

enum { POLL_INTERVAL = 4096 };
#define NO_PARENT UINT32_MAX

typedef struct {
  Vertex vertex;
  uint32_t parent; // A place in the queue.
  uint32_t label;
} Arrival;

typedef struct {
  Product *product;
  Lasso *lasso;
  const uint64_t *is_fair;
  EFFORT_LIST(Arrival) queue;
  uint64_t **is_queued; // By layer, then by state.
  Vertex end;           // Of the lasso so far.
  // For the loop only:
  const FairComponent *component;
  Vertex start;
  uint64_t *marks;  // Of the loop so far.
  uint64_t *wanted; // The responses that it lacks.
} Router;

// Whether a path may end with this step.
typedef bool Goal(const Router *router, Vertex target, uint32_t label, const Move *move);

static bool is_same(Vertex left, Vertex right) {
  return left.state == right.state && left.layer == right.layer;
}

static void append(Router *router, Arrival arrival) {
  if (router->queue.count == NO_PARENT)
    effort_abandon(router->product->effort, LIVENESS_OUT_OF_MEMORY);
  EFFORT_PUSH(router->product->effort, &router->queue, arrival);
}

static void enqueue(Router *router, Arrival arrival) {
  const Product *product = router->product;
  uint64_t **is_queued = &router->is_queued[arrival.vertex.layer];
  if (!*is_queued)
    *is_queued = effort_zeroed(product->effort, bits_size(product->fair.graph->state_count));
  if (bits_has(*is_queued, arrival.vertex.state))
    return;
  bits_add(*is_queued, arrival.vertex.state);
  append(router, arrival);
}

// Returns whether a step met the goal. That one is then last in the queue.
static bool expand(Router *router, uint32_t place, Goal *goal) {
  assert(place < router->queue.count);
  Vertex vertex = router->queue.items[place].vertex;
  Edges edges = router->product->fair.graph->edges[vertex.state];
  for (const Edge *edge = edges.items; edges.count-- > 0; edge++) {
    Moves moves = product_moves(router->product, vertex.layer, edge->label);
    for (const Move *move = moves.items; move < moves.items + moves.count; move++) {
      Arrival arrival = {{edge->target, move->target}, place, edge->label};
      if (router->component &&
          !components_has_step(router->product, router->component, *edge, move))
        continue;
      if (goal(router, arrival.vertex, edge->label, move)) {
        append(router, arrival);
        return true;
      }
      enqueue(router, arrival);
    }
  }
  return false;
}

static void add_marks(Router *router, Vertex from, Arrival arrival) {
  Moves moves = product_moves(router->product, from.layer, arrival.label);
  for (uint32_t i = 0; i < moves.count; i++)
    if (moves.items[i].target == arrival.vertex.layer)
      product_add_marks(router->product, arrival.label, moves.items[i].marks, router->marks);
}

// The lasso outlives the effort, which is not charged for it, but it must not pass the limit alone.
static void lengthen(Router *router, size_t count) {
  Effort *effort = router->product->effort;
  if (count > INT_MAX / 2 || count * sizeof(Edge) > effort->allowance->limits->most_bytes)
    effort_abandon(effort, LIVENESS_OUT_OF_MEMORY);
  VECTOR_RESERVE(&router->lasso->edges, (int)count);
  router->lasso->edges.count = (int)count;
}

// Adds the path to the last arrival to the lasso, and empties the queue.
static void take_path(Router *router) {
  const Arrival *queue = router->queue.items, *last = VECTOR_LAST(&router->queue), *at;
  Lasso *lasso = router->lasso;
  size_t count = lasso->edges.count;
  for (at = last; at->parent != NO_PARENT; at = &queue[at->parent])
    count++;
  if (!router->component)
    lasso->initial = at->vertex.state;
  lengthen(router, count);
  for (at = last; at->parent != NO_PARENT; at = &queue[at->parent]) {
    lasso->edges.items[--count] = (Edge){at->vertex.state, at->label};
    if (router->component)
      add_marks(router, queue[at->parent].vertex, *at);
  }
  router->end = last->vertex;
  VECTOR_EACH(arrival, &router->queue)
    if (router->is_queued[arrival->vertex.layer])
      bits_remove(router->is_queued[arrival->vertex.layer], arrival->vertex.state);
  router->queue.count = 0;
}

static void extend(Router *router, Goal *goal) {
  for (uint32_t place = 0; !expand(router, place, goal); place++)
    if (place % POLL_INTERVAL == 0)
      effort_poll(router->product->effort);
  take_path(router);
}

static bool enters_fair(const Router *router, Vertex target, uint32_t label, const Move *move) {
  (void)label, (void)move;
  uint32_t index = product_index(router->product, target);
  return index != PRODUCT_NO_INDEX && bits_has(router->is_fair, index);
}

static bool responds(const Router *router, Vertex target, uint32_t label, const Move *move) {
  (void)target;
  return product_step_has(router->product, label, move->marks, router->wanted);
}

static bool closes_loop(const Router *router, Vertex target, uint32_t label, const Move *move) {
  (void)label, (void)move;
  return is_same(target, router->start);
}

static void find_prefix(Router *router) {
  const Graph *graph = router->product->fair.graph;
  for (uint32_t i = 0; i < graph->initial_count; i++) {
    Vertex vertex = {graph->initial[i], 0};
    enqueue(router, (Arrival){.vertex = vertex, .parent = NO_PARENT});
    if (enters_fair(router, vertex, 0, NULL)) {
      take_path(router);
      return;
    }
  }
  extend(router, enters_fair);
}

static void take_step(void *context, Vertex target, uint32_t label) {
  Router *router = context;
  if (router->lasso->edges.count % POLL_INTERVAL == 0)
    effort_poll(router->product->effort);
  lengthen(router, (size_t)router->lasso->edges.count + 1);
  *VECTOR_LAST(&router->lasso->edges) = (Edge){target.state, label};
  add_marks(router, router->end, (Arrival){.vertex = target, .label = label});
  router->end = target;
}

static bool is_complete(const Router *router) {
  return router->lasso->edges.count > router->lasso->loop_start &&
         is_same(router->end, router->start) &&
         marks_are_fair(router->marks, router->product->words);
}

// Goes to the nearest missing response until there is none, and then home, which may make requests.
static void find_loop(void *context, const FairComponent *component) {
  Router *router = context;
  if (!components_has(router->product, component, router->start))
    return;
  router->component = component;
  size_t words = router->product->words;
  if (router->product->fair.graph->is_globally_fair)
    tour_walk(router->product, component, router->start, take_step, router);
  while (!is_complete(router)) {
    for (size_t i = 0; i < words; i++)
      router->wanted[i] = marks_unanswered(router->marks[i]) << 1;
    enqueue(router, (Arrival){.vertex = router->end, .parent = NO_PARENT});
    extend(router, marks_are_fair(router->marks, words) ? closes_loop : responds);
  }
  router->component = NULL;
}

void route_find(Product *product, const uint64_t *is_fair, Lasso *lasso) {
  Arena *arena = &product->effort->arena;
  Router router = {
      .product = product,
      .lasso = lasso,
      .is_fair = is_fair,
      .is_queued = ARENA_NEW(arena, uint64_t *, product->layers.count),
      .marks = arena_copy(arena, product->permanent, (product->words + 1) * sizeof(uint64_t)),
      .wanted = ARENA_NEW(arena, uint64_t, product->words + 1)};
  find_prefix(&router);
  lasso->loop_start = lasso->edges.count;
  router.start = router.end;
  components_visit(product, &router.start, find_loop, &router);
  assert(lasso->loop_start < lasso->edges.count);
}
