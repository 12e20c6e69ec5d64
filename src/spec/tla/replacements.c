// replacements.c: gives constants and definitions what the configuration says.
#include "base/suggest.h"
#include "spec/tla/config.h"
#include "spec/tla/resolver.h"
#include "spec/value/refuse.h"

// What is wanted from here is a bundled module.
static const Source NOWHERE = {.is_bundled = true};
static const Span BUNDLED = {.source = &NOWHERE};

static Expression *new_expression(Arena *arena, Expression expression) {
  return arena_copy(arena, &expression, sizeof expression);
}

static bool has_operators(const Expression *expression) {
  bool has_any = expression->binders.count || expression->definitions.count ||
                 (expression->kind == EXPRESSION_NAME && expression->operands.count);
  VECTOR_EACH(inner, &expression->operands)
    has_any |= has_operators(*inner);
  return has_any;
}

// A value may use the standard operators, whatever the specification extends.
static void resolve_value(const Resolver *outside, Expression *value) {

  static const char *const standard[] = {"Integers", "Sequences", "FiniteSets", "TLC"};
  Resolver resolvers[G_N_ELEMENTS(standard) + 1] = {*outside};
  for (size_t i = 0; has_operators(value) && i < G_N_ELEMENTS(standard); i++) {
    resolvers[i + 1] = *outside;
    resolvers[i + 1].module =
        resolver_need_module(&resolvers[i + 1], g_intern_static_string(standard[i]), BUNDLED);
    resolvers[i].outer = &resolvers[i + 1];
  }
  resolvers->makes_model_values = true;
  resolver_resolve(resolvers, value);
}

static const Module *scope_of(const Resolver *resolver, const Assignment *assignment) {
  if (!assignment->module)
    return resolver->module;
  VECTOR_EACH(module, &resolver->loader->modules)
    if ((*module)->name == assignment->module && (*module)->is_resolved)
      return *module;
  refuse(resolver->result, assignment->name->span, "the specification does not use a module `%s`",
         assignment->module);
}

static Symbol *find_replaced(const Module *module, const Expression *name) {
  if (name->qualifier) {
    Symbol *instance = find_replaced(module, name->qualifier);
    module = instance ? symbol_origin(instance)->module : NULL;
  }
  return module ? module_find(&module->visible, name->text) : NULL;
}

// As with TLC, `r1 = r1` declares a model value, which need not be a constant.
static void report_unknown(const Resolver *resolver, const Assignment *assignment) {
  const Expression *name = assignment->name;
  if (assignment->is_value && assignment->value->text == name->text)
    return;
  Suggestion suggestion = {.wanted = name->text};
  VECTOR_EACH(symbol, &resolver->module->visible)
    suggestion_consider(&suggestion, (*symbol)->name);
  const char *message = arena_print(
      &resolver->result->arena, "the specification has no `%s` to give a value to%s", name->text,
      suggestion.best
          ? arena_print(&resolver->result->arena, "; did you mean `%s`?", suggestion.best)
          : "");
  if (!assignment->is_value || g_str_has_prefix(name->span.source->path, "-D"))
    refuse(resolver->result, name->span, "%s", message);
  result_note(resolver->result, "%s", message);
}

static void assign(Resolver *resolver, const Assignment *assignment) {
  const Expression *name = assignment->name;
  const Module *scope = scope_of(resolver, assignment);
  Symbol *symbol = find_replaced(scope, name);
  if (!symbol) {
    report_unknown(resolver, assignment);
    return;
  }
  if (symbol->kind == SYMBOL_VARIABLE || symbol_origin(symbol)->kind == SYMBOL_INSTANCE)
    refuse(resolver->result, name->span, "`%s` is not a constant or a definition", name->text);
  if (name->operands.count != (assignment->is_value ? symbol->arity : 0))
    refuse(resolver->result, name->span, "`%s` takes %d argument%s; replace it as in `%s <- Other`",
           name->text, symbol->arity, symbol->arity == 1 ? "" : "s", name->text);
  if (assignment->is_value)
    resolve_value(resolver, assignment->value);
  else
    resolver_resolve_argument(resolver, assignment->value, symbol->arity);
  VECTOR_EACH(argument, &name->operands)
    resolve_value(resolver, *argument);
  if (name->operands.count) {
    ARENA_PUSH(&resolver->result->arena, &symbol->table, assignment->name);
    ARENA_PUSH(&resolver->result->arena, &symbol->table, assignment->value);
  } else {
    if (symbol->kind == SYMBOL_CONSTANT && !symbol->arity &&
        assignment->value->level > LEVEL_CONSTANT)
      refuse(resolver->result, assignment->value->span,
             "this reads variables, so it cannot replace the constant `%s`", name->text);
    symbol->replacement = assignment->value;
    symbol->is_replaced_in_instances =
        assignment->module || name->qualifier || assignment->is_value;
  }
}

static void check_constants(Resolver *resolver) {
  VECTOR_EACH(each, &resolver->module->visible) {
    Symbol *symbol = *each;
    if (symbol->kind != SYMBOL_CONSTANT || symbol->replacement || symbol->table.count)
      continue;
    if (strcmp(symbol->name, "defaultInitValue") != 0)
      refuse(resolver->result, symbol->span,
             "the constant `%s` has no value; give it one in the configuration, or with -D%s=...",
             symbol->name, symbol->name);
    Expression name = {EXPRESSION_NAME, symbol->span, .text = symbol->name};
    symbol->replacement = new_expression(&resolver->result->arena, name);
    resolve_value(resolver, symbol->replacement);
  }
}

// `_POSSIBLE P` stands for the constraint _Track(P, "P") and the postcondition _CheckName("P").
static void expand_possibility(Resolver *resolver, Config *config, Expression *formula) {
  Arena *arena = &resolver->result->arena;
  const Module *module =
      resolver_need_module(resolver, g_intern_static_string("_Possible"), BUNDLED);
  Expression *name =
      new_expression(arena, (Expression){EXPRESSION_STRING, formula->span, .text = formula->text});
  for (int is_check = 0; is_check < 2; is_check++) {
    Expression *call = new_expression(
        arena, (Expression){EXPRESSION_NAME, formula->span, .level = formula->level,
                            .text = g_intern_static_string(is_check ? "_CheckName" : "_Track")});
    call->symbol = module_find(&module->exports, call->text);
    if (!is_check)
      ARENA_PUSH(arena, &call->operands, formula);
    ARENA_PUSH(arena, &call->operands, name);
    Section section = is_check                         ? SECTION_POSTCONDITIONS
                      : formula->level >= LEVEL_ACTION ? SECTION_ACTION_CONSTRAINTS
                                                       : SECTION_CONSTRAINTS;
    ARENA_PUSH(arena, &config->names[section], call);
  }
}

void config_apply(Config *config, Loader *loader, Module *root) {
  Resolver resolver = {loader, loader->result, .module = root};
  VECTOR_EACH(assignment, &config->assignments)
    assign(&resolver, assignment);
  check_constants(&resolver);
  for (Section section = SECTION_INIT; section < SECTION_COUNT; section++)
    VECTOR_EACH(name, &config->names[section])
      resolver_resolve(&resolver, *name);
  VECTOR_EACH(formula, &config->names[SECTION_POSSIBLE])
    expand_possibility(&resolver, config, *formula);
}
