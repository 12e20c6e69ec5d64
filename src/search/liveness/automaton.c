#include "search/liveness/automaton.h"

#include "search/liveness/bits.h"

// Sets of obligations for the next step, any one of which will do. None contains another.
typedef struct {
  const uint64_t **items;
  size_t count;
} Ways;

// A subterm that may have to hold from some step on. What X leaves for the next step is a
// conjunction of its one operand, since to leave the operand itself would count as putting it off.
struct Obligation {
  FormulaKind kind; // FORMULA_ATOM for any predicate.
  size_t index;
  size_t column;   // For a predicate.
  bool is_renewed; // It is under a [] or on the right of an R, so it can come back without end.
  size_t mark;     // For a renewed <> or U: its request, which is to put it off.
  uint64_t expansion;
  Ways ways; // Valid during that expansion.
  size_t count;
  Obligation *operands[];
};

static size_t words_of(const Automaton *automaton) {
  return bits_words(automaton->obligations.count);
}

static Obligation *obligation_new(Automaton *automaton, FormulaKind kind, size_t count) {
  Obligation *obligation =
      arena_zeroed(&automaton->effort->arena, sizeof(Obligation) + count * sizeof(Obligation *));
  obligation->kind = kind;
  obligation->count = count;
  return obligation;
}

// Each comes after its operands.
static Obligation *enlist(Automaton *automaton, Obligation *obligation) {
  obligation->index = automaton->obligations.count;
  EFFORT_PUSH(automaton->effort, &automaton->obligations, obligation);
  return obligation;
}

static Obligation *obligation_of(Automaton *automaton, Interner *known, Columns *columns,
                                 const Term *term) {
  void **place = interner_place(known, effort_key(term->id));
  if (*place)
    return *place;
  Obligation *obligation = *place = term->is_predicate
                                        ? obligation_new(automaton, FORMULA_ATOM, 0)
                                        : obligation_new(automaton, term->kind, term->count);
  for (size_t i = 0; i < obligation->count; i++)
    obligation->operands[i] = obligation_of(automaton, known, columns, term->operands[i]);
  if (term->kind == FORMULA_NEXT) {
    Obligation *due = obligation_new(automaton, FORMULA_AND, 1);
    due->operands[0] = obligation->operands[0];
    obligation->operands[0] = enlist(automaton, due);
  }
  obligation->column = columns->count;
  if (term->is_predicate)
    EFFORT_PUSH(automaton->effort, columns, (Column){term, false});
  return enlist(automaton, obligation);
}

static bool may_last(const Obligation *obligation) {
  return obligation->kind == FORMULA_ALWAYS || obligation->kind == FORMULA_RELEASE;
}

static bool has_mark(const Obligation *obligation) {
  return obligation->is_renewed &&
         (obligation->kind == FORMULA_EVENTUALLY || obligation->kind == FORMULA_UNTIL);
}

static bool may_recur(const Obligation *obligation) {
  return may_last(obligation) || has_mark(obligation) ||
         (obligation->is_renewed && obligation->kind == FORMULA_AND);
}

static void assign_marks(Automaton *automaton) {
  automaton->mark_count = 2 * automaton->pair_count;
  for (size_t index = automaton->obligations.count; index-- > 0;) {
    Obligation *obligation = automaton->obligations.items[index];
    for (size_t i = 0; i < obligation->count; i++)
      obligation->operands[i]->is_renewed |= obligation->is_renewed;
    if (may_last(obligation))
      obligation->operands[obligation->count - 1]->is_renewed = true;
    obligation->mark = automaton->mark_count;
    automaton->mark_count += has_mark(obligation) ? 2 : 0;
  }
}

