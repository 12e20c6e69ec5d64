// modules.c: resolves the units of modules, with EXTENDS and INSTANCE.
#include "spec/tla/resolver.h"

#include "spec/value/refuse.h"
#include "spec/value/workspace.h"

static void resolve_module(Loader *loader, Module *module, const Resolver *outer);

Symbol *module_find(const Symbols *symbols, const char *name) {
  for (int i = symbols->count; i--;)
    if (symbols->items[i]->name == name)
      return symbols->items[i];
  return NULL;
}

static bool is_parameter(const Symbol *symbol) {
  return symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_VARIABLE;
}

static void enter(Resolver *resolver, Symbol *symbol, bool is_local) {
  Arena *arena = &resolver->result->arena;
  if (resolver->is_in_let) {
    symbol->is_in_let = true;
    ARENA_PUSH(arena, &resolver->bound, symbol);
    return;
  }
  g_hash_table_insert(resolver->names, (char *)symbol->name, symbol);
  ARENA_PUSH(arena, &resolver->module->visible, symbol);
  if (!is_local)
    ARENA_PUSH(arena, &resolver->module->exports, symbol);
}

static bool are_one_definition(Symbol *symbol, Symbol *other) {
  const Symbol *one = symbol_origin(symbol), *two = symbol_origin(other);
  return one == two || (one->home && two->home && one->home->name == two->home->name);
}

// As with TLC, the first of two like definitions stands.
static void inherit(Resolver *resolver, Symbol *symbol, bool is_local, Span span) {
  Symbol *known = g_hash_table_lookup(resolver->names, symbol->name);
  if (!known) {
    enter(resolver, symbol, is_local);
  } else if (are_one_definition(known, symbol)) {
    if (!is_local && !module_find(&resolver->module->exports, symbol->name))
      ARENA_PUSH(&resolver->result->arena, &resolver->module->exports, known);
  } else if (known->arity != symbol->arity || is_parameter(known) != is_parameter(symbol)) {
    refuse(resolver->result, span, "this brings in `%s`, which module %s already has", symbol->name,
           known->home->name);
  } else if (!span.source->is_bundled) {
    result_note(resolver->result, "`%s` is in both %s and %s, and the first one is used",
                symbol->name, symbol_origin(known)->home->name, symbol_origin(symbol)->home->name);
  }
}

Module *resolver_need_module(Resolver *resolver, const char *name, Span span) {
  for (const Resolver *scope = resolver; scope; scope = scope->outer)
    VECTOR_EACH(submodule, &scope->submodules)
      if ((*submodule)->name == name)
        return *submodule;
  Module *module = loader_find(resolver->loader, name, span);
  if (!module)
    loader_refuse_missing(resolver->loader, name, span);
  if (module->is_being_resolved)
    refuse(resolver->result, span, "module %s depends on itself", name);
  if (!module->is_resolved)
    resolve_module(resolver->loader, module, NULL);
  return module;
}

static void add_assumption(Resolver *resolver, Symbol *assumption) {
  VECTOR_EACH(known, &resolver->module->assumptions)
    if (*known == assumption)
      return;
  ARENA_PUSH(&resolver->result->arena, &resolver->module->assumptions, assumption);
}

static void extend(Resolver *resolver, const Expression *name) {
  Module *base = resolver_need_module(resolver, name->text, name->span);
  VECTOR_EACH(symbol, &base->exports)
    inherit(resolver, *symbol, false, name->span);
  VECTOR_EACH(assumption, &base->assumptions)
    add_assumption(resolver, *assumption);
  VECTOR_EACH(unit, &base->units)
    if ((*unit)->kind == SYMBOL_MODULE)
      ARENA_PUSH(&resolver->result->arena, &resolver->submodules, (*unit)->module);
}

