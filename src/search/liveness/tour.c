#include "search/liveness/tour.h"

#include <assert.h>

// A search for the nearest untaken edge gives up after NEARBY arcs, or the tour would take
// quadratic time. It then goes by way of its start, on shortest paths that are found only once.
enum { NEARBY = 256, POLL_INTERVAL = 4096 };
#define NONE UINT32_MAX

// A step within the component. Nodes are numbered as its vertices are.
typedef struct {
  size_t edge;
  uint32_t source, target;
  uint32_t next_in; // Another arc to the same target, or NONE.
} Arc;

typedef struct {
  uint32_t first_out, first_in;
  uint32_t untaken;  // The edges of its arcs before this one are taken.
  uint32_t homeward; // The first arc of a shortest path to the start.
} Node;

// Shortest paths from `order[0]`.
typedef struct {
  uint32_t *order;
  uint32_t count;
  uint32_t *arrivals; // By node: one more than the last arc of its path, or 0.
} Tree;

typedef struct {
  Product *product;
  const FairComponent *component;
  TourStep *take;
  void *context;
  Node *nodes; // And one past the last.
  EFFORT_LIST(Arc) arcs;
  EFFORT_LIST(uint32_t) path;
  uint64_t *is_taken; // By edge.
  uint32_t start, end;
} Tour;

const size_t *tour_number_edges(Effort *effort, const Graph *graph) {
  size_t *firsts = effort_zeroed(effort, ((size_t)graph->state_count + 1) * sizeof *firsts);
  for (uint32_t state = 0; state < graph->state_count; state++)
    firsts[state + 1] = firsts[state] + graph->edges[state].count;
  return firsts;
}

uint64_t *tour_edge_set(const Product *product) {
  const FairGraph *fair = &product->fair;
  return effort_zeroed(product->effort, bits_size(fair->first_edges[fair->graph->state_count]));
}

static void mark_edges(Product *product, const FairComponent *component, Vertex vertex,
                       uint64_t *set) {
  Edges edges = product->fair.graph->edges[vertex.state];
  for (uint32_t i = 0; i < edges.count; i++) {
    Moves moves = product_moves(product, vertex.layer, edges.items[i].label);
    for (uint32_t j = 0; j < moves.count; j++)
      if (components_has_step(product, component, edges.items[i], &moves.items[j]))
        bits_add(set, product->fair.first_edges[vertex.state] + i);
  }
}

bool tour_exists(Product *product, const FairComponent *component, uint64_t *scratch) {
  const size_t *firsts = product->fair.first_edges;
  const Vertex *end = component->vertices + component->count;
  for (const Vertex *vertex = component->vertices; vertex < end; vertex++)
    for (size_t edge = firsts[vertex->state]; edge < firsts[vertex->state + 1]; edge++)
      bits_remove(scratch, edge);
  for (uint32_t i = 0; i < component->count; i++) {
    if ((i + 1) % POLL_INTERVAL == 0)
      effort_poll(product->effort);
    mark_edges(product, component, component->vertices[i], scratch);
  }
  for (const Vertex *vertex = component->vertices; vertex < end; vertex++)
    for (size_t edge = firsts[vertex->state]; edge < firsts[vertex->state + 1]; edge++)
      if (!bits_has(scratch, edge))
        return false;
  return true;
}

static uint32_t node_of(const Tour *tour, Vertex vertex) {
  const FairComponent *component = tour->component;
  return component->numbers[product_index(tour->product, vertex)] - component->first_number;
}

static void add_arc(Tour *tour, size_t edge, uint32_t source, uint32_t target) {
  if (tour->arcs.count == NONE - 1)
    effort_abandon(tour->product->effort, LIVENESS_OUT_OF_MEMORY);
  EFFORT_PUSH(tour->product->effort, &tour->arcs,
              (Arc){edge, source, target, tour->nodes[target].first_in});
  tour->nodes[target].first_in = tour->arcs.count - 1;
}

static void add_arcs(Tour *tour, uint32_t node) {
  Product *product = tour->product;
  Vertex vertex = tour->component->vertices[node];
  Edges edges = product->fair.graph->edges[vertex.state];
  for (uint32_t i = 0; i < edges.count; i++) {
    Moves moves = product_moves(product, vertex.layer, edges.items[i].label);
    for (const Move *move = moves.items; move < moves.items + moves.count; move++)
      if (components_has_step(product, tour->component, edges.items[i], move))
        add_arc(tour, product->fair.first_edges[vertex.state] + i, node,
                node_of(tour, (Vertex){edges.items[i].target, move->target}));
  }
  tour->nodes[node + 1].first_out = tour->nodes[node + 1].untaken = tour->arcs.count;
}

