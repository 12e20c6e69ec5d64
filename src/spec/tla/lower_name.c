// lower_name.c: follows a name to its definition, and expands that.
#include "spec/tla/lowering.h"

#include "spec/value/refuse.h"

#include <assert.h>

// Past this size, operators become functions and are no longer expanded.
enum { MOST_EXPANDED_NODES = 300000, MOST_NESTED_REPLACEMENTS = 1000 };

static const Environment *link_of(const Environment *environment, const Symbol *symbol) {
  while (environment && environment->symbol != symbol)
    environment = environment->outer;
  return environment;
}

// A definition at the top of a module has one Argument in each instance of the module.
static Argument *definition_in(Lowering *lowering, const Environment *frame, const Symbol *symbol,
                               const Expression *body) {
  const void *key[] = {frame, symbol};
  Argument *argument = g_hash_table_lookup(lowering->definitions, key);
  if (!argument) {
    argument = lowering_new_argument(lowering, (Argument){body, frame, symbol, .let = frame->let});
    g_hash_table_insert(lowering->definitions, arena_copy(lowering->arena, key, sizeof key),
                        argument);
  }
  return argument;
}

static Argument **arguments_of(Site site, Let *let) {
  const Expressions *operands = &site.expression->operands;
  Argument **arguments = ARENA_NEW(site.lowering->arena, Argument *, operands->count);
  for (int i = 0; i < operands->count; i++)
    arguments[i] = lowering_new_argument(
        site.lowering, (Argument){operands->items[i], site.environment, .let = let});
  return arguments;
}

static const Environment *bind_all(Lowering *lowering, const Environment *environment,
                                   const Symbols *symbols, Argument **arguments) {
  for (int i = 0; i < symbols->count; i++)
    environment = lowering_bind(lowering, environment, symbols->items[i], arguments[i]);
  return environment;
}

static const Environment *new_frame(Lowering *lowering, const Symbol *instance,
                                    const Environment *outside, Let *let) {
  Environment *frame = ARENA_NEW(lowering->arena, Environment, 1);
  const Environment *inside = outside;
  VECTOR_EACH(substitution, &instance->substitutions)
    inside = lowering_bind(lowering, inside, substitution->replaced,
                           lowering_new_argument(lowering, (Argument){substitution->value, outside,
                                                                      .let = let, .frame = frame}));
  *frame = (Environment){.outer = inside, frame, outside->locals, let};
  return frame;
}

static const Environment *frame_of(Lowering *lowering, Meaning instance, Argument **arguments,
                                   Let *let) {
  const Symbol *symbol = instance.symbol;
  assert(symbol->arity ? arguments != NULL : instance.argument != NULL);
  if (symbol->arity)
    return new_frame(lowering, symbol,
                     bind_all(lowering, instance.environment, &symbol->parameters, arguments), let);
  if (!instance.argument->frame)
    instance.argument->frame =
        new_frame(lowering, symbol, instance.environment, instance.argument->let);
  return instance.argument->frame;
}

static Meaning follow_replacement(Lowering *lowering, Symbol *symbol, Let *let) {
  if (++lowering->replacement_depth > MOST_NESTED_REPLACEMENTS)
    refuse(lowering->result, symbol->replacement->span,
           "what replaces `%s` is defined in terms of `%s`", symbol->name, symbol->name);
  Argument *argument = definition_in(lowering, lowering->root, symbol, symbol->replacement);
  if (symbol->arity)
    return lower_operator(lowering, argument, let);
  return (Meaning){symbol, lowering->root, argument};
}

static Meaning follow(Lowering *lowering, Symbol *symbol, const Environment *environment, Let *let);

// As with TLC, I!Op is still the original when the configuration replaces a module's own Op.
static Meaning follow_into(Lowering *lowering, Symbol *symbol, const Environment *frame, Let *let) {
  bool has_substitutions = frame->outer->argument && frame->outer->argument->frame == frame;
  if (symbol->replacement && symbol->body && !symbol->is_replaced_in_instances && has_substitutions)
    return (Meaning){symbol, frame, definition_in(lowering, frame, symbol, symbol->body)};
  return follow(lowering, symbol, frame, let);
}

static Meaning follow(Lowering *lowering, Symbol *symbol, const Environment *environment,
                      Let *let) {
  workspace_poll();
  bool is_declared = symbol->kind >= SYMBOL_CONSTANT && symbol->kind <= SYMBOL_BOUND;
  const Environment *link = is_declared || symbol->is_in_let ? link_of(environment, symbol) : NULL;
  assert(!link || link->argument);
  if (link && is_declared && symbol->arity)
    return lower_operator(lowering, link->argument, let);
  if (link)
    return (Meaning){symbol, link->argument->environment, link->argument};
  if (symbol->replacement)
    return follow_replacement(lowering, symbol, let);
  if (symbol->kind == SYMBOL_IMPORT) {
    Meaning instance = follow(lowering, symbol->instance, environment, let);
    return follow_into(lowering, symbol->imported, frame_of(lowering, instance, NULL, let), let);
  }
  // The name of a part may lead past the LET of a definition.
  if (symbol->is_in_let)
    return (Meaning){
        symbol, environment,
        lowering_new_argument(lowering, (Argument){symbol->body, environment, .let = let})};
  const Environment *frame = environment->frame;
  return (Meaning){
      symbol, frame,
      symbol->kind <= SYMBOL_BOUND ? NULL : definition_in(lowering, frame, symbol, symbol->body)};
}

