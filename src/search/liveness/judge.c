#include "search/liveness/judge.h"

#include "search/liveness/bits.h"

typedef struct {
  const Formula *formula;
  size_t left, right; // Places in the list of parts.
} Part;

struct Judge {
  Effort *effort;
  const Graph *graph;
  EFFORT_LIST(Part) parts; // Each after its operands.
  bool has_next;
  EFFORT_LIST(uint32_t) steps; // The labels of a lasso. Repeats are left out unless X can see them.
  size_t loop_start;
  EFFORT_LIST(uint64_t) values; // For each part, the set of steps from which it holds.
  uint64_t work;
};

static size_t *place_of(Effort *effort, Interner *places, const Formula *formula) {
  void **place = interner_place(places, effort_key((uintptr_t)formula));
  if (!*place)
    *place = arena_copy(&effort->arena, &(size_t){SIZE_MAX}, sizeof(size_t));
  return *place;
}

Judge *judge_new(Effort *effort, const Graph *graph, const Formula *formula) {
  Judge *judge = ARENA_NEW(&effort->arena, Judge, 1);
  *judge = (Judge){.effort = effort, .graph = graph};
  Interner *places = effort_interner(effort);
  EFFORT_LIST(const Formula *) path = {0};
  EFFORT_PUSH(effort, &path, formula);
  while (path.count) {
    const Formula *last = *VECTOR_LAST(&path);
    Part part = {last, last->left ? *place_of(effort, places, last->left) : 0,
                 last->right ? *place_of(effort, places, last->right) : 0};
    if (part.left == SIZE_MAX || part.right == SIZE_MAX) {
      EFFORT_PUSH(effort, &path, part.left == SIZE_MAX ? last->left : last->right);
      continue;
    }
    *place_of(effort, places, last) = judge->parts.count;
    EFFORT_PUSH(effort, &judge->parts, part);
    judge->has_next |= last->kind == FORMULA_NEXT;
    path.count--;
  }
  return judge;
}

static void read_steps(Judge *judge, const Lasso *lasso) {
  judge->steps.count = 0;
  for (int i = 0; i < lasso->edges.count; i++) {
    uint32_t label = lasso->edges.items[i].label;
    if (i == lasso->loop_start)
      judge->loop_start = judge->steps.count;
    if (judge->has_next || i == 0 || i == lasso->loop_start ||
        label != lasso->edges.items[i - 1].label)
      EFFORT_PUSH(judge->effort, &judge->steps, label);
  }
}

// The number of steps from which the operand will at some time have the value `sought`.
static size_t steps_that_see(const Judge *judge, const uint64_t *operand, bool sought) {
  size_t count = judge->steps.count;
  while (count > 0 && bits_has(operand, count - 1) != sought)
    count--;
  return count > judge->loop_start ? judge->steps.count : count;
}

// For U, which `is_until`, or R. The first round of the loop finds the value at its start.
static void evaluate_binary(const Judge *judge, bool is_until, const uint64_t *left,
                            const uint64_t *right, uint64_t *values) {
  bool value = !is_until;
  for (int round = 0; round < 2; round++)
    for (size_t step = judge->steps.count; step-- > (round ? 0 : judge->loop_start);) {
      value = is_until ? bits_has(right, step) || (bits_has(left, step) && value)
                       : bits_has(right, step) && (bits_has(left, step) || value);
      if (round && value)
        bits_add(values, step);
    }
}

static void evaluate_next(const Judge *judge, const uint64_t *operand, uint64_t *values) {
  for (size_t step = 0; step < judge->steps.count; step++)
    if (bits_has(operand, step + 1 < judge->steps.count ? step + 1 : judge->loop_start))
      bits_add(values, step);
}

static void evaluate(const Judge *judge, const Part *part, uint64_t *values) {
  size_t words = bits_words(judge->steps.count);
  const uint64_t *left = judge->values.items + part->left * words;
  const uint64_t *right = judge->values.items + part->right * words;
  FormulaKind kind = part->formula->kind;
  for (size_t i = 0; i < words; i++)
    values[i] = kind == FORMULA_AND    ? left[i] & right[i]
                : kind == FORMULA_OR   ? left[i] | right[i]
                : kind == FORMULA_NOT  ? ~left[i]
                : kind == FORMULA_TRUE ? UINT64_MAX
                                       : 0;
  const Graph *graph = judge->graph;
  if (kind == FORMULA_ATOM)
    for (size_t step = 0; step < judge->steps.count; step++)
      if (bits_has(graph->labels + (size_t)judge->steps.items[step] * graph->label_words,
                   part->formula->atom))
        bits_add(values, step);
  if (kind == FORMULA_EVENTUALLY)
    for (size_t step = steps_that_see(judge, left, true); step-- > 0;)
      bits_add(values, step);
  if (kind == FORMULA_ALWAYS)
    for (size_t step = steps_that_see(judge, left, false); step < judge->steps.count; step++)
      bits_add(values, step);
  if (kind == FORMULA_UNTIL || kind == FORMULA_RELEASE)
    evaluate_binary(judge, kind == FORMULA_UNTIL, left, right, values);
  if (kind == FORMULA_NEXT)
    evaluate_next(judge, left, values);
}

bool judge_accepts(Judge *judge, const Lasso *lasso) {
  read_steps(judge, lasso);
  size_t words = bits_words(judge->steps.count);
  EFFORT_RESERVE(judge->effort, &judge->values, judge->parts.count * words);
  for (size_t i = 0; i < judge->parts.count; i++) {
    if (i % 64 == 0)
      effort_poll(judge->effort);
    evaluate(judge, &judge->parts.items[i], judge->values.items + i * words);
  }
  judge->work += lasso->edges.count + judge->parts.count * (judge->steps.count + 8);
  return judge->values.items[(judge->parts.count - 1) * words] & 1;
}

uint64_t judge_work(const Judge *judge) {
  return judge->work;
}
