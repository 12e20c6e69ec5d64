#include "spec/tla/loader.h"

#include "base/suggest.h"
#include "spec/pluscal/pluscal.h"
#include "spec/tla/order.h"
#include "spec/tla/parser.h"
#include "spec/tla/resolver.h"
#include "spec/value/workspace.h"

static const struct {
  const char *name, *text;
} bundled[] = {
#include "bundled_modules.h"
};

const Source *loader_read(Loader *loader, const char *path, Span wanted_at) {
  const Source *source = refuse_unless_read(loader->result, path, wanted_at);
  ARENA_PUSH(&loader->result->arena, &loader->files, source->path);
  return source;
}

// A file may hold more modules after its first.
static Module *parse_modules(Loader *loader, const Source *source) {
  int start = lexer_find_module(source);
  if (start < 0)
    refuse(loader->result, (Span){source, .line = 1},
           "this file has no module; begin one with `---- MODULE Name ----`");
  Parser parser = parser_new(lexer_at(source, start), loader->result);
  int first = loader->modules.count;
  Token next;
  do {
    ARENA_PUSH(parser.arena, &loader->modules, parse_module(&parser));
    next = parser_peek(&parser);
  } while (parser_at(&parser, "----") && token_is(&next, "MODULE"));
  return loader->modules.items[first];
}

static Module *parse_file(Loader *loader, const char *path, Span wanted_at) {
  const Source *source = pluscal_expand(loader_read(loader, path, wanted_at), loader->result);
  if (!source)
    workspace_fail(FAILURE_UNSUPPORTED, "the algorithm cannot be translated");
  return parse_modules(loader, source);
}

static Module *parse_bundled(Loader *loader, const char *name) {
  Arena *arena = &loader->result->arena;
  for (size_t i = 0; i < G_N_ELEMENTS(bundled); i++)
    if (!strcmp(bundled[i].name, name)) {
      Source source = {arena_print(arena, "%s.tla", name), bundled[i].text, .is_bundled = true};
      return parse_modules(loader, arena_copy(arena, &source, sizeof source));
    }
  return NULL;
}

void loader_refuse_missing(Loader *loader, const char *name, Span wanted_at) {
  Suggestion suggestion = {.wanted = name};
  for (size_t i = 0; i < G_N_ELEMENTS(bundled); i++)
    suggestion_consider(&suggestion, bundled[i].name);
  refuse(loader->result, wanted_at, "there is no module `%s`; %s", name,
         suggestion.best
             ? arena_print(&loader->result->arena, "did you mean `%s`?", suggestion.best)
             : "put its file beside this one, or name its folder with -I");
}

const char *loader_bundled_with(const char *operator_name) {
  g_autofree char *with_parameters = g_strdup_printf("\n%s(", operator_name);
  g_autofree char *without = g_strdup_printf("\n%s ==", operator_name);
  for (size_t i = G_N_ELEMENTS(bundled); i--;)
    if (strstr(bundled[i].text, with_parameters) || strstr(bundled[i].text, without))
      return bundled[i].name;
  return NULL;
}

static Module *parse_named(Loader *loader, const char *name, Span wanted_at) {
  // The bundled modules rely on each other, and not on a user's modules of the same names.
  // A copy of these two would have only stand-ins, for what TLC has in Java.
  bool must_be_bundled =
      wanted_at.source->is_bundled || !strcmp(name, "TLCExt") || !strcmp(name, "GraphViz");
  for (int i = 0; !must_be_bundled && i < loader->folders.count; i++) {
    const char *path =
        arena_print(&loader->result->arena, "%s%s.tla", loader->folders.items[i], name);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
      return parse_file(loader, path, wanted_at);
  }
  VECTOR_EACH(module, &loader->modules)
    if ((*module)->name == name && (*module)->span.source->is_bundled)
      return *module;
  return parse_bundled(loader, name);
}

Module *loader_find(Loader *loader, const char *name, Span wanted_at) {
  for (int i = 0; !wanted_at.source->is_bundled && i < loader->modules.count; i++) {
    Module *module = loader->modules.items[i];
    if (module->name == name && !module->span.source->is_bundled)
      return module;
  }
  Module *module = parse_named(loader, name, wanted_at);
  if (module && module->name != name)
    refuse(loader->result, module->span, "this module must be named `%s`, as its file is", name);
  return module;
}

Module *loader_load_root(Loader *loader, const char *path) {
  Arena *arena = &loader->result->arena;
  const char *slash = strrchr(path, '/');
  Words given = loader->folders;
  loader->folders = (Words){0};
  ARENA_PUSH(arena, &loader->folders,
             arena_print(arena, "%.*s", slash ? (int)(slash + 1 - path) : 0, path));
  VECTOR_EACH(folder, &given)
    ARENA_PUSH(arena, &loader->folders, arena_print(arena, "%s/", *folder));
  Module *root = parse_file(loader, path, (Span){0});
  const char *stem = slash ? slash + 1 : path;
  stem = arena_print(arena, "%.*s", (int)(strlen(stem) - strlen(".tla")), stem);
  if (strcmp(stem, root->name) != 0 && g_regex_match_simple("^[A-Za-z0-9_]+$", stem, 0, 0))
    refuse(loader->result, root->span, "this module must be named `%s`, as its file is", stem);
  order_parse_all(loader, root);
  resolver_resolve_root(loader, root);
  return root;
}
