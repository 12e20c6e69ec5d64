// lower_expression.c: lowers the forms of expression that have their own syntax.
#include "spec/tla/lowering.h"

#include "spec/value/refuse.h"

Node *lower_operand(Site site, int index) {
  return lower(site_at(site, operand(site.expression, index)));
}

static Node *lower_all(Site site, NodeKind kind) {
  int count = site.expression->operands.count;
  Node **operands = ARENA_NEW(site.lowering->arena, Node *, count);
  for (int i = 0; i < count; i++)
    operands[i] = lower_operand(site, i);
  return lowering_add(site, (Node){.operands = operands, count, kind});
}

static Node *lower_number(Site site) {
  const char *text = site.expression->text;
  if (strchr(text, '.'))
    return lowering_fail(site, FAILURE_UNSUPPORTED, "real numbers are not supported");
  int letter = *text == '\\' ? g_ascii_tolower(text[1]) : 0;
  int base = !letter ? 10 : letter == 'b' ? 2 : letter == 'o' ? 8 : 16;
  gint64 number;
  if (!g_ascii_string_to_signed(text + (letter ? 2 : 0), base, 0, INT64_MAX, &number, NULL))
    refuse(site.lowering->result, site.expression->span, "this number does not fit in 64 bits");
  return lowering_literal(site, integer_value(number));
}

static Node *lower_case(Site site, int arm) {
  int left = site.expression->operands.count - arm;
  if (left < 2)
    return left ? lower_operand(site, arm)
                : lowering_fail(site, FAILURE_EVALUATION, "no condition of this CASE is true");
  Node *condition = lower_operand(site, arm), *result = lower_operand(site, arm + 1);
  return MAKE(site, NODE_IF, condition, result, lower_case(site, arm + 2));
}

static Node *lower_let(Site site) {
  Lowering *lowering = site.lowering;
  Let *let = lowering_open_let(lowering);
  const Symbols *definitions = &site.expression->definitions;
  Argument *arguments = ARENA_NEW(lowering->arena, Argument, definitions->count);
  for (int i = 0; i < definitions->count; i++)
    site.environment =
        lowering_bind(lowering, site.environment, definitions->items[i], &arguments[i]);
  for (int i = 0; i < definitions->count; i++)
    arguments[i] = (Argument){definitions->items[i]->body, site.environment, definitions->items[i],
                              .let = let};
  return lowering_close_let(site, let, lower_operand(site, 0));
}

static Node *item_of(Site site, Node *tuple, int index, int length) {
  if (length >= 1 << SEQUENCE_PLACE_SHIFT)
    refuse(site.lowering->result, site.expression->span, "this binds too many names");
  return MAKE(site, NODE_ITEM, tuple, lowering_literal(site, sequence_place(index, length)));
}

static const Environment *bind_names(Site site, const Binder *binder, Node *value) {
  for (int i = 0; i < binder->names.count; i++) {
    Node *named = binder->is_tuple ? item_of(site, value, i, binder->names.count) : value;
    site.environment = lowering_bind(
        site.lowering, site.environment, binder->names.items[i],
        lowering_new_argument(site.lowering, (Argument){.shown = named, .value = named}));
  }
  return site.environment;
}

const Environment *lower_pattern(Site site, Node *value) {
  const Binders *binders = &site.expression->binders;
  for (int i = 0; i < binders->count; i++)
    site.environment =
        bind_names(site, &binders->items[i],
                   binders->count > 1 ? item_of(site, value, i, binders->count) : value);
  return site.environment;
}

static Node *lower_set_of(Site site, const Binder *binder) {
  if (binder->domain)
    return lower(site_at(site, binder->domain));
  return lowering_fail(site, FAILURE_EVALUATION,
                       site.expression->kind == EXPRESSION_CHOOSE
                           ? "a CHOOSE with no set to choose from cannot be evaluated; make its "
                             "definition a model value in the configuration"
                           : "a quantifier needs a set to range over, as in \\E x \\in S");
}

