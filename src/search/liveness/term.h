// term.h: simplified formulas in negation normal form. Equal terms are one object.
#pragma once

#include "search/liveness/effort.h"

typedef struct Term Term;
struct Term {
  FormulaKind kind; // FORMULA_NOT is a negated atom, and has no operand.
  int atom;
  int id;
  int height;
  bool is_predicate;         // Has no temporal operator.
  bool is_eventual;          // Means the same with <> before it.
  bool is_universal;         // Means the same with [] before it.
  Term *always, *eventually; // What term_temporal made of it, or NULL.
  size_t count;
  Term *operands[];
};

typedef EFFORT_LIST(Term *) TermList;

typedef struct {
  Effort *effort;
  Interner *interner;
  size_t rewrites;
} Terms;

// Counts towards LIVENESS_MOST_REWRITES.
void term_spend(Terms *terms, size_t rewrites);

Term *term_constant(Terms *terms, bool value);
Term *term_literal(Terms *terms, int atom, bool is_negated);

// `kind` is FORMULA_AND or FORMULA_OR. The list is used up.
Term *term_join(Terms *terms, FormulaKind kind, TermList *operands);

// `kind` is FORMULA_ALWAYS or FORMULA_EVENTUALLY.
Term *term_temporal(Terms *terms, FormulaKind kind, Term *operand);

// `kind` is FORMULA_UNTIL or FORMULA_RELEASE.
Term *term_binary(Terms *terms, FormulaKind kind, Term *left, Term *right);

Term *term_next(Terms *terms, Term *operand);

// The predicate p if the term is `outer` applied to its dual applied to p, otherwise NULL.
Term *term_under_both(const Term *term, FormulaKind outer);

FormulaKind term_dual(FormulaKind kind);

static inline bool term_is_junction(const Term *term) {
  return term->kind == FORMULA_AND || term->kind == FORMULA_OR;
}
