#include "spec/csp/moves.h"

void moves_undo(Mover *mover) {
  Cells *cells = &mover->cells;
  while (cells->written_count) {
    uint32_t cell = cells->written[--cells->written_count];
    cells->values[cell] = mover->state[cell];
    cells->marks[cell] = CELL_TOUCHED;
  }
}

Value moves_take_writes(Mover *mover) {
  const Cells *cells = &mover->cells;
  ValueList writes = {0};
  for (uint32_t i = 0; i < cells->written_count; i++)
    if (cells->written[i] < (uint32_t)mover->maker.design->cell_count) {
      value_list_add(&writes, integer_value(cells->written[i]));
      value_list_add(&writes, cells->values[cells->written[i]]);
    }
  moves_undo(mover);
  return writes.count ? value_list_finish(&writes, VALUE_TUPLE) : VALUE_NONE;
}

Value moves_join_writes(Value first, Value second) {
  return first && second ? sequence_join(first, second) : first ? first : second;
}

static void add_hidden(Mover *mover, const char *why, Value next) {
  const Tree *place = mover->maker.place;
  next = term_settle(&mover->maker, next);
  if (!mover->sender)
    VECTOR_PUSH(&mover->moves, (Move){EVENT_TAU, .next = next, .place = place, why});
}

static void add_none(Mover *mover, Value term) {
  (void)mover, (void)term;
}

static void add_end(Mover *mover, Value term) {
  (void)term;
  if (!mover->sender)
    VECTOR_PUSH(&mover->moves, (Move){EVENT_END, EVENT_END, .next = term_new(TERM_STOP, 0, NULL)});
}

static void add_assertion(Mover *mover, Value term) {
  if (closure_evaluate(&mover->maker, term_part(term, 1)) != VALUE_TRUE) {
    mover->maker.place = mover->maker.design->snippets.items[term_part(term, 2) >> 2]->tree;
    workspace_fail(FAILURE_ASSERTION, "this assertion is false");
  }
  add_end(mover, term);
}

static void add_prefix(Mover *mover, Value term) {
  if (mover->sender)
    return;
  Maker *maker = &mover->maker;
  Value event = value_intern(closure_evaluate(maker, term_part(term, 1))),
        program = term_part(term, 2);
  Move move = {term_part(event, EVENT_NAME) == maker->design->tau ? EVENT_TAU : event,
               .shown = event};
  mover->event = event;
  if (program != integer_value(0)) {
    closure_evaluate(maker, program);
    move.writes = moves_take_writes(mover);
    move.place = closure_is_constant(program) ? NULL : maker->place;
  }
  mover->event = VALUE_NONE;
  move.flags = program == integer_value(0) && move.event ? MOVE_PLAIN : 0;
  move.next = term_settle(maker, term_part(term, 3));
  VECTOR_PUSH(&mover->moves, move);
}

static void add_settled(Mover *mover, Value term) {
  moves_add(mover, term_settle(&mover->maker, term));
}

static void add_conditional(Mover *mover, Value term) {
  bool takes_step = term_kind(term) == TERM_IF || term_kind(term) == TERM_IFB;
  uint32_t arm = 1, size = term_size(term);
  if (takes_step && mover->sender)
    return;
  mover->maker.place = NULL;
  while (arm + 1 < size && closure_evaluate(&mover->maker, term_part(term, arm)) != VALUE_TRUE)
    arm += 2;
  if (arm == size)
    return;
  Value branch = term_part(term, arm + 1 < size ? arm + 1 : arm);
  if (takes_step)
    add_hidden(mover, arm + 1 < size || size == 2 ? "if" : "else", branch);
  else
    add_settled(mover, branch);
}

static void add_deferred(Mover *mover, Value term) {
  Value names[DESIGN_MOST_NAMES];
  const Tree *tree = closure_open(&mover->maker, term_part(term, 1), names)->tree;
  add_settled(mover, term_make_now(&mover->maker, tree, names));
}

