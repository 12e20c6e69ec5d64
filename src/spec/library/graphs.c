// graphs.c: paths in the graphs of Graphs and UndirectedGraphs, and in the relations of Relation.
#include "spec/library/build.h"
#include "spec/library/tables.h"
#include "spec/value/sequence.h"

// Nodes go by their places in the set.
typedef struct {
  const Object *nodes;
  ValueList *successors; // The lists hold places, not values.
} Graph;

typedef enum { EDGES_FORWARD, EDGES_BACKWARD, EDGES_UNDIRECTED } Edges;

static void *zeroed(size_t size) {
  return memset(workspace_scratch(size), 0, size);
}

static Graph without_edges(Value nodes) {
  const Object *set = set_object(nodes);
  return (Graph){set, zeroed(set->count * sizeof(ValueList))};
}

static uint32_t successor(const Graph *graph, uint32_t node, uint32_t index) {
  return value_items(graph->successors[node].object)[index];
}

// NULL if the value does not have the form of an edge.
static const Object *ends_of(Value edge, Edges edges) {
  if (edges == EDGES_UNDIRECTED) {
    const Object *ends = value_is_set(edge) ? set_object(edge) : NULL;
    return ends && (ends->count == 1 || ends->count == 2) ? ends : NULL;
  }
  const Object *ends = value_is_function(edge) ? function_object(edge) : NULL;
  return ends && ends->kind == VALUE_TUPLE && ends->count == 2 ? ends : NULL;
}

// What is not an edge between two of the nodes is on no path, so it is left out.
static Graph graph_of(Value record, Edges edges) {
  Graph graph = without_edges(build_field_of(record, "node"));
  const Object *all = set_object(build_field_of(record, "edge"));
  for (uint32_t i = 0; i < all->count; i++) {
    const Object *ends = ends_of(all->items[i], edges);
    int64_t from = ends ? set_index(graph.nodes, ends->items[0]) : -1;
    int64_t to = ends ? set_index(graph.nodes, ends->items[ends->count - 1]) : -1;
    if (from < 0 || to < 0)
      continue;
    if (edges != EDGES_BACKWARD)
      value_list_add(&graph.successors[from], to);
    if (edges != EDGES_FORWARD)
      value_list_add(&graph.successors[to], from);
  }
  return graph;
}

// Marks the unmarked nodes that one edge or more lead to, and lists their places.
static ValueList reach(const Graph *graph, uint32_t start, bool *is_marked) {
  ValueList found = {0};
  for (uint32_t node = start, expanded = 0;; node = value_items(found.object)[expanded++]) {
    workspace_poll();
    for (uint32_t i = 0; i < graph->successors[node].count; i++) {
      uint32_t next = successor(graph, node, i);
      if (!is_marked[next])
        value_list_add(&found, next);
      is_marked[next] = true;
    }
    if (expanded == found.count)
      return found;
  }
}

static Value are_connected(const NativeCall *call, Edges edges) {
  Graph graph = graph_of(call->arguments[2], edges);
  int64_t from = set_index(graph.nodes, call->arguments[0]);
  int64_t to = set_index(graph.nodes, call->arguments[1]);
  if (from < 0 || to < 0)
    return VALUE_FALSE;
  bool *is_reached = zeroed(graph.nodes->count);
  reach(&graph, from, is_reached);
  return value_of_truth(from == to || is_reached[to]);
}

static Value are_connected_forward(const NativeCall *call) {
  return are_connected(call, EDGES_FORWARD);
}

static Value are_connected_undirected(const NativeCall *call) {
  return are_connected(call, EDGES_UNDIRECTED);
}

static bool first_reaches_all(Value record, Edges edges) {
  Graph graph = graph_of(record, edges);
  uint32_t count = graph.nodes->count;
  return count <= 1 || reach(&graph, 0, zeroed(count)).count == count;
}

static Value is_strongly_connected(const NativeCall *call) {
  return value_of_truth(first_reaches_all(call->arguments[0], EDGES_FORWARD) &&
                        first_reaches_all(call->arguments[0], EDGES_BACKWARD));
}

static Value components(const NativeCall *call) {
  Graph graph = graph_of(call->arguments[0], EDGES_UNDIRECTED);
  bool *is_placed = zeroed(graph.nodes->count);
  ValueList all = {0};
  for (uint32_t node = 0; node < graph.nodes->count; node++) {
    if (is_placed[node])
      continue;
    ValueList members = reach(&graph, node, is_placed);
    value_list_add(&members, node);
    Value *items = value_items(members.object);
    for (uint32_t i = 0; i < members.count; i++)
      items[i] = graph.nodes->items[items[i]];
    value_list_add(&all, set_of_list(&members));
  }
  return set_of_list(&all);
}

typedef struct {
  Graph graph;
  bool *is_on_path;
  ValueList paths;
} Walk;

static void extend(Walk *walk, Value path, uint32_t node) {
  if (walk->is_on_path[node])
    return;
  workspace_poll();
  path = sequence_append(path, walk->graph.nodes->items[node]);
  value_list_add(&walk->paths, path);
  walk->is_on_path[node] = true;
  for (uint32_t i = 0; i < walk->graph.successors[node].count; i++)
    extend(walk, path, successor(&walk->graph, node, i));
  walk->is_on_path[node] = false;
}

static Value simple_paths(Graph graph) {
  Walk walk = {graph, zeroed(graph.nodes->count), {0}};
  for (uint32_t node = 0; node < graph.nodes->count; node++)
    extend(&walk, value_new(VALUE_TUPLE, 0, VALUE_NONE), node);
  return set_of_list(&walk.paths);
}

static Value simple_paths_forward(const NativeCall *call) {
  return simple_paths(graph_of(call->arguments[0], EDGES_FORWARD));
}

static Value simple_paths_undirected(const NativeCall *call) {
  return simple_paths(graph_of(call->arguments[0], EDGES_UNDIRECTED));
}

// A relation is a function from pairs to Booleans.
static Value transitive_closure(const NativeCall *call) {
  Value relation = call->arguments[0], nodes = set_listed(call->arguments[1]);
  Value closure = function_new(set_describe(VALUE_PRODUCT, 1, (Value[]){build_pair(nodes, nodes)}));
  Object *pairs = value_object(closure);
  Graph graph = without_edges(nodes);
  uint32_t count = graph.nodes->count;
  for (uint32_t from = 0; from < count; from++)
    for (uint32_t to = 0; to < count; to++)
      if (value_truth(function_apply(relation, function_key(pairs, from * count + to))))
        value_list_add(&graph.successors[from], to);
  for (uint32_t from = 0; from < count; from++) {
    bool *is_reached = zeroed(count);
    reach(&graph, from, is_reached);
    for (uint32_t to = 0; to < count; to++)
      pairs->items[from * count + to] = value_of_truth(is_reached[to]);
  }
  return closure;
}

const Native graphs_natives[] = {
    {"Graphs", "SimplePath", 1, NATIVE_PURE, simple_paths_forward},
    {"Graphs", "AreConnectedIn", 3, NATIVE_PURE, are_connected_forward},
    {"Graphs", "IsStronglyConnected", 1, NATIVE_PURE, is_strongly_connected},
    {"UndirectedGraphs", "SimplePath", 1, NATIVE_PURE, simple_paths_undirected},
    {"UndirectedGraphs", "AreConnectedIn", 3, NATIVE_PURE, are_connected_undirected},
    {"UndirectedGraphs", "ConnectedComponents", 1, NATIVE_PURE, components},
    {"Relation", "ClosureByPaths", 2, NATIVE_PURE, transitive_closure},
    {0},
};
