// The rules for eventual and universal terms are those of Etessami and Holzmann, "Optimizing Büchi
// Automata" (CONCUR 2000). Comments show one rule of each dual pair.
#include "search/liveness/term.h"

#include <glib.h>

FormulaKind term_dual(FormulaKind kind) {
  static const FormulaKind duals[] = {[FORMULA_TRUE] = FORMULA_FALSE,
                                      [FORMULA_FALSE] = FORMULA_TRUE,
                                      [FORMULA_ATOM] = FORMULA_NOT,
                                      [FORMULA_NOT] = FORMULA_ATOM,
                                      [FORMULA_AND] = FORMULA_OR,
                                      [FORMULA_OR] = FORMULA_AND,
                                      [FORMULA_ALWAYS] = FORMULA_EVENTUALLY,
                                      [FORMULA_EVENTUALLY] = FORMULA_ALWAYS,
                                      [FORMULA_UNTIL] = FORMULA_RELEASE,
                                      [FORMULA_RELEASE] = FORMULA_UNTIL,
                                      [FORMULA_NEXT] = FORMULA_NEXT};
  return duals[kind];
}

void term_spend(Terms *terms, size_t rewrites) {
  terms->rewrites += rewrites;
  if (terms->rewrites > LIVENESS_MOST_REWRITES)
    effort_abandon(terms->effort, LIVENESS_FORMULA_TOO_LARGE);
}

static void classify(Term *term) {
  term->is_predicate = !term->count || term_is_junction(term);
  term->is_eventual = term->is_universal = term->kind != FORMULA_ATOM && term->kind != FORMULA_NOT;
  for (size_t i = 0; i < term->count; i++) {
    const Term *operand = term->operands[i];
    term->height = MAX(term->height, operand->height + 1);
    term->is_predicate &= operand->is_predicate;
    term->is_eventual &= operand->is_eventual;
    term->is_universal &= operand->is_universal;
  }
  term->is_eventual |= term->kind == FORMULA_EVENTUALLY;
  term->is_universal |= term->kind == FORMULA_ALWAYS;
}

static Term *intern(Terms *terms, FormulaKind kind, int atom, Term **operands, size_t count) {
  size_t size = count * sizeof(Term *);
  Digest key = count ? hash_digest(operands, size, kind) : effort_key((uint64_t)atom << 8 | kind);
  void **place = interner_place(terms->interner, key);
  if (*place)
    return *place;
  Term *term = *place = arena_take(&terms->effort->arena, sizeof(Term) + size);
  *term = (Term){.kind = kind, .atom = atom, .id = (int)terms->interner->count, .count = count};
  for (size_t i = 0; i < count; i++)
    term->operands[i] = operands[i];
  classify(term);
  // A level of the formula can take two operators here.
  if (term->height > 2 * LIVENESS_MOST_DEPTH)
    effort_abandon(terms->effort, LIVENESS_FORMULA_TOO_LARGE);
  return term;
}

Term *term_constant(Terms *terms, bool value) {
  return intern(terms, value ? FORMULA_TRUE : FORMULA_FALSE, 0, NULL, 0);
}

Term *term_literal(Terms *terms, int atom, bool is_negated) {
  return intern(terms, is_negated ? FORMULA_NOT : FORMULA_ATOM, atom, NULL, 0);
}

// The predicate under `depth` alternating operators of which `inner` is the last, or NULL.
static Term *unwrap(Term *term, FormulaKind inner, int depth) {
  for (; depth > 0; depth--, term = term->operands[0])
    if (term->kind != (depth % 2 ? inner : term_dual(inner)))
      return NULL;
  return term->is_predicate ? term : NULL;
}

Term *term_under_both(const Term *term, FormulaKind outer) {
  return term->kind == outer ? unwrap(term->operands[0], term_dual(outer), 1) : NULL;
}

// By depth: p /\ q is one operand, []p /\ []q is [](p /\ q), and <>[]p /\ <>[]q is <>[](p /\ q).
static void merge_alike(Terms *terms, FormulaKind kind, TermList *list, int depth) {
  FormulaKind inner = kind == FORMULA_AND ? FORMULA_ALWAYS : FORMULA_EVENTUALLY;
  TermList predicates = {0};
  size_t kept = 0;
  VECTOR_EACH(operand, list) {
    Term *predicate = unwrap(*operand, inner, depth);
    if (predicate)
      EFFORT_PUSH(terms->effort, &predicates, predicate);
    else
      list->items[kept++] = *operand;
  }
  if (!predicates.count)
    return;
  Term *merged = term_join(terms, kind, &predicates);
  for (int level = 0; level < depth; level++)
    merged = intern(terms, level ? term_dual(inner) : inner, 0, &merged, 1);
  list->items[kept] = merged;
  list->count = kept + 1;
}

static int by_id(const void *left, const void *right) {
  return (*(Term *const *)left)->id - (*(Term *const *)right)->id;
}