static void build_nodes(Tour *tour) {
  uint32_t count = tour->component->count;
  tour->nodes = effort_zeroed(tour->product->effort, ((size_t)count + 1) * sizeof(Node));
  for (uint32_t node = 0; node < count; node++)
    tour->nodes[node].first_in = tour->nodes[node].homeward = NONE;
  for (uint32_t node = 0; node < count; node++) {
    if (node % POLL_INTERVAL == 0)
      effort_poll(tour->product->effort);
    add_arcs(tour, node);
  }
}

static void find_ways_home(Tour *tour, uint32_t *queue) {
  queue[0] = tour->start;
  for (uint32_t place = 0, count = 1; place < count; place++)
    for (uint32_t arc = tour->nodes[queue[place]].first_in; arc != NONE;
         arc = tour->arcs.items[arc].next_in) {
      uint32_t source = tour->arcs.items[arc].source;
      if (source == tour->start || tour->nodes[source].homeward != NONE)
        continue;
      tour->nodes[source].homeward = arc;
      queue[count++] = source;
    }
}

static bool has_untaken(Tour *tour, uint32_t number) {
  Node *node = &tour->nodes[number];
  while (node->untaken < node[1].first_out &&
         bits_has(tour->is_taken, tour->arcs.items[node->untaken].edge))
    node->untaken++;
  return node->untaken < node[1].first_out;
}

static Tree tree_new(const Tour *tour) {
  size_t size = tour->component->count * sizeof(uint32_t);
  return (Tree){.order = effort_zeroed(tour->product->effort, size),
                .arrivals = effort_zeroed(tour->product->effort, size)};
}

// Grows the tree anew from the end of the tour. If it `is_nearby`, it stops at the first node with
// an untaken edge and returns that. Otherwise, or if there is none, the result is NONE.
static uint32_t grow(Tour *tour, Tree *tree, bool is_nearby) {
  while (tree->count)
    tree->arrivals[tree->order[--tree->count]] = 0;
  tree->order[tree->count++] = tour->end;
  for (uint32_t place = 0, work = 0; place < tree->count; place++) {
    const Node *node = &tour->nodes[tree->order[place]];
    for (uint32_t arc = node->first_out; arc < node[1].first_out; arc++) {
      if (is_nearby && work++ == NEARBY)
        return NONE;
      uint32_t target = tour->arcs.items[arc].target;
      if (target == tour->end || tree->arrivals[target])
        continue;
      tree->arrivals[target] = arc + 1;
      tree->order[tree->count++] = target;
      if (is_nearby && has_untaken(tour, target))
        return target;
    }
  }
  return NONE;
}

static void take_arc(Tour *tour, uint32_t number) {
  const FairGraph *fair = &tour->product->fair;
  Arc arc = tour->arcs.items[number];
  uint32_t state = tour->component->vertices[arc.source].state;
  Edge edge = fair->graph->edges[state].items[arc.edge - fair->first_edges[state]];
  bits_add(tour->is_taken, arc.edge);
  tour->end = arc.target;
  tour->take(tour->context, tour->component->vertices[arc.target], edge.label);
}

// The tour must be at the root of the tree.
static void descend(Tour *tour, const Tree *tree, uint32_t node) {
  for (; node != tour->end; node = tour->arcs.items[tree->arrivals[node] - 1].source)
    EFFORT_PUSH(tour->product->effort, &tour->path, tree->arrivals[node] - 1);
  while (tour->path.count)
    take_arc(tour, tour->path.items[--tour->path.count]);
}

// Ends at the start, or earlier at a node with an untaken edge.
static void head_home(Tour *tour) {
  while (tour->end != tour->start && !has_untaken(tour, tour->end))
    take_arc(tour, tour->nodes[tour->end].homeward);
}

// `distant` has an untaken edge.
static void reach_untaken(Tour *tour, Tree *nearby, const Tree *whole, uint32_t distant) {
  uint32_t near = grow(tour, nearby, true);
  if (near != NONE) {
    descend(tour, nearby, near);
    return;
  }
  head_home(tour);
  if (!has_untaken(tour, tour->end))
    descend(tour, whole, distant);
}

void tour_walk(Product *product, const FairComponent *component, Vertex start, TourStep *take,
               void *context) {
  Tour tour = {product, component, take, context, .is_taken = tour_edge_set(product)};
  tour.start = tour.end = node_of(&tour, start);
  build_nodes(&tour);
  assert(tour.arcs.items);
  Tree nearby = tree_new(&tour), whole = tree_new(&tour);
  find_ways_home(&tour, nearby.order);
  grow(&tour, &whole, false);
  for (uint32_t place = 0; place < whole.count; place++)
    while (has_untaken(&tour, whole.order[place]))
      if (has_untaken(&tour, tour.end))
        take_arc(&tour, tour.nodes[tour.end].untaken);
      else
        reach_untaken(&tour, &nearby, &whole, whole.order[place]);
  head_home(&tour);
}
