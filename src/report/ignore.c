#include "report/ignore.h"

#include <glib.h>

// Returns what follows the kind in a rule for that kind, and NULL for any other rule.
static const char *after_kind(const char *rule, Kind kind) {
  if (strncmp(rule, kind_name(kind), strlen(kind_name(kind))) != 0)
    return NULL;
  const char *rest = rule + strlen(kind_name(kind));
  return !rest[0] || (rest[0] == ':' && rest[1]) ? rest : NULL;
}

bool ignore_is_valid(const char *rule) {
  for (Kind kind = 0; kind < KIND_COUNT; kind++)
    if (after_kind(rule, kind))
      return true;
  return false;
}

static bool names_file(const char *name, const char *file) {
  g_autofree char *path = g_canonicalize_filename(file, NULL);
  g_autofree char *named = g_canonicalize_filename(name, NULL);
  g_autofree char *ending = g_strconcat("/", name, NULL);
  return !strcmp(path, named) || g_str_has_suffix(path, ending);
}

// Debug information names a C++ function without its class or namespace.
static bool names_function(const char *name, const char *function) {
  const char *qualifier = g_strrstr(name, "::");
  return !strcmp(qualifier ? qualifier + 2 : name, function);
}

static bool names_any(const char *name, const Places *places) {
  VECTOR_EACH(place, places)
    if ((place->file && names_file(name, place->file)) ||
        (place->function && names_function(name, place->function)))
      return true;
  return false;
}

bool ignore_covers(const Words *rules, Kind kind, const Places *places) {
  VECTOR_EACH(rule, rules) {
    const char *rest = after_kind(*rule, kind);
    if (rest && (!rest[0] || names_any(rest + 1, places)))
      return true;
  }
  return false;
}
