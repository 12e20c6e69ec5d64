// liveness_tableau.h: the twin for any formula with few temporal operators. A node is a state with
// a guess at each value that one of them awaits. Every node is built, and every component is tried.
#pragma once

#include "liveness_twin.h"

#include <assert.h>

enum { TABLEAU_MOST_GUESSES = 7, TABLEAU_MOST_LINKS = TWIN_MOST_EDGES << TABLEAU_MOST_GUESSES };

typedef struct {
  unsigned source, target; // Nodes: the state, shifted past a bit for each guess.
  unsigned settled;        // The guesses that this step does not just pass on to the next.
  bool is_start;           // A run that satisfies the formula can start with it.
} TableauLink;

typedef struct {
  const Twin *twin;
  int guess_count;
  int guessed[TABLEAU_MOST_GUESSES]; // Parts.
  int link_count;
  TableauLink links[TABLEAU_MOST_LINKS];
} Tableau;

// Only <> and U that are true, and [] and R that are false, promise something of a later step.
static bool tableau_is_settled(const Twin *twin, int index, const char *now) {
  TwinPart part = twin->parts[index];
  FormulaKind kind = part.formula->kind;
  char promise = kind == FORMULA_EVENTUALLY || kind == FORMULA_UNTIL ? '1' : '0';
  return kind == FORMULA_NEXT || now[index] != promise ||
         now[part.formula->right ? part.right : part.left] == promise;
}

static TableauLink tableau_link(const Tableau *tableau, int edge, unsigned later) {
  const Twin *twin = tableau->twin;
  TableauLink link = {.source = twin->sources[edge] << tableau->guess_count,
                      .target = twin->edges[edge].target << tableau->guess_count | later};
  char now[TWIN_MOST_PARTS];
  assert(twin->part_count > 0);
  for (int i = 0, guess = 0; i < twin->part_count; i++) {
    now[i] = twin_value(twin, i, twin->edges[edge].label, now, later >> guess & 1);
    if (guess == tableau->guess_count || tableau->guessed[guess] != i)
      continue;
    link.source |= (unsigned)(now[twin_awaited(twin, i)] == '1') << guess;
    link.settled |= (unsigned)tableau_is_settled(twin, i, now) << guess++;
  }
  for (uint32_t i = 0; i < twin->graph->initial_count; i++)
    link.is_start |=
        twin->graph->initial[i] == twin->sources[edge] && now[twin->part_count - 1] == '1';
  return link;
}

// Adds to `nodes` all that they reach, or all that reach them.
static void tableau_spread(const Tableau *tableau, bool is_forwards, bool *nodes) {
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (int i = 0; i < tableau->link_count; i++) {
      TableauLink link = tableau->links[i];
      if (nodes[link.source] != is_forwards || nodes[link.target] == is_forwards)
        continue;
      nodes[link.source] = nodes[link.target] = has_grown = true;
    }
  }
}

static bool tableau_try_component(const Tableau *tableau, unsigned node, size_t node_count) {
  g_autofree bool *after = g_new0(bool, node_count);
  g_autofree bool *before = g_new0(bool, node_count);
  after[node] = before[node] = true;
  tableau_spread(tableau, true, after);
  tableau_spread(tableau, false, before);
  unsigned settled = 0, edges = 0;
  for (int i = 0; i < tableau->link_count; i++)
    if (after[tableau->links[i].source] && before[tableau->links[i].target]) {
      settled |= tableau->links[i].settled;
      edges |= 1U << (i >> tableau->guess_count);
    }
  return edges && twin_is_fair(tableau->twin, edges) && settled == (1U << tableau->guess_count) - 1;
}

static bool tableau_has_lasso(const Graph *graph, const Formula *formula) {
  g_autofree Twin *twin = twin_new(graph, formula);
  Tableau tableau = {.twin = twin};
  for (int i = 0; i < twin->part_count; i++)
    if (twin->parts[i].formula->kind >= FORMULA_ALWAYS) {
      g_assert(tableau.guess_count < TABLEAU_MOST_GUESSES);
      tableau.guessed[tableau.guess_count++] = i;
    }
  size_t node_count = (size_t)graph->state_count << tableau.guess_count;
  g_autofree bool *reached = g_new0(bool, node_count);
  for (int edge = 0; edge < twin->edge_count; edge++)
    for (unsigned later = 0; later < 1U << tableau.guess_count; later++) {
      TableauLink link = tableau.links[tableau.link_count++] = tableau_link(&tableau, edge, later);
      reached[link.target] |= link.is_start;
    }
  tableau_spread(&tableau, true, reached);
  for (unsigned node = 0; node < node_count; node++)
    if (reached[node] && tableau_try_component(&tableau, node, node_count))
      return true;
  return false;
}