// What is not replaced explicitly is replaced by its namesake.
static void substitute_implicitly(Resolver *resolver, Symbol *instance, Symbol *parameter) {
  VECTOR_EACH(substitution, &instance->substitutions)
    if (substitution->name == parameter->name)
      return;
  if (!resolver_find(resolver, parameter->name))
    refuse(resolver->result, instance->module_span,
           "module %s needs `%s`; define it here, or add `WITH %s <- ...`", instance->module_name,
           parameter->name, parameter->name);
  Expression *name = ARENA_NEW(&resolver->result->arena, Expression, 1);
  *name = (Expression){EXPRESSION_NAME, instance->module_span, .text = parameter->name};
  ARENA_PUSH(&resolver->result->arena, &instance->substitutions,
             (Substitution){parameter->name, name->span, NULL, name});
}

static void resolve_substitutions(Resolver *resolver, Symbol *instance) {
  VECTOR_EACH(symbol, &instance->module->exports)
    if (is_parameter(*symbol))
      substitute_implicitly(resolver, instance, *symbol);
  VECTOR_EACH(substitution, &instance->substitutions) {
    substitution->replaced = module_find(&instance->module->exports, substitution->name);
    if (!substitution->replaced || !is_parameter(substitution->replaced))
      refuse(resolver->result, substitution->span, "module %s has no constant or variable `%s`",
             instance->module_name, substitution->name);
    for (Substitution *earlier = instance->substitutions.items; earlier < substitution; earlier++)
      if (earlier->name == substitution->name)
        refuse(resolver->result, substitution->span, "`%s` is replaced twice", earlier->name);
    resolver_resolve_argument(resolver, substitution->value, substitution->replaced->arity);
  }
  levels_check_instance(resolver, instance);
}

static void import_all(Resolver *resolver, Symbol *instance) {
  VECTOR_EACH(exported, &instance->module->exports) {
    if (is_parameter(*exported))
      continue;
    Symbol *symbol = *exported;
    if (instance->substitutions.count && !symbol->span.source->is_bundled) {
      symbol = ARENA_NEW(&resolver->result->arena, Symbol, 1);
      *symbol = (Symbol){SYMBOL_IMPORT,        (*exported)->name,           (*exported)->span,
                         resolver->module,     .arity = (*exported)->arity, .instance = instance,
                         .imported = *exported};
    }
    inherit(resolver, symbol, instance->is_local, instance->module_span);
  }
}

static void resolve_instance(Resolver *resolver, Symbol *instance) {
  instance->module = resolver_need_module(resolver, instance->module_name, instance->module_span);
  int outer_count = resolver->bound.count;
  VECTOR_EACH(parameter, &instance->parameters)
    ARENA_PUSH(&resolver->result->arena, &resolver->bound, *parameter);
  resolve_substitutions(resolver, instance);
  resolver->bound.count = outer_count;
  if (instance->name)
    enter(resolver, instance, instance->is_local);
  else
    import_all(resolver, instance);
}

typedef struct {
  Resolver resolver;
  Symbol *theorem;
} Attempt;

static void resolve_theorem_body(void *context) {
  Attempt *attempt = context;
  resolver_resolve_body(&attempt->resolver, attempt->theorem);
}

// A theorem is not checked, so it may speak of what only a prover's modules define.
static void resolve_theorem(Resolver *resolver, Symbol *theorem) {
  int errors = resolver->result->errors.count;
  if (!theorem->name || !theorem->body ||
      !workspace_try(resolve_theorem_body, &(Attempt){*resolver, theorem}))
    theorem->body = NULL;
  resolver->result->errors.count = errors;
}

// The definition takes the place of its announcement, which earlier names already point to.
static void fulfil(Resolver *resolver, Symbol *announced, Symbol **definition) {
  if (!(*definition)->body || (*definition)->arity != announced->arity)
    refuse(resolver->result, (*definition)->span,
           "RECURSIVE announced `%s` as an operator with %d parameters", announced->name,
           announced->arity);
  (*definition)->is_in_let = announced->is_in_let;
  *announced = **definition;
  announced->is_recursive = true;
  *definition = announced;
  resolver_resolve_body(resolver, announced);
}

