#include "brute_force.h"

enum { MOST_GRAPHS = 20000 };

typedef struct {
  const Litmus *litmus;
  Model model;
  GHashTable *seen;
  Behaviours *behaviours;
} Walk;

typedef struct {
  Execution execution;
  int at[LITMUS_THREADS], last[LITMUS_THREADS];
  int results[LITMUS_THREADS][LITMUS_LENGTH];
} State;

static void visit(Walk *walk, const State *state);

static char *identity_of(const State *state) {
  GString *identity = g_string_new("");
  const Node *nodes = state->execution.nodes;
  for (int thread = 0; thread < LITMUS_THREADS; thread++) {
    g_string_append_c(identity, 'A' + state->at[thread]);
    for (const Node *node = nodes; node < nodes + state->execution.count; node++)
      if (node->thread == thread)
        g_string_append_c(
            identity,
            'a' + (node->reads && node->source != INITIAL ? nodes[node->source].rank : node->rank));
  }
  return g_string_free(identity, false);
}

static const Node *last_write(const State *state, int place) {
  static const Node initial;
  const Node *last = &initial, *nodes = state->execution.nodes;
  for (const Node *node = nodes; node < nodes + state->execution.count; node++)
    if (node->writes && node->place == place && node->rank > last->rank)
      last = node;
  return last;
}

static void finish(Walk *walk, State state, int thread) {
  state.results[thread][state.at[thread]] = state.last[thread];
  state.at[thread] = litmus_next(walk->litmus, thread, state.at[thread], state.last[thread]);
  visit(walk, &state);
}

static void write_anywhere(Walk *walk, const State *state, Node write) {
  write.writes = true;
  for (write.rank = 1; write.rank <= last_write(state, write.place)->rank + 1; write.rank++) {
    State next = *state;
    for (Node *node = next.execution.nodes; node < next.execution.nodes + next.execution.count;
         node++)
      node->rank += node->writes && node->place == write.place && node->rank >= write.rank;
    next.execution.nodes[next.execution.count++] = write;
    finish(walk, next, write.thread);
  }
}

static bool must_wait(Code code, int value) {
  return code == LOCK ? value != 0 : code == AWAIT && !value;
}

static void read_from(Walk *walk, State state, Node node, int source) {
  int value = source == INITIAL ? 0 : state.execution.nodes[source].value;
  bool fails = (node.code == SWAP_IF_ZERO || node.code == TRY_LOCK) && value;
  if (must_wait(node.code, value))
    return;
  Node *read = &state.execution.nodes[state.execution.count++];
  *read = node;
  read->reads = true;
  read->source = source;
  if (fails)
    read->order = node.code == TRY_LOCK ? __ATOMIC_RELAXED : litmus_failure_order(node.order);
  state.last[node.thread] = value;
  node.value += node.code == ADD ? value : 0;
  if (fails || node.code == LOAD || node.code == AWAIT)
    finish(walk, state, node.thread);
  else
    write_anywhere(walk, &state, node);
}

static void step(Walk *walk, const State *state, int thread, Instruction it) {
  Node node = {thread, state->at[thread], it.code, it.place, it.order, .value = it.value};
  if (it.code == STORE || it.code == UNLOCK) {
    write_anywhere(walk, state, node);
  } else if (it.code == FENCE || it.code == SKIP_IF_SET || it.code >= PLAIN_READ) {
    State next = *state;
    node.order = it.code == FENCE ? it.order : __ATOMIC_RELAXED;
    if (it.code != SKIP_IF_SET)
      next.execution.nodes[next.execution.count++] = node;
    finish(walk, next, thread);
  } else {
    read_from(walk, *state, node, INITIAL);
    for (int i = 0; i < state->execution.count; i++)
      if (state->execution.nodes[i].writes && state->execution.nodes[i].place == it.place)
        read_from(walk, *state, node, i);
  }
}

static void count_execution(Walk *walk, const State *state) {
  GString *output = g_string_new("");
  for (int thread = 0; thread < walk->litmus->threads; thread++)
    for (int at = 0; at < walk->litmus->lengths[thread]; at++)
      g_string_append_printf(output, "%d ", state->results[thread][at]);
  for (int place = 0; place < LITMUS_VARIABLES; place++)
    g_string_append_printf(output, "%d ", last_write(state, place)->value);
  g_hash_table_add(walk->behaviours->outputs, g_string_free(output, false));
  walk->behaviours->executions++;
}

static void visit(Walk *walk, const State *state) {
  if (g_hash_table_size(walk->seen) >= MOST_GRAPHS ||
      !g_hash_table_add(walk->seen, identity_of(state)) ||
      !axioms_allow(&state->execution, walk->model))
    return;
  walk->behaviours->can_race |=
      walk->litmus->has_plain && axioms_find_race(&state->execution, walk->model);
  int running = 0, waiting = 0;
  for (int thread = 0; thread < walk->litmus->threads; thread++) {
    if (state->at[thread] >= walk->litmus->lengths[thread])
      continue;
    Instruction it = walk->litmus->code[thread][state->at[thread]];
    running++;
    waiting += must_wait(it.code, last_write(state, it.place)->value);
    step(walk, state, thread, it);
  }
  walk->behaviours->can_hang |= running && running == waiting;
  if (!running)
    count_execution(walk, state);
}

bool brute_force(const Litmus *litmus, Model model, Behaviours *behaviours) {
  *behaviours =
      (Behaviours){.outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  visit(&(Walk){litmus, model, seen, behaviours}, &(State){0});
  return g_hash_table_size(seen) < MOST_GRAPHS;
}