Node *lower_domain(Site site) {
  const Binders *binders = &site.expression->binders;
  Node **sets = ARENA_NEW(site.lowering->arena, Node *, binders->count);
  for (int i = 0; i < binders->count; i++)
    sets[i] = lower_set_of(site, &binders->items[i]);
  if (binders->count == 1)
    return sets[0];
  return MAKE(site, NODE_PRODUCT,
              lowering_add(site, (Node){.operands = sets, binders->count, NODE_TUPLE}));
}

static Node *make_loop(Site site, NodeKind kind, int slot, Node *set, Node *body) {
  return lowering_add(site, (Node){.slot = slot, (Node *[]){set, body}, 2, kind});
}

static Node *lower_over_one(Site site, NodeKind kind) {
  Node *set = lower_domain(site);
  int slot = code_add_slots(site.lowering->code, SLOT_PLAIN, 1);
  const Environment *inner = lower_pattern(site, lowering_bound(site, slot, "x")->value);
  site.lowering->loop_depth++;
  Node *body = lower_operand(site_in(site, inner), 0);
  site.lowering->loop_depth--;
  return make_loop(site, kind, slot, set, body);
}

// As with TLC, the first of several names varies fastest.
static Node *lower_nested(Site site, NodeKind kind, Argument *sets, int count) {
  if (!count)
    return lower_operand(site, 0);
  const Binder *binder = &site.expression->binders.items[count - 1];
  Node *set = binder->domain ? lowering_force(site, &sets[count - 1]) : lower_set_of(site, binder);
  int slot = code_add_slots(site.lowering->code, SLOT_PLAIN, kind == NODE_FORALL ? 3 : 1);
  Node *member = lowering_bound(site, slot, binder->names.items[0]->name)->value;
  site.lowering->loop_depth++;
  Node *body = lower_nested(site_in(site, bind_names(site, binder, member)), kind, sets, count - 1);
  site.lowering->loop_depth--;
  if (kind == NODE_MAP && count > 1)
    return MAKE(site, NODE_UNION_ALL, make_loop(site, NODE_GATHER, slot, set, body));
  return make_loop(site, kind, slot, set, body);
}

static Node *lower_over_each(Site site, NodeKind kind) {
  const Binders *binders = &site.expression->binders;
  Let *let = lowering_open_let(site.lowering);
  Argument *sets = ARENA_NEW(site.lowering->arena, Argument, binders->count);
  for (int i = 0; i < binders->count; i++)
    sets[i] = (Argument){binders->items[i].domain, site.environment, .let = let};
  return lowering_close_let(site, let, lower_nested(site, kind, sets, binders->count));
}

static Node *lower_record(Site site) {
  int count = site.expression->operands.count / 2;
  Value *fields = ARENA_NEW(site.lowering->arena, Value, count);
  for (int i = 0; i < count; i++)
    fields[i] = value_of_string(operand(site.expression, 2 * i)->text);
  Value domain = value_intern(set_of_items(count, fields));
  Node **values = ARENA_NEW(site.lowering->arena, Node *, count);
  for (int i = 0; i < count; i++)
    values[set_index(value_object(domain), fields[i])] = lower_operand(site, 2 * i + 1);
  return lowering_add(site, (Node){.operands = values, count, NODE_RECORD, .value = domain});
}

static Node *lower_update(Site site, Node *function) {
  int count = site.expression->operands.count;
  Node **operands = ARENA_NEW(site.lowering->arena, Node *, count + 1);
  operands[0] = function;
  for (int i = 0; i < count - 1; i++)
    operands[i + 1] = lower_operand(site, i);
  int slot = code_add_slots(site.lowering->code, SLOT_PLAIN, 1);
  const Environment *inner = lowering_bind(site.lowering, site.environment, site.expression->symbol,
                                           lowering_bound(site, slot, "@"));
  operands[count] = lower_operand(site_in(site, inner), count - 1);
  return lowering_add(site, (Node){.slot = slot, operands, count + 1, NODE_EXCEPT});
}