static void resolve_unit(Resolver *resolver, Symbol *unit) {
  if (unit->kind == SYMBOL_VARIABLE)
    unit->level = LEVEL_STATE;
  else if (unit->kind == SYMBOL_THEOREM)
    resolve_theorem(resolver, unit);
  else if (unit->body && unit->kind != SYMBOL_FUNCTION)
    resolver_resolve_body(resolver, unit);
  if (unit->name)
    enter(resolver, unit, unit->is_local);
  if (unit->kind == SYMBOL_FUNCTION)
    resolver_resolve_body(resolver, unit);
  if (unit->kind == SYMBOL_ASSUMPTION)
    add_assumption(resolver, unit);
}

static void define(Resolver *resolver, Symbol **unit) {
  Symbol *known = (*unit)->name ? resolver_find(resolver, (*unit)->name) : NULL;
  if ((*unit)->kind == SYMBOL_MODULE) {
    resolve_module(resolver->loader, (*unit)->module, resolver);
    ARENA_PUSH(&resolver->result->arena, &resolver->submodules, (*unit)->module);
    return;
  }
  if (known && known->kind == SYMBOL_ANNOUNCED && known->is_in_let == resolver->is_in_let) {
    fulfil(resolver, known, unit);
    return;
  }
  if (known)
    resolver_check_unused(resolver, *unit);
  if ((*unit)->kind == SYMBOL_INSTANCE)
    resolve_instance(resolver, *unit);
  else
    resolve_unit(resolver, *unit);
}

void resolver_define_all(Resolver *resolver, Symbols *units) {
  VECTOR_EACH(unit, units)
    define(resolver, unit);
  VECTOR_EACH(unit, units)
    if ((*unit)->kind == SYMBOL_ANNOUNCED)
      refuse(resolver->result, (*unit)->span, "RECURSIVE announces `%s`, which is never defined",
             (*unit)->name);
}

static void resolve_units(void *context) {
  Resolver *resolver = context;
  // In TLC's order; see order.h.
  VECTOR_EACH(name, &resolver->module->needs) {
    Module *needed = loader_find(resolver->loader, *name, resolver->module->span);
    if (needed && !needed->is_resolved && !needed->is_being_resolved)
      resolve_module(resolver->loader, needed, NULL);
  }
  VECTOR_EACH(name, &resolver->module->extends)
    extend(resolver, *name);
  resolver_define_all(resolver, &resolver->module->units);
}

static void resolve_module(Loader *loader, Module *module, const Resolver *outer) {
  workspace_poll();
  Resolver resolver = {loader, loader->result, module, outer,
                       .names = g_hash_table_new(NULL, NULL)};
  module->is_being_resolved = true;
  module->is_resolved = workspace_try(resolve_units, &resolver);
  module->is_being_resolved = false;
  g_hash_table_unref(resolver.names);
  if (!module->is_resolved)
    workspace_fail_again();
}

static void declare_builtins(Loader *loader) {
  static const char *const names[][16] = {
      {"TRUE", "FALSE", "BOOLEAN", "STRING"},
      {"~", "'", "[]", "<>", "ENABLED", "UNCHANGED", "SUBSET", "UNION", "DOMAIN"},
      {"=", "#", "/\\", "\\/", "=>", "<=>", "\\in", "\\notin", "\\subseteq", "\\cup", "\\cap", "\\",
       "~>", "-+->", "\\cdot"}};
  for (int arity = 0; arity < 3; arity++)
    for (const char *const *name = names[arity]; *name; name++) {
      Symbol *symbol = ARENA_NEW(&loader->result->arena, Symbol, 1);
      *symbol = (Symbol){SYMBOL_BUILTIN, g_intern_static_string(*name), .arity = arity};
      ARENA_PUSH(&loader->result->arena, &loader->builtins, symbol);
    }
}

void resolver_resolve_root(Loader *loader, Module *root) {
  declare_builtins(loader);
  resolve_module(loader, root, NULL);
}
