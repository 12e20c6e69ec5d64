// resolver.h: gives each name its meaning, and checks arities and levels.
#pragma once

#include "spec/tla/loader.h"

// The names that are visible at a point in a module.
typedef struct Resolver Resolver;
struct Resolver {
  Loader *loader;
  Result *result;
  Module *module;
  const Resolver *outer; // Of the module that this one is nested in.
  GHashTable *names;     // Those of the module itself.
  Symbols bound;         // Those of the enclosing expressions, innermost last.
  bool is_in_let;
  bool makes_model_values; // Of plain names, as in a configuration.
  VECTOR(Module *) submodules;
};

// modules.c
void resolver_resolve_root(Loader *loader, Module *root);
// Parses and resolves it if need be.
Module *resolver_need_module(Resolver *resolver, const char *name, Span wanted_at);
void resolver_define_all(Resolver *resolver, Symbols *units);
Symbol *module_find(const Symbols *symbols, const char *name);

// names.c
Symbol *resolver_find(const Resolver *resolver, const char *name);
void resolver_check_unused(const Resolver *resolver, const Symbol *symbol);
void resolver_resolve(Resolver *resolver, Expression *expression);
// For an argument that must be an operator with so many parameters, or a value if none.
void resolver_resolve_argument(Resolver *resolver, Expression *argument, int arity);
void resolver_resolve_body(Resolver *resolver, Symbol *definition);

// parts.c: turns `name`, whose qualifier is a resolved definition or part, into a part.
void resolver_select_part(Resolver *resolver, Expression *name);

// levels.c: these need the levels of all that is inside.
void levels_check(Resolver *resolver, Expression *expression);
void levels_summarize(Resolver *resolver, Symbol *definition);
void levels_check_instance(Resolver *resolver, const Symbol *instance);
