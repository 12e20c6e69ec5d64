// liveness_twin.h: the slow twin of liveness_find, for graphs of a dozen edges. On a loop, the
// value of [] or <> depends only on the set of edges taken, so it tries every set. It then walks
// backwards from the loop, where each step fixes the values before it from those after it.
// Formulas with U, R or X need liveness_tableau.h to find their loops.
#pragma once

#include "search/liveness/liveness.h"

#include <glib.h>

enum { TWIN_MOST_EDGES = 12, TWIN_MOST_PARTS = 4096 };

typedef struct {
  const Formula *formula;
  int left, right;
} TwinPart;

typedef struct {
  const Graph *graph;
  int edge_count;
  uint32_t sources[TWIN_MOST_EDGES];
  Edge edges[TWIN_MOST_EDGES];
  int part_count;
  TwinPart parts[TWIN_MOST_PARTS];
  GHashTable *seen; // Strings: a state, then '0' or '1' for each part.
} Twin;

static int twin_add_part(Twin *twin, const Formula *formula) {
  if (!formula)
    return 0;
  TwinPart part = {.formula = formula, .left = twin_add_part(twin, formula->left)};
  part.right = twin_add_part(twin, formula->right);
  g_assert(twin->part_count < TWIN_MOST_PARTS);
  twin->parts[twin->part_count] = part;
  return twin->part_count++;
}

// The part whose value one step on matters to this one.
static int twin_awaited(const Twin *twin, int index) {
  return twin->parts[index].formula->kind == FORMULA_NEXT ? twin->parts[index].left : index;
}

// `later` is the value of the awaited part one step on.
static char twin_value(const Twin *twin, int index, uint32_t label, const char *now, bool later) {
  TwinPart part = twin->parts[index];
  const uint64_t *atoms = twin->graph->labels + (size_t)label * twin->graph->label_words;
  bool left = part.formula->left && now[part.left] == '1';
  bool right = part.formula->right && now[part.right] == '1';
  bool values[] = {[FORMULA_TRUE] = true,
                   [FORMULA_ATOM] = atoms[part.formula->atom / 64] >> part.formula->atom % 64 & 1,
                   [FORMULA_NOT] = !left,
                   [FORMULA_AND] = left && right,
                   [FORMULA_OR] = left || right,
                   [FORMULA_ALWAYS] = left && later,
                   [FORMULA_EVENTUALLY] = left || later,
                   [FORMULA_UNTIL] = right || (left && later),
                   [FORMULA_RELEASE] = right && (left || later),
                   [FORMULA_NEXT] = later};
  return values[part.formula->kind] ? '1' : '0';
}

// Whether a path from an initial state to `state` satisfies the formula, given the values there.
static bool twin_reaches(Twin *twin, uint32_t state, const char *values) {
  if (!g_hash_table_add(twin->seen, g_strdup_printf("%u %s", state, values)))
    return false;
  for (uint32_t i = 0; i < twin->graph->initial_count; i++)
    if (twin->graph->initial[i] == state && values[twin->part_count - 1] == '1')
      return true;
  g_autofree char *before = g_malloc0(twin->part_count + 1);
  for (int edge = 0; edge < twin->edge_count; edge++) {
    if (twin->edges[edge].target != state)
      continue;
    for (int i = 0; i < twin->part_count; i++)
      before[i] = twin_value(twin, i, twin->edges[edge].label, before,
                             values[twin_awaited(twin, i)] == '1');
    if (twin_reaches(twin, twin->sources[edge], before))
      return true;
  }
  return false;
}

static bool twin_is_loop(const Twin *twin, unsigned set) {
  unsigned forwards = 1U << twin->sources[__builtin_ctz(set)], backwards = forwards, touched = 0;
  for (uint32_t round = 0; round < twin->graph->state_count; round++)
    for (unsigned rest = set; rest; rest &= rest - 1) {
      int edge = __builtin_ctz(rest);
      unsigned source = 1U << twin->sources[edge], target = 1U << twin->edges[edge].target;
      touched |= source | target;
      forwards |= forwards & source ? target : 0;
      backwards |= backwards & target ? source : 0;
    }
  return forwards == touched && backwards == touched;
}

static bool twin_is_fair(const Twin *twin, unsigned set) {
  unsigned visited = 0;
  for (unsigned rest = set; rest; rest &= rest - 1)
    visited |= 1U << twin->sources[__builtin_ctz(rest)];
  for (int edge = 0; twin->graph->is_globally_fair && edge < twin->edge_count; edge++)
    if (visited >> twin->sources[edge] & 1 && !(set >> edge & 1))
      return false;
  return true;
}

// Fills in the values at each of the steps of a lasso. Those of [] and R are greatest fixed points.
static void twin_evaluate(const Twin *twin, const Edge *steps, int count, int loop_start,
                          char *values) {
  size_t row = twin->part_count + 1;
  for (int i = 0; i < twin->part_count; i++) {
    FormulaKind kind = twin->parts[i].formula->kind;
    values[loop_start * row + i] = kind == FORMULA_ALWAYS || kind == FORMULA_RELEASE ? '1' : '0';
    for (int round = 0; round < 2; round++)
      for (int step = count; step-- > 0;) {
        const char *after = values + (step + 1 < count ? step + 1 : loop_start) * row;
        values[step * row + i] = twin_value(twin, i, steps[step].label, values + step * row,
                                            after[twin_awaited(twin, i)] == '1');
      }
  }
}

static bool twin_try_loop(Twin *twin, unsigned set) {
  Edge loop[TWIN_MOST_EDGES];
  int count = 0;
  for (unsigned rest = set; rest; rest &= rest - 1)
    loop[count++] = twin->edges[__builtin_ctz(rest)];
  g_autofree char *values = g_malloc0_n(count, twin->part_count + 1);
  twin_evaluate(twin, loop, count, 0, values);
  return twin_reaches(twin, twin->sources[__builtin_ctz(set)], values);
}

static Twin *twin_new(const Graph *graph, const Formula *formula) {
  Twin *twin = g_new(Twin, 1);
  twin->graph = graph;
  twin->edge_count = twin->part_count = 0;
  twin_add_part(twin, formula);
  for (uint32_t state = 0; state < graph->state_count; state++)
    for (uint32_t i = 0; i < graph->edges[state].count; i++) {
      g_assert(twin->edge_count < TWIN_MOST_EDGES);
      twin->sources[twin->edge_count] = state;
      twin->edges[twin->edge_count++] = graph->edges[state].items[i];
    }
  return twin;
}

static bool twin_has_lasso(const Graph *graph, const Formula *formula) {
  g_autofree Twin *twin = twin_new(graph, formula);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  twin->seen = seen;
  for (unsigned set = 1; set < 1U << twin->edge_count; set++)
    if (twin_is_fair(twin, set) && twin_is_loop(twin, set) && twin_try_loop(twin, set))
      return true;
  return false;
}

static bool twin_accepts(const Graph *graph, const Formula *formula, const Lasso *lasso) {
  g_autofree Twin *twin = twin_new(graph, formula);
  g_autofree char *values = g_malloc0_n(lasso->edges.count, twin->part_count + 1);
  twin_evaluate(twin, lasso->edges.items, lasso->edges.count, lasso->loop_start, values);
  return values[twin->part_count - 1] == '1';
}
