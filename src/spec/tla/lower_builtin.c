// lower_builtin.c: lowers the operators of the language, and those of modules that are written in
// C.
#include "spec/tla/lowering.h"

typedef struct Builtin Builtin;
struct Builtin {
  const char *module; // NULL for the language's own.
  const char *name;
  Node *(*lower)(Site site, const Builtin *builtin, Argument **arguments);
  int code; // A NodeKind, a ValueKind or a value.
};

static Node *lower_strict(Site site, const Builtin *builtin, Argument **arguments) {
  bool is_unary = builtin->code < NODE_EQUAL && builtin->code >= NODE_ALWAYS;
  Node *first = lowering_force(site, arguments[0]);
  return is_unary
             ? MAKE(site, builtin->code, first)
             : lowering_add(
                   site, (Node){.operands = (Node *[]){first, lowering_force(site, arguments[1])},
                                2,
                                builtin->code});
}

static Node *lower_literal(Site site, const Builtin *builtin, Argument **arguments) {
  (void)arguments;
  return lowering_literal(site, builtin->code
                                    ? (Value)builtin->code
                                    : set_of_items(2, (const Value[]){VALUE_FALSE, VALUE_TRUE}));
}

static Node *lower_described(Site site, const Builtin *builtin, Argument **arguments) {
  (void)arguments;
  return lowering_add(site, (Node){.kind = NODE_DESCRIBED, .value = builtin->code});
}

// An initial predicate is picked out of a specification, whose temporal parts it does not need.
static Node *lower_temporal(Site site, const Builtin *builtin, Argument **arguments) {
  if (site.lowering->tense.now->is_initial)
    return MAKE(site, NODE_ALWAYS, lowering_literal(site, VALUE_TRUE));
  return lower_strict(site, builtin, arguments);
}

static Node *lower_negated(Site site, const Builtin *builtin, Argument **arguments) {
  return MAKE(site, NODE_NOT, lower_strict(site, builtin, arguments));
}

static Node *implication(Site site, Node *condition, Node *consequence) {
  return MAKE(site, NODE_IF, condition, consequence, lowering_literal(site, VALUE_TRUE));
}

static Node *lower_implication(Site site, const Builtin *builtin, Argument **arguments) {
  Node *condition = lowering_force(site, arguments[0]);
  Node *consequence = lowering_force(site, arguments[1]);
  if (builtin->code == NODE_IF)
    return implication(site, condition, MAKE(site, NODE_AND, consequence));
  return MAKE(site, NODE_ALWAYS,
              implication(site, condition, MAKE(site, NODE_EVENTUALLY, consequence)));
}

// The sets need not be sorted, and may be infinite.
static Node *lower_union_all(Site site, const Builtin *builtin, Argument **arguments) {
  Node *sets = lowering_force(site, arguments[0]);
  if (sets->kind != NODE_MAP && sets->kind != NODE_SET)
    return MAKE(site, builtin->code, MAKE(site, NODE_AS_SET, sets));
  Node unsorted = *sets;
  unsorted.kind = sets->kind == NODE_MAP ? NODE_GATHER : NODE_TUPLE;
  return MAKE(site, builtin->code, lowering_add(site, unsorted));
}

static Node *lower_action(Site site, const Builtin *builtin, Argument **arguments) {
  switch (builtin->code) {
  case NODE_VARIABLE:
    return lower_primed(site, arguments[0]);
  case NODE_EQUAL:
    return lower_unchanged(site, arguments[0]);
  case NODE_ENABLED:
    return lower_enabled(site, arguments[0]);
  case NODE_COMPOSE:
    return lower_composition(site, arguments[0], arguments[1]);
  default:
    return MAKE(site, NODE_ALWAYS,
                lowering_fail(site, FAILURE_UNSUPPORTED, "-+-> is not supported"));
  }
}