// Any step settles a `[]`, and only a visible one settles a `[*]`.
static void add_choice(Mover *mover, Value term) {
  for (uint32_t i = 1; i < term_size(term); i++) {
    int first = mover->moves.count;
    add_settled(mover, term_part(term, i));
    for (int j = first; term_kind(term) == TERM_EXTERNAL && j < mover->moves.count; j++)
      if (!mover->moves.items[j].event)
        mover->moves.items[j].next = term_with(term, i, mover->moves.items[j].next);
  }
}

static void add_internal(Mover *mover, Value term) {
  for (uint32_t i = 1; i < term_size(term); i++) {
    mover->maker.place = NULL;
    add_hidden(mover, "<>", term_part(term, i));
  }
}

static void add_call(Mover *mover, Value term) {
  Maker *maker = &mover->maker;
  add_settled(mover,
              term_unfold(maker, term, value_intern(closure_evaluate(maker, term_part(term, 2)))));
}

static void add_leaf(Mover *mover, Value term) {
  Value cell = term_part(term, 1);
  if (mover->focus && mover->focus != cell)
    return;
  int first = mover->moves.count;
  mover->is_in_leaf = true;
  mover->party = (int)(cell >> 2) - mover->first_leaf;
  moves_add(mover, cells_load(cell));
  mover->is_in_leaf = false;
  for (Move *move = mover->moves.items + first; first++ < mover->moves.count; move++) {
    move->writes = moves_join_writes(move->writes,
                                     value_of_items(VALUE_TUPLE, 2, (Value[]){cell, move->next}));
    move->next = term;
    move->leaves = 1ULL << (cell >> 2) % 64;
    moves_credit(mover, move);
    mover->needs |= move->event == EVENT_END ? NEEDS_ALL_TO_END : 0;
    mover->needs |= move->flags & (MOVE_SENDS | MOVE_ATOMIC) ? NEEDS_PARTNER : 0;
  }
}

static void hide(Move *move, Value hidden) {
  if (move->event && move->event != EVENT_END && !(move->flags & MOVE_SENDS) &&
      set_has(hidden, event_number(move->event))) {
    move->event = EVENT_TAU;
    move->flags &= ~MOVE_PLAIN;
  }
}

// The four kinds in which the first part runs, inside the rest.
static void add_wrapped(Mover *mover, Value term) {
  TermKind kind = term_kind(term);
  int index = mover->moves.count;
  bool passed_over_failures = mover->passes_over_failures;
  mover->passes_over_failures &= kind != TERM_ATOMIC;
  moves_add(mover, term_part(term, 1));
  mover->passes_over_failures = passed_over_failures;
  for (; index < mover->moves.count; index++) {
    Move *move = &mover->moves.items[index];
    if (move->event != EVENT_END) {
      // As PAT's counts show, a step that leaves just `Skip` before a `;` goes straight on.
      move->next = kind == TERM_SEQUENCE && term_kind(move->next) == TERM_SKIP
                       ? term_settle(&mover->maker, term_part(term, 2))
                       : term_with(term, 1, move->next);
      move->flags |= kind == TERM_ATOMIC ? MOVE_ATOMIC : 0;
    } else if (kind == TERM_SEQUENCE) {
      *move = (Move){EVENT_TAU, .next = term_settle(&mover->maker, term_part(term, 2)), .why = ";",
                     .parties = move->parties};
    }
    if (kind == TERM_HIDE && !mover->sender)
      hide(move, term_part(term, 2));
  }
}

static void add_interrupt(Mover *mover, Value term) {
  add_wrapped(mover, term);
  int index = mover->moves.count;
  add_settled(mover, term_part(term, 2));
  for (; index < mover->moves.count; index++)
    if (!mover->moves.items[index].event)
      mover->moves.items[index].next = term_with(term, 2, mover->moves.items[index].next);
}

