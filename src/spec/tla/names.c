// names.c: resolves the names in expressions.
#include "spec/tla/resolver.h"

#include "base/suggest.h"
#include "spec/tla/habits.h"
#include "spec/value/refuse.h"
#include "spec/value/value.h"

Symbol *resolver_find(const Resolver *resolver, const char *name) {
  const Loader *loader = resolver->loader;
  Symbol *symbol = module_find(&resolver->bound, name);
  for (const Resolver *scope = resolver; scope && !symbol; scope = scope->outer)
    symbol = scope->names ? g_hash_table_lookup(scope->names, name)
                          : module_find(&scope->module->visible, name);
  return symbol ? symbol : module_find(&loader->builtins, name);
}

// The bundled modules have more definitions than the ones that a specification was written for.
void resolver_check_unused(const Resolver *resolver, const Symbol *symbol) {
  Symbol *known = resolver_find(resolver, symbol->name);
  if (known && known->kind == SYMBOL_BUILTIN)
    refuse(resolver->result, symbol->span, "`%s` is built in, and cannot be defined", known->name);
  if (known && !known->span.source->is_bundled && !resolver->makes_model_values)
    refuse(resolver->result, symbol->span, "`%s` is already defined, at line %d of module %s",
           symbol->name, place_of(known->span).line, symbol_origin(known)->home->name);
}

static void bind(Resolver *resolver, Symbol *symbol) {
  if (strcmp(symbol->name, "@") != 0)
    resolver_check_unused(resolver, symbol);
  ARENA_PUSH(&resolver->result->arena, &resolver->bound, symbol);
}

static void consider_all(Suggestion *suggestion, const Symbols *symbols) {
  VECTOR_EACH(symbol, symbols)
    suggestion_consider(suggestion, (*symbol)->name);
}

static const char *usual_module_of(const char *name) {
  static const char *const rows[][2] = {
      {"Naturals", " Nat + - * ^ < > <= >= % \\div .. "},
      {"Integers", " Int -. "},
      {"Sequences", " Seq Len \\o Append Head Tail SubSeq SelectSeq "},
      {"FiniteSets", " Cardinality IsFiniteSet "},
      {"TLC", " Assert Print PrintT :> @@ Permutations ToString SortSeq TLCGet TLCSet "},
      {"Reals", " Real / "},
  };
  g_autofree char *word = g_strdup_printf(" %s ", name);
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
    if (strstr(rows[i][1], word))
      return rows[i][0];
  return NULL;
}

static const char *advice_for(const Resolver *resolver, const Expression *use,
                              const Module *within) {
  const char *name = use->text;
  Arena *arena = &resolver->result->arena;
  const Symbol *later = module_find(&(within ? within : resolver->module)->units, name);
  if (later && within)
    return later->is_local ? "; it is LOCAL there" : "; only definitions can be named so";
  if (later && later->is_being_resolved)
    return " yet; to let it call itself, declare it above with RECURSIVE";
  if (later)
    return arena_print(arena, " yet; move the definition at line %d up, or declare it RECURSIVE",
                       place_of(later->span).line);
  if (!strcmp(name, "@"))
    return " outside the new value of an EXCEPT";
  if (usual_module_of(name))
    return arena_print(arena, "; add %s to EXTENDS", usual_module_of(name));
  Suggestion suggestion = {.wanted = name};
  consider_all(&suggestion, within ? &within->exports : &resolver->module->visible);
  if (!within) {
    consider_all(&suggestion, &resolver->bound);
    consider_all(&suggestion, &resolver->loader->builtins);
  }
  if (suggestion.best)
    return arena_print(arena, "; did you mean `%s`?", suggestion.best);
  const char *module = within ? NULL : loader_bundled_with(name);
  return module ? arena_print(arena, "; the module %s has it", module) : habits_advice(use->span);
}

static void resolve_arguments(Resolver *resolver, Expression *name) {
  const Symbol *symbol = symbol_origin(name->symbol);
  if (name->operands.count != symbol->arity)
    refuse(resolver->result, name->span, "`%s` takes %d argument%s, not %d", name->text,
           symbol->arity, symbol->arity == 1 ? "" : "s", name->operands.count);
  for (int i = 0; i < name->operands.count; i++) {
    Expression *argument = operand(name, i);
    int arity = symbol->parameters.count ? symbol->parameters.items[i]->arity : 0;
    // RECURSIVE does not say which parameters are operators.
    if (symbol->kind == SYMBOL_ANNOUNCED && argument->kind == EXPRESSION_LAMBDA)
      arity = argument->symbol->arity;
    else if (symbol->kind == SYMBOL_ANNOUNCED && argument->kind == EXPRESSION_NAME &&
             !argument->operands.count && resolver_find(resolver, argument->text))
      arity = resolver_find(resolver, argument->text)->arity;
    resolver_resolve_argument(resolver, argument, arity);
  }
}

