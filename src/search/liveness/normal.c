#include "search/liveness/normal.h"

// A subformula, or its negation. Its formula never starts with FORMULA_NOT.
typedef struct Signed Signed;
struct Signed {
  const Formula *formula;
  bool is_negated;
  const Signed *chain; // The last chain that it was found in.
  Term *term;
};

typedef EFFORT_LIST(Signed *) SignedList;

typedef struct {
  Terms *terms;
  Interner *known;
} Normaliser;

static Term *convert(Normaliser *normaliser, Signed *part, int depth);

static Signed *signed_of(Normaliser *normaliser, const Formula *formula, bool is_negated) {
  term_spend(normaliser->terms, 1);
  for (; formula->kind == FORMULA_NOT; formula = formula->left) {
    term_spend(normaliser->terms, 1);
    is_negated = !is_negated;
  }
  void **place = interner_place(normaliser->known, effort_key((uintptr_t)formula | is_negated));
  if (!*place)
    *place = arena_copy(&normaliser->terms->effort->arena,
                        &(Signed){.formula = formula, .is_negated = is_negated}, sizeof(Signed));
  return *place;
}

static FormulaKind kind_of(const Signed *part) {
  return part->is_negated ? term_dual(part->formula->kind) : part->formula->kind;
}

static bool is_temporal(FormulaKind kind) {
  return kind == FORMULA_ALWAYS || kind == FORMULA_EVENTUALLY;
}

// The distinct operands of a chain of one connective, from left to right.
static SignedList operands_of(Normaliser *normaliser, Signed *chain) {
  Effort *effort = normaliser->terms->effort;
  SignedList pending = {0}, operands = {0};
  EFFORT_PUSH(effort, &pending, chain);
  while (pending.count) {
    Signed *part = pending.items[--pending.count];
    if (part->chain == chain)
      continue;
    part->chain = chain;
    if (kind_of(part) != kind_of(chain) || part->term) {
      EFFORT_PUSH(effort, &operands, part);
      continue;
    }
    EFFORT_PUSH(effort, &pending, signed_of(normaliser, part->formula->right, part->is_negated));
    EFFORT_PUSH(effort, &pending, signed_of(normaliser, part->formula->left, part->is_negated));
  }
  effort_release(effort, pending.items);
  return operands;
}

static Term *convert_junction(Normaliser *normaliser, Signed *chain, int depth) {
  Effort *effort = normaliser->terms->effort;
  SignedList operands = operands_of(normaliser, chain);
  TermList converted = {0};
  VECTOR_EACH(operand, &operands)
    EFFORT_PUSH(effort, &converted, convert(normaliser, *operand, depth + 1));
  effort_release(effort, operands.items);
  return term_join(normaliser->terms, kind_of(chain), &converted);
}

// A chain of [] and <> means the same as its last operator, after the other one if that occurs.
static Term *convert_temporal(Normaliser *normaliser, Signed *part, int depth) {
  FormulaKind last = kind_of(part);
  bool has_both = false;
  while (is_temporal(kind_of(part))) {
    has_both |= kind_of(part) != last;
    last = kind_of(part);
    part = signed_of(normaliser, part->formula->left, part->is_negated);
  }
  Term *term = term_temporal(normaliser->terms, last, convert(normaliser, part, depth + 1));
  return has_both ? term_temporal(normaliser->terms, term_dual(last), term) : term;
}

static Term *convert_operand(Normaliser *normaliser, const Signed *part, const Formula *operand,
                             int depth) {
  return convert(normaliser, signed_of(normaliser, operand, part->is_negated), depth + 1);
}

static Term *convert_binary(Normaliser *normaliser, const Signed *part, int depth) {
  Term *left = convert_operand(normaliser, part, part->formula->left, depth);
  Term *right = convert_operand(normaliser, part, part->formula->right, depth);
  return term_binary(normaliser->terms, kind_of(part), left, right);
}

static Term *convert(Normaliser *normaliser, Signed *part, int depth) {
  if (part->term)
    return part->term;
  if (depth > LIVENESS_MOST_DEPTH)
    effort_abandon(normaliser->terms->effort, LIVENESS_FORMULA_TOO_LARGE);
  FormulaKind kind = kind_of(part);
  if (kind == FORMULA_AND || kind == FORMULA_OR)
    part->term = convert_junction(normaliser, part, depth);
  else if (is_temporal(kind))
    part->term = convert_temporal(normaliser, part, depth);
  else if (kind == FORMULA_UNTIL || kind == FORMULA_RELEASE)
    part->term = convert_binary(normaliser, part, depth);
  else if (kind == FORMULA_NEXT)
    part->term =
        term_next(normaliser->terms, convert_operand(normaliser, part, part->formula->left, depth));
  else if (kind == FORMULA_TRUE || kind == FORMULA_FALSE)
    part->term = term_constant(normaliser->terms, kind == FORMULA_TRUE);
  else
    part->term = term_literal(normaliser->terms, part->formula->atom, part->is_negated);
  return part->term;
}

Term *normal_form(Terms *terms, const Formula *formula) {
  Normaliser normaliser = {terms, effort_interner(terms->effort)};
  return convert(&normaliser, signed_of(&normaliser, formula, false), 0);
}