Meaning lower_meaning(Site site, Let *let) {
  const Expression *qualifier = site.expression->qualifier;
  if (!qualifier)
    return follow(site.lowering, site.expression->symbol, site.environment, let);
  Site instance = site_at(site, qualifier);
  Meaning meaning = lower_meaning(instance, let);
  return follow_into(site.lowering, site.expression->symbol,
                     frame_of(site.lowering, meaning, arguments_of(instance, let), let), let);
}

Meaning lower_operator(Lowering *lowering, const Argument *argument, Let *let) {
  assert(argument);
  const Expression *expression = argument->expression;
  if (expression->kind == EXPRESSION_LAMBDA)
    return (Meaning){expression->symbol, argument->environment, NULL};
  return lower_meaning((Site){lowering, expression, argument->environment}, let);
}

static Node *expand(Site site, Meaning meaning, Argument **arguments) {
  const Symbol *symbol = meaning.symbol;
  Site inside = {site.lowering, symbol->body,
                 bind_all(site.lowering, meaning.environment, &symbol->parameters, arguments)};
  Node *body = lower(inside);
  int shown = 0;
  for (int i = 0; i < symbol->arity; i++) {
    const Expression *given = symbol->parameters.items[i]->arity ? NULL : arguments[i]->expression;
    shown += !symbol->parameters.items[i]->arity;
    // A trace shows an action's arguments, even those that it does not use.
    if (given && !arguments[i]->shown && symbol->level == LEVEL_ACTION &&
        given->kind == EXPRESSION_NAME && given->symbol->kind == SYMBOL_BOUND)
      lowering_force(site, arguments[i]);
  }
  return lowering_add(inside,
                      (Node){.operands = &body,
                             1,
                             NODE_LET,
                             .parameter_count = shown,
                             .span = symbol->span,
                             .name = symbol->span.source->is_bundled ? NULL : symbol->name});
}

static Node *lower_table(Site site, const Symbol *symbol, Argument **arguments, int row) {
  if (row == symbol->table.count)
    return lowering_fail(site, FAILURE_EVALUATION,
                         "the configuration gives no value for these arguments");
  Site application = {site.lowering, symbol->table.items[row], site.lowering->root};
  Node *rest = lower_table(site, symbol, arguments, row + 2),
       *matches = lowering_literal(site, VALUE_TRUE);
  for (int i = 0; i < symbol->arity; i++)
    matches = MAKE(
        site, NODE_AND, matches,
        MAKE(site, NODE_EQUAL, lower_operand(application, i), lowering_force(site, arguments[i])));
  return MAKE(site, NODE_IF, matches, lower(site_at(application, symbol->table.items[row + 1])),
              rest);
}

static bool should_be_called(const Lowering *lowering, Meaning meaning, Argument **arguments) {
  const Symbol *symbol = meaning.symbol;
  bool saves_room = lowering->code->nodes.count > MOST_EXPANDED_NODES && meaning.argument &&
                    symbol->arity && symbol->level < LEVEL_TEMPORAL;
  for (int i = 0; saves_room && i < symbol->arity; i++)
    saves_room = !arguments[i]->expression || arguments[i]->expression->level < LEVEL_ACTION;
  return symbol->is_recursive || saves_room;
}

Node *lower_application(Site site, Meaning meaning, Argument **arguments, Let *let) {
  const Symbol *symbol = meaning.symbol;
  bool is_replaced = meaning.argument && meaning.argument->expression != symbol->body;
  if (symbol->kind == SYMBOL_VARIABLE)
    return lower_variable(site, meaning);
  if (symbol->kind == SYMBOL_MODEL_VALUE)
    return lowering_literal(site, value_of_model(symbol->name));
  if (meaning.argument && (is_replaced || meaning.argument->value))
    return lowering_force(site, meaning.argument);
  if (symbol->table.count)
    return lower_table(site, symbol, arguments, 0);
  Node *builtin = lower_builtin(site, symbol, arguments);
  if (builtin)
    return builtin;
  if (!symbol->body)
    refuse(site.lowering->result, site.expression->span, "`%s` has no value that can be checked",
           symbol->name);
  if (symbol->kind == SYMBOL_FUNCTION && symbol->is_recursive)
    return lower_recursive_function(site, meaning);
  if (should_be_called(site.lowering, meaning, arguments))
    return lower_call(site, meaning, arguments, let);
  return symbol->arity ? expand(site, meaning, arguments) : lowering_force(site, meaning.argument);
}

Node *lower_name(Site site) {
  int replacement_depth = site.lowering->replacement_depth;
  Let *let = lowering_open_let(site.lowering);
  Meaning meaning = lower_meaning(site, let);
  Node *node = lower_application(site, meaning, arguments_of(site, let), let);
  site.lowering->replacement_depth = replacement_depth;
  return lowering_close_let(site, let, node);
}

static const Environment *environment_of_part(Site site, Let *let) {
  const Expression *name = site.expression;
  if (name->kind == EXPRESSION_PART)
    return bind_all(site.lowering, environment_of_part(site_at(site, name->qualifier), let),
                    &name->definitions, arguments_of(site, let));
  Meaning whole = lower_meaning(site, let);
  return bind_all(site.lowering, whole.environment, &whole.symbol->parameters,
                  arguments_of(site, let));
}

Node *lower_part(Site site) {
  Let *let = lowering_open_let(site.lowering);
  Site inside = {site.lowering, site.expression->part, environment_of_part(site, let)};
  return lowering_close_let(site, let, lower(inside));
}
