// lowering.c: environments, and the lazy nodes that arguments and definitions become.
#include "spec/tla/lowering.h"

#include "base/hash.h"

static guint hash_pair(gconstpointer key) {
  return hash_bytes(key, 2 * sizeof(void *), 0);
}

static gboolean are_equal_pairs(gconstpointer one, gconstpointer other) {
  return !memcmp(one, other, 2 * sizeof(void *));
}

void lowering_open(Lowering *lowering, Result *result, const Module *root) {
  Arena *arena = &result->arena;
  Environment *frame = ARENA_NEW(arena, Environment, 1);
  frame->frame = frame;
  *lowering = (Lowering){result,
                         arena,
                         ARENA_NEW(arena, Code, 1),
                         frame,
                         .definitions = g_hash_table_new(hash_pair, are_equal_pairs),
                         .literals = g_hash_table_new(NULL, NULL),
                         .current.kind = SLOT_CURRENT,
                         .next.kind = SLOT_NEXT,
                         .initial = {SLOT_NEXT, .is_initial = true},
                         .tense = {&lowering->current, &lowering->next}};
  lowering->code->arena = arena;
  VECTOR_EACH(symbol, &root->visible)
    if ((*symbol)->kind == SYMBOL_VARIABLE) {
      ARENA_PUSH(arena, &lowering->variables, *symbol);
      ARENA_PUSH(arena, &lowering->code->variables, (*symbol)->name);
    }
  code_open_banks(lowering->code);
}

void lowering_close(Lowering *lowering) {
  g_clear_pointer(&lowering->definitions, g_hash_table_unref);
  g_clear_pointer(&lowering->literals, g_hash_table_unref);
}

Node *lowering_add(Site site, Node node) {
  if (!node.span.source)
    node.span = site.expression->span;
  node.locals = site.environment->locals;
  return code_add(site.lowering->code, node);
}

Node *lowering_literal(Site site, Value value) {
  Lowering *lowering = site.lowering;
  value = value_intern(value);
  int cell = GPOINTER_TO_INT(g_hash_table_lookup(lowering->literals, GUINT_TO_POINTER(value)));
  if (!cell) {
    cell = code_add_slots(lowering->code, SLOT_PLAIN, 1);
    g_hash_table_insert(lowering->literals, GUINT_TO_POINTER(value), GINT_TO_POINTER(cell));
  }
  return lowering_add(site, (Node){.cell = cell, .kind = NODE_LITERAL, .value = value});
}

Node *lowering_fail(Site site, FailureKind kind, const char *message) {
  return lowering_add(site, (Node){.kind = NODE_FAIL, .value = kind, .name = message});
}

const Environment *lowering_bind(Lowering *lowering, const Environment *outer, const Symbol *symbol,
                                 Argument *argument) {
  Environment link = {symbol, argument, outer, outer->frame, .locals = outer->locals};
  if (!symbol->arity && symbol->kind != SYMBOL_INSTANCE)
    link.locals = arena_copy(lowering->arena, &(Local){symbol->name, &argument->shown, link.locals},
                             sizeof(Local));
  return arena_copy(lowering->arena, &link, sizeof link);
}

Argument *lowering_new_argument(Lowering *lowering, Argument argument) {
  return arena_copy(lowering->arena, &argument, sizeof argument);
}

Argument *lowering_bound(Site site, int slot, const char *name) {
  Node *value = lowering_add(site, (Node){.cell = slot, .kind = NODE_BOUND, .name = name});
  return lowering_new_argument(site.lowering, (Argument){.shown = value, .value = value});
}

Let *lowering_open_let(Lowering *lowering) {
  Let *let = ARENA_NEW(lowering->arena, Let, 1);
  *let = (Let){lowering->tense, .loop_depth = lowering->loop_depth};
  return let;
}

// What is evaluated only once needs no cell.
Node *lowering_close_let(Site site, Let *let, Node *body) {
  Code *code = site.lowering->code;
  VECTOR(int) cells = {0};
  VECTOR_EACH(variant, &let->variants)
    if ((*variant)->uses > 1) {
      code_add_lazy(code, (*variant)->node);
      ARENA_PUSH(code->arena, &cells, (*variant)->node->cell);
    }
  if (!cells.count)
    return body;
  return lowering_add(site,
                      (Node){.operands = &body, 1, NODE_LET, .slots = {cells.items, cells.count}});
}