static void apply_rule(Mover *mover, Value term) {
  static void (*const rules[])(Mover *, Value) = {
      [TERM_STOP] = add_none,
      [TERM_SKIP] = add_end,
      [TERM_PREFIX] = add_prefix,
      [TERM_SEND] = moves_add_send,
      [TERM_RECEIVE] = moves_add_receive,
      [TERM_GUARD] = add_conditional,
      [TERM_IF] = add_conditional,
      [TERM_IFA] = add_conditional,
      [TERM_IFB] = add_conditional,
      [TERM_ASSERT] = add_assertion,
      [TERM_DEFERRED] = add_deferred,
      [TERM_CHOICE] = add_choice,
      [TERM_EXTERNAL] = add_choice,
      [TERM_INTERNAL] = add_internal,
      [TERM_LEAF] = add_leaf,
      [TERM_CALL] = add_call,
      [TERM_SEQUENCE] = add_wrapped,
      [TERM_INTERRUPT] = add_interrupt,
      [TERM_ATOMIC] = add_wrapped,
      [TERM_HIDE] = add_wrapped,
      [TERM_INTERLEAVE] = moves_add_of_group,
      [TERM_COPIES] = moves_add_of_group,
      [TERM_PARALLEL] = moves_add_of_group,
  };
  term_descend(&mover->maker);
  rules[term_kind(term)](mover, term);
  mover->maker.depth--;
}

typedef struct {
  Mover *mover;
  Value term;
} Attempt;

static void attempt_rule(void *context) {
  const Attempt *attempt = context;
  apply_rule(attempt->mover, attempt->term);
}

static bool is_models_fault(void) {
  return workspace.failure < FAILURE_UNSUPPORTED;
}

void moves_add(Mover *mover, Value term) {
  if (!mover->passes_over_failures || (mover->sender && mover->sender->flags & MOVE_ATOMIC)) {
    apply_rule(mover, term);
    return;
  }
  int count = mover->moves.count, depth = mover->maker.depth, party = mover->party;
  bool is_in_leaf = mover->is_in_leaf;
  const Move *sender = mover->sender;
  if (workspace_try(attempt_rule, &(Attempt){mover, term}))
    return;
  // One from inside an `atomic` has left the flag off.
  if (!is_models_fault() || !mover->passes_over_failures || mover->sender != sender)
    workspace_fail_again();
  moves_undo(mover);
  mover->moves.count = count;
  mover->maker.depth = depth;
  mover->party = party;
  mover->is_in_leaf = is_in_leaf;
}

static void begin(Mover *mover, bool passes_over_failures) {
  moves_undo(mover);
  mover->moves.count = mover->maker.depth = 0;
  mover->needs = 0;
  mover->sender = NULL;
  mover->event = VALUE_NONE;
  mover->is_in_leaf = false;
  mover->passes_over_failures = passes_over_failures;
}

// While an atomic process can move, no other does. Returns whether one can.
static bool keep_foremost(Mover *mover) {
  unsigned wanted = 0;
  VECTOR_EACH(move, &mover->moves)
    wanted |= move->flags & MOVE_SENDS ? 0 : move->flags & MOVE_ATOMIC;
  int count = 0;
  VECTOR_EACH(move, &mover->moves)
    if ((move->flags & (MOVE_SENDS | MOVE_ATOMIC)) == wanted)
      mover->moves.items[count++] = *move;
  mover->moves.count = count;
  return wanted;
}

// What would fail is no fault while an atomic process keeps it from happening.
void moves_of_system(Mover *mover, Value term) {
  begin(mover, false);
  if (!workspace_try(attempt_rule, &(Attempt){mover, term})) {
    if (!is_models_fault() || mover->focus)
      workspace_fail_again();
    begin(mover, true);
    moves_add(mover, term);
    if (keep_foremost(mover))
      return;
    begin(mover, false);
    moves_add(mover, term);
  }
  keep_foremost(mover);
}
