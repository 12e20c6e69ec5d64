// lower_action.c: lowers variables, primes, ENABLED and the operators with subscripts.
#include "spec/tla/lowering.h"

static int index_of(const Lowering *lowering, const Symbol *variable) {
  for (int i = 0; i < lowering->variables.count; i++)
    if (lowering->variables.items[i] == variable)
      return i;
  return -1;
}

static int cell_in(Lowering *lowering, Bank *bank, const Symbol *variable,
                   const Environment *frame) {
  if (bank->kind == SLOT_CURRENT)
    return code_current_cell(index_of(lowering, variable));
  if (bank->kind == SLOT_NEXT)
    return code_next_cell(lowering->code, index_of(lowering, variable));
  VECTOR_EACH(cell, &bank->cells)
    if (cell->variable == variable && cell->frame == frame)
      return cell->slot;
  ARENA_PUSH(lowering->arena, &bank->cells,
             (Cell){variable, frame, code_add_slots(lowering->code, SLOT_TRIAL, 1)});
  return VECTOR_LAST(&bank->cells)->slot;
}

static bool is_free_in(const Bank *bank, const Environment *frame) {
  for (const Environment *link = bank->frame; link; link = link->outer)
    if (link == frame)
      return true;
  return false;
}

// An ENABLED in an instantiated module speaks of that module's variables, whatever replaces them
// (Lamport, "Specifying Systems", section 17.8).
Node *lower_variable(Site site, Meaning meaning) {
  Lowering *lowering = site.lowering;
  lowering->mentions |= MENTIONS_VARIABLE;
  Bank *bank = lowering->tense.now;
  const Environment *frame = meaning.argument ? meaning.argument->frame : NULL;
  if (frame && !is_free_in(bank, frame))
    return lowering_force(site, meaning.argument);
  const char *name = meaning.symbol->name;
  bool is_primed = bank->kind != SLOT_CURRENT && !bank->is_initial;
  return lowering_add(site,
                      (Node){.cell = cell_in(lowering, bank, meaning.symbol, frame),
                             .kind = NODE_VARIABLE,
                             .variable = frame ? -1 : index_of(lowering, meaning.symbol),
                             .name = is_primed ? arena_print(lowering->arena, "%s'", name) : name});
}

static Node *lower_in_tense(Site site, Argument *argument, Tense tense) {
  Tense outer = site.lowering->tense;
  site.lowering->tense = tense;
  Node *node = lowering_force(site, argument);
  site.lowering->tense = outer;
  return node;
}

Node *lower_primed(Site site, Argument *argument) {
  Tense tense = site.lowering->tense;
  site.lowering->mentions |= MENTIONS_PRIME;
  if (!tense.next)
    return lowering_fail(site, FAILURE_EVALUATION,
                         tense.now->is_initial ? "an initial predicate cannot have primes"
                                               : "this is primed twice");
  Node *primed = lower_in_tense(site, argument, (Tense){tense.next, NULL});
  if (primed->kind == NODE_VARIABLE && primed->span.start == site.expression->span.start)
    primed->span = site.expression->span;
  return primed;
}

// Tuples are taken apart, so that each variable in them can be given its value.
static Node *compare(Site site, NodeKind kind, Node *next, Node *now) {
  const Node *later = node_peel(next), *earlier = node_peel(now);
  if (later->kind != NODE_TUPLE || earlier->kind != NODE_TUPLE)
    return MAKE(site, kind, later->kind == NODE_VARIABLE ? (Node *)later : next,
                earlier->kind == NODE_VARIABLE ? (Node *)earlier : now);
  Node **parts = ARENA_NEW(site.lowering->arena, Node *, later->count);
  for (int i = 0; i < later->count; i++)
    parts[i] = compare(site, kind, later->operands[i], earlier->operands[i]);
  return lowering_add(site, (Node){.operands = parts, later->count, NODE_AND});
}

Node *lower_unchanged(Site site, Argument *argument) {
  Node *now = lowering_force(site, argument);
  return compare(site, NODE_EQUAL, lower_primed(site, argument), now);
}

static Node *lower_changed(Site site, Argument *subscript) {
  const Bank *next = site.lowering->tense.next;
  Node *now = lowering_force(site, subscript);
  return MAKE(site, NODE_NOT,
              compare(site, next && next->kind == SLOT_TRIAL ? NODE_KEEPS : NODE_EQUAL,
                      lower_primed(site, subscript), now));
}

static Bank *new_bank(Site site, const Environment *frame) {
  return arena_copy(site.lowering->arena, &(Bank){SLOT_TRIAL, .frame = frame}, sizeof(Bank));
}

static Node *make_trial(Site site, NodeKind kind, const Bank *bank, Node *action) {
  int *cells = ARENA_NEW(site.lowering->arena, int, bank->cells.count);
  for (int i = 0; i < bank->cells.count; i++)
    cells[i] = bank->cells.items[i].slot;
  return lowering_add(site,
                      (Node){.operands = &action, 1, kind, .slots = {cells, bank->cells.count}});
}

Node *lower_enabled(Site site, Argument *action) {
  Bank *bank = new_bank(site, site.environment->frame);
  site.lowering->loop_depth++;
  Node *body = lower_in_tense(site, action, (Tense){site.lowering->tense.now, bank});
  site.lowering->loop_depth--;
  return make_trial(site, NODE_ENABLED, bank, body);
}

Node *lower_composition(Site site, Argument *first, Argument *second) {
  Tense tense = site.lowering->tense;
  Bank *between = new_bank(site, NULL);
  Node *before = lower_in_tense(site, first, (Tense){tense.now, between});
  Node *after = lower_in_tense(site, second, (Tense){between, tense.next});
  return make_trial(site, NODE_COMPOSE, between, MAKE(site, NODE_AND, before, after));
}

static Argument *operand_argument(Site site, int index) {
  return lowering_new_argument(site.lowering, (Argument){operand(site.expression, index),
                                                         site.environment, .is_direct = true});
}

static Node *make_angle(Site site, const Argument *unused) {
  (void)unused;
  Node *action = lower_operand(site, 0);
  return MAKE(site, NODE_AND, action, lower_changed(site, operand_argument(site, 1)));
}

static Node *lower_fairness(Site site) {
  if (site.lowering->tense.now->is_initial)
    return MAKE(site, NODE_ALWAYS, lowering_literal(site, VALUE_TRUE));
  Argument angle = {site.expression, site.environment, .is_direct = true, .make = make_angle};
  Node *disabled = MAKE(site, NODE_NOT, lower_enabled(site, &angle));
  Node *changed = lower_changed(site, operand_argument(site, 1));
  Node *taken = MAKE(site, NODE_AND, changed, lower_operand(site, 0));
  bool is_weak = site.expression->kind == EXPRESSION_WEAK;
  Node *excused = MAKE(site, is_weak ? NODE_EVENTUALLY : NODE_ALWAYS, disabled);
  return MAKE(site, NODE_OR, MAKE(site, is_weak ? NODE_ALWAYS : NODE_EVENTUALLY, excused),
              MAKE(site, NODE_ALWAYS, MAKE(site, NODE_EVENTUALLY, taken)));
}

Node *lower_subscripted(Site site) {
  if (site.expression->kind == EXPRESSION_ANGLE)
    return make_angle(site, NULL);
  if (site.expression->kind != EXPRESSION_SQUARE)
    return lower_fairness(site);
  Node *action = lower_operand(site, 0);
  return MAKE(site, NODE_SQUARE, action, lower_unchanged(site, operand_argument(site, 1)));
}