static Node *lower_except(Site site) {
  Node *function = lower_operand(site, 0);
  for (int i = 1; i < site.expression->operands.count; i++)
    function = lower_update(site_at(site, operand(site.expression, i)), function);
  return function;
}

// As with TLC, a function that is applied where it is written is evaluated only at that point.
static Node *lower_apply(Site site) {
  Node *function = lower_operand(site, 0), *key = lower_operand(site, 1);
  const Node *written = node_peel(function);
  if (written->kind == NODE_RULE) {
    Node call = *written->operands[1];
    call.operands = (Node *[]){key, call.operands[1]};
    call.span = site.expression->span;
    return lowering_add(site, call);
  }
  if (written->kind != NODE_FUNCTION ||
      (!written->free.count && (function != written || key->free.count)))
    return MAKE(site, NODE_APPLY, function, key);
  return make_loop(site, NODE_BIND, written->slot, MAKE(site, NODE_KEY, key, written->operands[0]),
                   written->operands[1]);
}

static Node *lower_other(Site site) {
  switch (site.expression->kind) {
  case EXPRESSION_NUMBER:
    return lower_number(site);
  case EXPRESSION_STRING:
    return lowering_literal(site, value_of_string(site.expression->text));
  case EXPRESSION_NAME:
    return lower_name(site);
  case EXPRESSION_PART:
    return lower_part(site);
  case EXPRESSION_LABEL:
    return lower_operand(site, 0);
  case EXPRESSION_CASE:
    return lower_case(site, 0);
  case EXPRESSION_LET:
    return lower_let(site);
  case EXPRESSION_HIDING:
    return MAKE(site, NODE_ALWAYS,
                lowering_fail(site, FAILURE_UNSUPPORTED, "\\EE and \\AA are not supported"));
  case EXPRESSION_PRODUCT:
    return MAKE(site, NODE_PRODUCT, lower_all(site, NODE_TUPLE));
  case EXPRESSION_RECORD:
    return lower_record(site);
  case EXPRESSION_RECORDS:
    return MAKE(site, NODE_PRODUCT, lower_record(site));
  case EXPRESSION_APPLY:
    return lower_apply(site);
  case EXPRESSION_EXCEPT:
    return lower_except(site);
  default:
    return lower_subscripted(site);
  }
}

Node *lower(Site site) {
  static const struct {
    Node *(*lower)(Site, NodeKind);
    NodeKind kind;
  } forms[EXPRESSION_STRONG + 1] = {
      [EXPRESSION_AND] = {lower_all, NODE_AND},
      [EXPRESSION_OR] = {lower_all, NODE_OR},
      [EXPRESSION_IF] = {lower_all, NODE_IF},
      [EXPRESSION_SET] = {lower_all, NODE_SET},
      [EXPRESSION_TUPLE] = {lower_all, NODE_TUPLE},
      [EXPRESSION_FUNCTIONS] = {lower_all, NODE_FUNCTIONS},
      [EXPRESSION_FORALL] = {lower_over_each, NODE_FORALL},
      [EXPRESSION_EXISTS] = {lower_over_each, NODE_EXISTS},
      [EXPRESSION_MAP] = {lower_over_each, NODE_MAP},
      [EXPRESSION_CHOOSE] = {lower_over_one, NODE_CHOOSE},
      [EXPRESSION_FILTER] = {lower_over_one, NODE_FILTER},
      [EXPRESSION_FUNCTION] = {lower_over_one, NODE_FUNCTION},
  };
  workspace_poll();
  ExpressionKind kind = site.expression->kind;
  return forms[kind].lower ? forms[kind].lower(site, forms[kind].kind) : lower_other(site);
}