static uint32_t state_of(Automaton *automaton, const uint64_t *set) {
  Effort *effort = automaton->effort;
  size_t size = words_of(automaton) * sizeof *set;
  void **place = interner_place(automaton->known, hash_digest(set, size, 0));
  if (*place)
    return (uintptr_t)*place - 1;
  if (automaton->states.count == LIVENESS_MOST_STATES)
    effort_abandon(effort, LIVENESS_FORMULA_TOO_LARGE);
  AutomatonState state = {arena_copy(&effort->arena, set, size),
                          effort_zeroed(effort, automaton->alphabet.letter_count * sizeof(Moves)),
                          true};
  VECTOR_EACH(obligation, &automaton->obligations)
    if (bits_has(set, (*obligation)->index))
      state.may_recur &= may_recur(*obligation);
  EFFORT_PUSH(effort, &automaton->states, state);
  *place = (void *)automaton->states.count;
  return automaton->states.count - 1;
}

Automaton automaton_new(Effort *effort, const Graph *graph, const Case *wanted) {
  Automaton automaton = {
      .effort = effort, .pair_count = wanted->pairs.count, .known = effort_interner(effort)};
  Columns columns = {0};
  alphabet_add_pairs(effort, &columns, &wanted->pairs);
  const Term *rest = wanted->rest;
  Obligation *root = obligation_of(&automaton, effort_interner(effort), &columns, rest);
  assign_marks(&automaton);
  automaton.alphabet = alphabet_new(effort, graph, &columns);
  uint64_t *initial = ARENA_NEW(&effort->arena, uint64_t, words_of(&automaton));
  if (rest->kind == FORMULA_AND && !rest->is_predicate)
    for (size_t i = 0; i < rest->count; i++)
      bits_add(initial, root->operands[i]->index);
  else if (rest->kind != FORMULA_TRUE)
    bits_add(initial, root->index);
  state_of(&automaton, initial);
  return automaton;
}

static Ways room_for(Automaton *automaton, size_t count) {
  if (count > 4 * (size_t)LIVENESS_MOST_MOVES)
    effort_abandon(automaton->effort, LIVENESS_FORMULA_TOO_LARGE);
  effort_poll(automaton->effort);
  return (Ways){arena_take(&automaton->effort->scratch, count * sizeof(uint64_t *)), 0};
}

// Of two ways, the one that leaves less to do is never worse.
static void add_way(Automaton *automaton, Ways *ways, const uint64_t *way) {
  size_t words = words_of(automaton), kept = 0;
  for (size_t i = 0; i < ways->count; i++)
    if (bits_within(ways->items[i], way, words))
      return;
  for (size_t i = 0; i < ways->count; i++)
    if (!bits_within(way, ways->items[i], words))
      ways->items[kept++] = ways->items[i];
  if (kept == LIVENESS_MOST_MOVES)
    effort_abandon(automaton->effort, LIVENESS_FORMULA_TOO_LARGE);
  ways->items[kept] = way;
  ways->count = kept + 1;
}

// The one way that leaves just this obligation, or nothing if it is NULL.
static Ways leave(Automaton *automaton, const Obligation *obligation) {
  uint64_t *way = ARENA_NEW(&automaton->effort->scratch, uint64_t, words_of(automaton));
  if (obligation)
    bits_add(way, obligation->index);
  Ways ways = room_for(automaton, 1);
  ways.items[ways.count++] = way;
  return ways;
}

static Ways either(Automaton *automaton, Ways left, Ways right) {
  if (!left.count || !right.count)
    return left.count ? left : right;
  Ways ways = room_for(automaton, left.count + right.count);
  for (; ways.count < left.count; ways.count++)
    ways.items[ways.count] = left.items[ways.count];
  for (size_t i = 0; i < right.count; i++)
    add_way(automaton, &ways, right.items[i]);
  return ways;
}

static Ways both(Automaton *automaton, Ways left, Ways right) {
  size_t words = words_of(automaton);
  Ways ways = room_for(automaton, left.count * right.count);
  for (size_t i = 0; i < left.count; i++)
    for (size_t j = 0; j < right.count; j++) {
      uint64_t *way = arena_copy(&automaton->effort->scratch, left.items[i], words * sizeof *way);
      bits_unite(way, right.items[j], words);
      add_way(automaton, &ways, way);
    }
  return ways;
}

