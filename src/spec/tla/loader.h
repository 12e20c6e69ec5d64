// loader.h: finds, parses and resolves a module and all that it needs.
#pragma once

#include "report/result.h"
#include "spec/tla/syntax.h"

typedef struct {
  Result *result;
  Words folders; // Where modules are looked for, before the bundled ones.
  VECTOR(Module *) modules;
  Words files; // All that were read.
  Symbols builtins;
  uint32_t visits;
} Loader;

// Refuses a file that cannot be read. `wanted_at` is where it was named, if anywhere.
const Source *loader_read(Loader *loader, const char *path, Span wanted_at);

// The module's own folder is looked in first.
Module *loader_load_root(Loader *loader, const char *path);

// The name of a bundled module that defines the operator, or NULL.
const char *loader_bundled_with(const char *operator_name);

// The module of that name, parsed but perhaps not yet resolved, or NULL.
Module *loader_find(Loader *loader, const char *name, Span wanted_at);
_Noreturn void loader_refuse_missing(Loader *loader, const char *name, Span wanted_at);
