#include "search/liveness/cases.h"

#include "search/liveness/normal.h"

// Disjunctions that would multiply the cases by more than this are left to the automaton.
enum { MOST_FACTOR = 1024 };

typedef struct {
  double case_count; // If it were split all the way; 0 until known.
  Term *lasting;
} Facts;

typedef struct {
  Terms terms;
  Interner *facts;
  Cases cases;
} Splitter;

static Facts *facts_of(Splitter *splitter, const Term *term) {
  void **place = interner_place(splitter->facts, effort_key(term->id));
  if (!*place)
    *place = ARENA_NEW(&splitter->terms.effort->arena, Facts, 1);
  return *place;
}

// A disjunction has at most one []<>p, since term_join merges them.
static bool read_pair(Terms *terms, Term *term, StreettPair *pair) {
  const Term *never = term_constant(terms, false);
  *pair = (StreettPair){never, never};
  bool is_disjunction = term->kind == FORMULA_OR;
  for (size_t i = 0; i < (is_disjunction ? term->count : 1); i++) {
    const Term *option = is_disjunction ? term->operands[i] : term;
    const Term *stays = term_under_both(option, FORMULA_EVENTUALLY);
    const Term *recurs = term_under_both(option, FORMULA_ALWAYS);
    if (stays && pair->stays == never)
      pair->stays = stays;
    else if (recurs && pair->recurs == never)
      pair->recurs = recurs;
    else
      return false;
  }
  return true;
}

// Adds the conjuncts that are pairs to `pairs`, and returns the conjunction of the others.
static Term *take_pairs(Terms *terms, Term *term, StreettPairs *pairs) {
  TermList rest = {0};
  bool is_conjunction = term->kind == FORMULA_AND;
  for (size_t i = 0; i < (is_conjunction ? term->count : 1); i++) {
    Term *conjunct = is_conjunction ? term->operands[i] : term;
    StreettPair pair;
    if (read_pair(terms, conjunct, &pair))
      EFFORT_PUSH(terms->effort, pairs, pair);
    else
      EFFORT_PUSH(terms->effort, &rest, conjunct);
  }
  return term_join(terms, FORMULA_AND, &rest);
}

// A predicate p such that the term implies <>[]p. It tells early where the loop cannot be.
static Term *lasting(Splitter *splitter, const Term *term) {
  if (term->is_predicate)
    return term_constant(&splitter->terms, true);
  if (term->kind == FORMULA_ALWAYS && term->operands[0]->is_predicate)
    return term->operands[0];
  if (!term_is_junction(term))
    return lasting(splitter, term->operands[term->count - 1]);
  Facts *facts = facts_of(splitter, term);
  if (facts->lasting)
    return facts->lasting;
  TermList parts = {0};
  for (size_t i = 0; i < term->count; i++)
    EFFORT_PUSH(splitter->terms.effort, &parts, lasting(splitter, term->operands[i]));
  return facts->lasting = term_join(&splitter->terms, term->kind, &parts);
}

static double case_count(Splitter *splitter, Term *term) {
  if (term->is_predicate || !term_is_junction(term) ||
      read_pair(&splitter->terms, term, &(StreettPair){0}))
    return 1;
  Facts *facts = facts_of(splitter, term);
  if (facts->case_count > 0)
    return facts->case_count;
  double count = term->kind == FORMULA_AND;
  for (size_t i = 0; i < term->count; i++) {
    double part = case_count(splitter, term->operands[i]);
    count = term->kind == FORMULA_AND ? count * part : count + part;
  }
  return facts->case_count = count;
}

// The conjunct to split on, or NULL.
static Term *widest_conjunct(Splitter *splitter, Term *term) {
  if (case_count(splitter, term) < 2)
    return NULL;
  if (term->kind == FORMULA_OR)
    return term;
  Term *widest = term->operands[0];
  for (size_t i = 1; i < term->count; i++)
    if (case_count(splitter, term->operands[i]) > case_count(splitter, widest))
      widest = term->operands[i];
  return case_count(splitter, term) <= MOST_FACTOR * case_count(splitter, widest) ? widest : NULL;
}

static void add_case(Splitter *splitter, Term *term) {
  Terms *terms = &splitter->terms;
  if (term->kind == FORMULA_FALSE)
    return;
  if (splitter->cases.list.count == LIVENESS_MOST_CASES)
    effort_abandon(terms->effort, LIVENESS_FORMULA_TOO_LARGE);
  Case added = {0};
  added.rest = take_pairs(terms, term, &added.pairs);
  StreettPair implied = {lasting(splitter, added.rest), term_constant(terms, false)};
  EFFORT_PUSH(terms->effort, &added.pairs, implied);
  EFFORT_PUSH(terms->effort, &splitter->cases.list, added);
}

static void split(Splitter *splitter, Term *term) {
  Terms *terms = &splitter->terms;
  Term *disjunction = widest_conjunct(splitter, term);
  if (!disjunction) {
    add_case(splitter, term);
    return;
  }
  for (size_t option = 0; option < disjunction->count; option++) {
    TermList conjuncts = {0};
    EFFORT_PUSH(terms->effort, &conjuncts, disjunction->operands[option]);
    for (size_t i = 0; term != disjunction && i < term->count; i++)
      if (term->operands[i] != disjunction)
        EFFORT_PUSH(terms->effort, &conjuncts, term->operands[i]);
    split(splitter, term_join(terms, FORMULA_AND, &conjuncts));
  }
}

Cases cases_of(Effort *effort, const Formula *formula) {
  Splitter splitter = {.terms = {.effort = effort, .interner = effort_interner(effort)},
                       .facts = effort_interner(effort)};
  Term *term = normal_form(&splitter.terms, formula);
  split(&splitter, take_pairs(&splitter.terms, term, &splitter.cases.fairness));
  splitter.cases.any.rest = term_constant(&splitter.terms, true);
  return splitter.cases;
}