static bool suits(const Lowering *lowering, const Variant *variant) {
  const Code *code = lowering->code;
  const Node *node = variant->node;
  Tense tense = lowering->tense;
  if (variant->tense.now == tense.now && variant->tense.next == tense.next)
    return true;
  if (node->traits & (TRAIT_UNSETTLED | TRAIT_OBSERVES) || code_reads(code, node, SLOT_ARGUMENT) ||
      code_reads(code, node, SLOT_NEXT) || code_reads(code, node, SLOT_TRIAL))
    return false;
  if (variant->tense.now == tense.now)
    return !(variant->mentions & MENTIONS_PRIME);
  return !variant->mentions && !code_reads(code, node, SLOT_CURRENT);
}

static Node *with_cell(Site site, NodeKind kind, Node *body, const Symbol *definition) {
  return lowering_add(site, (Node){.cell = code_add_slots(site.lowering->code, SLOT_PLAIN, 1),
                                   .operands = &body,
                                   1,
                                   kind,
                                   .span = definition ? definition->span : body->span,
                                   .name = definition ? definition->name : NULL});
}

static Node *wrap(Site site, const Argument *argument, Node *body) {
  if (body->kind <= NODE_VARIABLE || body->kind == NODE_ONCE)
    return body;
  // As with TLC, a constant definition is evaluated once even if it prints or depends on chance.
  const Symbol *definition = argument->let ? NULL : argument->definition;
  if (!body->free.count && !(body->traits & ~(definition ? TRAIT_EFFECT : 0)))
    return with_cell(site, NODE_ONCE, body, definition);
  if (!argument->let && !code_reads(site.lowering->code, body, SLOT_TRIAL))
    return with_cell(site, NODE_DEFINITION, body, definition);
  return lowering_add(site, (Node){.operands = &body, 1, NODE_LAZY, .span = body->span});
}

static Node *lower_argument(Lowering *lowering, const Argument *argument) {
  Site site = {lowering, argument->expression, argument->environment};
  return argument->make ? argument->make(site, argument) : lower(site);
}

// The variables of an ENABLED that is inside the LET take several values in turn.
static bool may_have_cell(const Lowering *lowering, const Let *let, const Node *node) {
  Tense tense = lowering->tense;
  return let && node->kind == NODE_LAZY &&
         (!code_reads(lowering->code, node, SLOT_TRIAL) ||
          (tense.now == let->tense.now && tense.next == let->tense.next) ||
          (tense.now == let->tense.next && !tense.next));
}

static Variant *add_variant(Lowering *lowering, Argument *argument) {
  int loop_depth = lowering->loop_depth;
  lowering->loop_depth = argument->let ? argument->let->loop_depth : loop_depth;
  Site site = {lowering, argument->expression, argument->environment};
  unsigned outer_mentions = lowering->mentions;
  lowering->mentions = 0;
  Node *body = lower_argument(lowering, argument);
  Variant *variant = ARENA_NEW(lowering->arena, Variant, 1);
  *variant = (Variant){lowering->tense, wrap(site, argument, body), .mentions = lowering->mentions};
  lowering->mentions = outer_mentions;
  lowering->loop_depth = loop_depth;
  ARENA_PUSH(lowering->arena, &argument->variants, variant);
  if (variant->node != body && may_have_cell(lowering, argument->let, variant->node))
    ARENA_PUSH(lowering->arena, &argument->let->variants, variant);
  if (!argument->shown || lowering->tense.now == &lowering->current)
    argument->shown = variant->node;
  return variant;
}

Node *lowering_force(Site site, Argument *argument) {
  Lowering *lowering = site.lowering;
  if (argument->value)
    return argument->parameter ? lower_parameter(site, argument) : argument->value;
  if (argument->is_direct)
    return lower_argument(lowering, argument);
  Variant *variant = NULL;
  VECTOR_EACH(known, &argument->variants)
    if (!variant && suits(lowering, *known))
      variant = *known;
  variant = variant ? variant : add_variant(lowering, argument);
  lowering->mentions |= variant->mentions;
  variant->uses += argument->let && argument->let->loop_depth == lowering->loop_depth ? 1 : 2;
  return variant->node;
}