static Term *join_flat(Terms *terms, FormulaKind kind, TermList *list) {
  if (!list->count)
    return term_constant(terms, kind == FORMULA_AND);
  bool is_predicate = true;
  VECTOR_EACH(operand, list) {
    if ((*operand)->kind == (kind == FORMULA_AND ? FORMULA_FALSE : FORMULA_TRUE))
      return *operand;
    is_predicate &= (*operand)->is_predicate;
  }
  for (int depth = 0; depth <= 2 && !is_predicate; depth++)
    merge_alike(terms, kind, list, depth);
  qsort(list->items, list->count, sizeof(Term *), by_id);
  size_t count = 1;
  for (size_t i = 1; i < list->count; i++)
    if (list->items[i] != list->items[count - 1])
      list->items[count++] = list->items[i];
  return count == 1 ? list->items[0] : intern(terms, kind, 0, list->items, count);
}

Term *term_join(Terms *terms, FormulaKind kind, TermList *operands) {
  TermList flat = {0};
  VECTOR_EACH(operand, operands) {
    Term *term = *operand;
    term_spend(terms, term->kind == kind ? term->count : 1);
    if (term->kind == kind)
      for (size_t i = 0; i < term->count; i++)
        EFFORT_PUSH(terms->effort, &flat, term->operands[i]);
    else if (term->kind != (kind == FORMULA_AND ? FORMULA_TRUE : FORMULA_FALSE))
      EFFORT_PUSH(terms->effort, &flat, term);
  }
  Term *joined = join_flat(terms, kind, &flat);
  effort_release(terms->effort, flat.items);
  effort_release(terms->effort, operands->items);
  *operands = (TermList){0};
  return joined;
}

static bool absorbs(const Term *term, FormulaKind kind) {
  return kind == FORMULA_ALWAYS ? term->is_universal : term->is_eventual;
}

// Whether `kind`, with its dual after it if `is_both`, can go on this operand of the junction
// alone.
static bool is_separable(const Term *junction, const Term *operand, FormulaKind kind,
                         bool is_both) {
  // []<>(a /\ []b) is []<>a /\ []<>[]b, and likewise for <>b.
  if (is_both)
    return operand->is_eventual || operand->is_universal;
  // [](a /\ b) is []a /\ []b, and [](<>a \/ <>b) is []<>a \/ []<>b.
  if (junction->kind == (kind == FORMULA_ALWAYS ? FORMULA_AND : FORMULA_OR) ||
      absorbs(junction, term_dual(kind)))
    return true;
  // [](a \/ []<>b) is []a \/ []<>b.
  return operand->is_eventual && operand->is_universal;
}

static Term *apply(Terms *terms, FormulaKind kind, bool is_both, Term *term) {
  return term_temporal(terms, kind, is_both ? term_temporal(terms, term_dual(kind), term) : term);
}

// Returns NULL if the operators cannot move inwards.
static Term *push_inwards(Terms *terms, FormulaKind kind, bool is_both, const Term *junction) {
  if (junction->is_predicate || !term_is_junction(junction))
    return NULL;
  TermList parts = {0}, rest = {0};
  for (size_t i = 0; i < junction->count; i++) {
    Term *operand = junction->operands[i];
    if (is_separable(junction, operand, kind, is_both))
      EFFORT_PUSH(terms->effort, &parts, apply(terms, kind, is_both, operand));
    else
      EFFORT_PUSH(terms->effort, &rest, operand);
  }
  if (!parts.count) {
    effort_release(terms->effort, rest.items);
    return NULL;
  }
  Term *remainder = apply(terms, kind, is_both, term_join(terms, junction->kind, &rest));
  EFFORT_PUSH(terms->effort, &parts, remainder);
  return term_join(terms, junction->kind, &parts);
}

Term *term_temporal(Terms *terms, FormulaKind kind, Term *operand) {
  // [](a R b) is []b.
  while (operand->kind == (kind == FORMULA_ALWAYS ? FORMULA_RELEASE : FORMULA_UNTIL))
    operand = operand->operands[1];
  if (absorbs(operand, kind))
    return operand;
  Term **known = kind == FORMULA_ALWAYS ? &operand->always : &operand->eventually;
  if (*known)
    return *known;
  bool is_both = operand->kind == term_dual(kind);
  Term *pushed = push_inwards(terms, kind, is_both, is_both ? operand->operands[0] : operand);
  return *known = pushed ? pushed : intern(terms, kind, 0, &operand, 1);
}

// a U <>b is <>b, a U a and FALSE U a are a, and TRUE U a is <>a.
Term *term_binary(Terms *terms, FormulaKind kind, Term *left, Term *right) {
  FormulaKind unary = kind == FORMULA_UNTIL ? FORMULA_EVENTUALLY : FORMULA_ALWAYS;
  FormulaKind waits = kind == FORMULA_UNTIL ? FORMULA_TRUE : FORMULA_FALSE;
  if (absorbs(right, unary) || left == right || left->kind == term_dual(waits))
    return right;
  if (left->kind == waits)
    return term_temporal(terms, unary, right);
  return intern(terms, kind, 0, (Term *[]){left, right}, 2);
}

// X []<>a is []<>a.
Term *term_next(Terms *terms, Term *operand) {
  if (operand->is_eventual && operand->is_universal)
    return operand;
  return intern(terms, FORMULA_NEXT, 0, &operand, 1);
}