static const Builtin builtins[] = {
    {NULL, "TRUE", lower_literal, VALUE_TRUE},
    {NULL, "FALSE", lower_literal, VALUE_FALSE},
    {NULL, "BOOLEAN", lower_literal, VALUE_NONE},
    {NULL, "STRING", lower_described, VALUE_STRINGS},
    {NULL, "~", lower_strict, NODE_NOT},
    {NULL, "/\\", lower_strict, NODE_AND},
    {NULL, "\\/", lower_strict, NODE_OR},
    {NULL, "=>", lower_implication, NODE_IF},
    {NULL, "<=>", lower_strict, NODE_EQUIVALENT},
    {NULL, "=", lower_strict, NODE_EQUAL},
    {NULL, "#", lower_strict, NODE_UNEQUAL},
    {NULL, "\\in", lower_strict, NODE_IN},
    {NULL, "\\notin", lower_negated, NODE_IN},
    {NULL, "\\subseteq", lower_strict, NODE_SUBSET_OF},
    {NULL, "\\cup", lower_strict, NODE_UNION},
    {NULL, "\\cap", lower_strict, NODE_INTERSECTION},
    {NULL, "\\", lower_strict, NODE_DIFFERENCE},
    {NULL, "SUBSET", lower_strict, NODE_SUBSETS},
    {NULL, "UNION", lower_union_all, NODE_UNION_ALL},
    {NULL, "DOMAIN", lower_strict, NODE_DOMAIN},
    {NULL, "'", lower_action, NODE_VARIABLE},
    {NULL, "UNCHANGED", lower_action, NODE_EQUAL},
    {NULL, "ENABLED", lower_action, NODE_ENABLED},
    {NULL, "\\cdot", lower_action, NODE_COMPOSE},
    {NULL, "-+->", lower_action, NODE_FAIL},
    {NULL, "[]", lower_temporal, NODE_ALWAYS},
    {NULL, "<>", lower_temporal, NODE_EVENTUALLY},
    {NULL, "~>", lower_implication, NODE_EVENTUALLY},
    {"Naturals", "Nat", lower_described, VALUE_NATURALS},
    {"Naturals", "+", lower_strict, NODE_ADD},
    {"Naturals", "-", lower_strict, NODE_SUBTRACT},
    {"Naturals", "*", lower_strict, NODE_MULTIPLY},
    {"Naturals", "\\div", lower_strict, NODE_DIVIDE},
    {"Naturals", "%", lower_strict, NODE_MODULO},
    {"Naturals", "^", lower_strict, NODE_POWER},
    {"Naturals", "<", lower_strict, NODE_LESS},
    {"Naturals", ">", lower_strict, NODE_GREATER},
    {"Naturals", "<=", lower_strict, NODE_AT_MOST},
    {"Naturals", ">=", lower_strict, NODE_AT_LEAST},
    {"Naturals", "..", lower_strict, NODE_INTERVAL},
    {"Integers", "Int", lower_described, VALUE_INTEGERS},
    {"Integers", "-.", lower_strict, NODE_NEGATE},
    {"Sequences", "Seq", lower_strict, NODE_SEQUENCES},
    {"Sequences", "Len", lower_strict, NODE_LENGTH},
    {"Sequences", "\\o", lower_strict, NODE_JOIN},
    {"Sequences", "Append", lower_strict, NODE_APPEND},
    {"Sequences", "Head", lower_strict, NODE_HEAD},
    {"Sequences", "Tail", lower_strict, NODE_TAIL},
    {"FiniteSets", "Cardinality", lower_strict, NODE_SIZE},
};

static Node *lower_callback(Site site, const Argument *argument, int slot) {
  Lowering *lowering = site.lowering;
  Argument *parameters[] = {lowering_bound(site, slot, "x"), lowering_bound(site, slot + 1, "y")};
  lowering->loop_depth++;
  Let *let = lowering_open_let(lowering);
  Node *body = lower_application(site, lower_operator(lowering, argument, let), parameters, let);
  lowering->loop_depth--;
  return lowering_close_let(site, let, body);
}

static Node *lower_native(Site site, const Symbol *symbol, const Native *native,
                          Argument **arguments) {
  Node node = {.operands = ARENA_NEW(site.lowering->arena, Node *, symbol->arity),
               .kind = NODE_NATIVE,
               .native = native};
  for (int i = 0; i < symbol->arity; i++)
    if (!symbol->parameters.items[i]->arity)
      node.operands[node.count++] = lowering_force(site, arguments[i]);
  for (int i = 0; i < symbol->arity; i++)
    if (symbol->parameters.items[i]->arity) {
      node.slot = code_add_slots(site.lowering->code, SLOT_PLAIN, 2);
      node.operands[node.count++] = lower_callback(site, arguments[i], node.slot);
    }
  Node *call = lowering_add(site, node);
  const Bank *now = site.lowering->tense.now;
  bool is_next_level = now->kind != SLOT_CURRENT && !now->is_initial &&
                       !strcmp(native->name, "TLCGet") &&
                       node.operands[0]->value == value_of_string("level");
  return is_next_level ? MAKE(site, NODE_ADD, call, lowering_literal(site, integer_value(1)))
                       : call;
}

Node *lower_builtin(Site site, const Symbol *symbol, Argument **arguments) {
  if (symbol->is_in_let)
    return NULL;
  const char *module = symbol->home ? symbol->home->name : NULL;
  const Builtin *builtin = builtins, *end = builtins + G_N_ELEMENTS(builtins);
  while (builtin < end &&
         (strcmp(builtin->name, symbol->name) != 0 || g_strcmp0(builtin->module, module)))
    builtin++;
  const Native *native = builtin < end ? NULL : native_find(module, symbol->name, symbol->arity);
  if (builtin == end && !native)
    return NULL;
  for (int i = 0; i < symbol->arity; i++)
    arguments[i]->is_direct = true;
  return native ? lower_native(site, symbol, native, arguments)
                : builtin->lower(site, builtin, arguments);
}