static Ways ways_of(Automaton *automaton, Obligation *obligation, const uint64_t *row);

// `ways` and all of the operands.
static Ways with_all(Automaton *automaton, Ways ways, Obligation **operands, size_t count,
                     const uint64_t *row) {
  for (size_t i = 0; i < count && ways.count; i++)
    ways = both(automaton, ways, ways_of(automaton, operands[i], row));
  return ways;
}

// `ways` or any of the operands.
static Ways with_any(Automaton *automaton, Ways ways, Obligation **operands, size_t count,
                     const uint64_t *row) {
  for (size_t i = 0; i < count; i++)
    ways = either(automaton, ways, ways_of(automaton, operands[i], row));
  return ways;
}

// a U b is (X(a U b) /\ a) \/ b, and a R b is (X(a R b) \/ a) /\ b. <> and [] just have no a.
static Ways unfold(Automaton *automaton, Obligation *obligation, const uint64_t *row) {
  Obligation **operands = obligation->operands;
  size_t count = obligation->count;
  if (obligation->kind == FORMULA_ATOM)
    return bits_has(row, obligation->column) ? leave(automaton, NULL) : (Ways){0};
  if (obligation->kind == FORMULA_AND)
    return with_all(automaton, leave(automaton, NULL), operands, count, row);
  if (obligation->kind == FORMULA_OR)
    return with_any(automaton, (Ways){0}, operands, count, row);
  if (obligation->kind == FORMULA_NEXT)
    return leave(automaton, operands[0]);
  Ways later = leave(automaton, obligation);
  Obligation **last = &operands[count - 1];
  if (may_last(obligation))
    return with_all(automaton, with_any(automaton, later, operands, count - 1, row), last, 1, row);
  return with_any(automaton, with_all(automaton, later, operands, count - 1, row), last, 1, row);
}

static Ways ways_of(Automaton *automaton, Obligation *obligation, const uint64_t *row) {
  if (obligation->expansion != automaton->expansions)
    obligation->ways = unfold(automaton, obligation, row);
  obligation->expansion = automaton->expansions;
  return obligation->ways;
}

static const uint64_t *row_of(const Automaton *automaton, uint32_t letter) {
  return automaton->alphabet.rows.items + letter * automaton->alphabet.words;
}

void automaton_letter_marks(const Automaton *automaton, uint32_t letter, uint64_t *marks) {
  size_t count = 2 * automaton->pair_count;
  memset(marks, 0, bits_size(automaton->mark_count));
  memcpy(marks, row_of(automaton, letter), bits_size(count));
  if (count % 64)
    marks[count / 64] &= ((uint64_t)1 << (count % 64)) - 1;
}

static Move move_of(Automaton *automaton, uint32_t letter, const uint64_t *way) {
  uint64_t *marks = arena_take(&automaton->effort->arena, bits_size(automaton->mark_count));
  automaton_letter_marks(automaton, letter, marks);
  VECTOR_EACH(obligation, &automaton->obligations)
    if (has_mark(*obligation))
      bits_add(marks, (*obligation)->mark + !bits_has(way, (*obligation)->index));
  return (Move){state_of(automaton, way), marks};
}

Moves automaton_expand(Automaton *automaton, uint32_t state, uint32_t letter) {
  automaton->expansions++;
  arena_clear(&automaton->effort->scratch);
  Ways ways = leave(automaton, NULL);
  VECTOR_EACH(obligation, &automaton->obligations)
    if (ways.count && bits_has(automaton->states.items[state].obligations, (*obligation)->index))
      ways = both(automaton, ways, ways_of(automaton, *obligation, row_of(automaton, letter)));
  Move *moves = arena_take(&automaton->effort->arena, (ways.count + 1) * sizeof *moves);
  for (size_t i = 0; i < ways.count; i++)
    moves[i] = move_of(automaton, letter, ways.items[i]);
  return automaton->states.items[state].moves[letter] = (Moves){moves, ways.count};
}