static bool names_instance(const Expression *name) {
  return name->kind == EXPRESSION_NAME && symbol_origin(name->symbol)->kind == SYMBOL_INSTANCE;
}

// Finds the symbol, but leaves the arguments alone. It may turn the name into a part.
static void resolve_head(Resolver *resolver, Expression *name) {
  const Module *within = NULL;
  if (name->qualifier) {
    resolve_head(resolver, name->qualifier);

    if (name->qualifier->kind == EXPRESSION_NAME)
      resolve_arguments(resolver, name->qualifier);
    if (!names_instance(name->qualifier)) {
      resolver_select_part(resolver, name);
      return;
    }
    within = symbol_origin(name->qualifier->symbol)->module;
  }
  name->symbol =
      within ? module_find(&within->exports, name->text) : resolver_find(resolver, name->text);
  if (!name->symbol ||
      (within && (name->symbol->kind == SYMBOL_CONSTANT || name->symbol->kind == SYMBOL_VARIABLE)))
    refuse(resolver->result, name->span, "`%s` is not defined%s%s%s", name->text,
           within ? " in module " : "", within ? within->name : "",
           advice_for(resolver, name, within));
  name->symbol->is_recursive |= name->symbol->is_being_resolved;
}

static void resolve_name(Resolver *resolver, Expression *name) {
  if (resolver->makes_model_values && !name->operands.count && !name->qualifier &&
      !module_find(&resolver->bound, name->text) &&
      !module_find(&resolver->loader->builtins, name->text)) {
    name->symbol = ARENA_NEW(&resolver->result->arena, Symbol, 1);
    *name->symbol = (Symbol){SYMBOL_MODEL_VALUE, name->text, .span = name->span};
    return;
  }
  resolve_head(resolver, name);
  if (names_instance(name))
    refuse(resolver->result, name->span,
           "`%s` is an instance; name one of its definitions, as in %s!Spec", name->text,
           name->text);
  if (name->kind == EXPRESSION_NAME)
    resolve_arguments(resolver, name);
}

void resolver_resolve_argument(Resolver *resolver, Expression *argument, int arity) {
  if (!arity) {
    resolver_resolve(resolver, argument);
    return;
  }
  if (argument->kind == EXPRESSION_LAMBDA) {
    argument->symbol->is_in_let = true;
    resolver_resolve_body(resolver, argument->symbol);
  } else if (argument->kind == EXPRESSION_NAME && !argument->operands.count) {
    if (arity == 1 && !strcmp(argument->text, "-"))
      argument->text = g_intern_static_string("-.");
    resolve_head(resolver, argument);
  }
  if (!argument->symbol || argument->symbol->arity != arity)
    refuse(resolver->result, argument->span, "wanted an operator with %d parameter%s here", arity,
           arity == 1 ? "" : "s");
  argument->level = symbol_origin(argument->symbol)->level;
}

static void bind_all(Resolver *resolver, Expression *expression) {
  VECTOR_EACH(binder, &expression->binders)
    if (binder->domain &&
        (binder == expression->binders.items || binder[-1].domain != binder->domain))
      resolver_resolve(resolver, binder->domain);
  VECTOR_EACH(binder, &expression->binders)
    VECTOR_EACH(name, &binder->names)
      bind(resolver, *name);
  if (expression->kind == EXPRESSION_LET) {
    bool was_in_let = resolver->is_in_let;
    resolver->is_in_let = true;
    resolver_define_all(resolver, &expression->definitions);
    resolver->is_in_let = was_in_let;
  }
}

static void resolve_inside(Resolver *resolver, Expression *expression) {
  int outer_count = resolver->bound.count;
  bind_all(resolver, expression);
  VECTOR_EACH(inner, &expression->operands) {
    if (expression->kind == EXPRESSION_UPDATE && inner == VECTOR_LAST(&expression->operands))
      bind(resolver, expression->symbol);
    resolver_resolve(resolver, *inner);
  }
  resolver->bound.count = outer_count;
}

void resolver_resolve(Resolver *resolver, Expression *expression) {
  workspace_poll();
  if (expression->kind == EXPRESSION_LAMBDA)
    refuse(resolver->result, expression->span,
           "a LAMBDA can only be the argument for an operator parameter");
  if (expression->kind == EXPRESSION_STRING && !expression->span.source->is_bundled)
    value_of_string(expression->text); // See order.h.
  if (expression->kind == EXPRESSION_NAME)
    resolve_name(resolver, expression);
  else
    resolve_inside(resolver, expression);
  levels_check(resolver, expression);
}

void resolver_resolve_body(Resolver *resolver, Symbol *definition) {
  int outer_count = resolver->bound.count;
  VECTOR_EACH(parameter, &definition->parameters)
    bind(resolver, *parameter);
  definition->is_being_resolved = true;
  resolver_resolve(resolver, definition->body);
  definition->is_being_resolved = false;
  resolver->bound.count = outer_count;
  levels_summarize(resolver, definition);
}
