#include "program/build/symbols.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <glib.h>
#include <inttypes.h>

typedef struct {
  Dwfl *session;
  Dwfl_Module *handle; // NULL if the file cannot be read.
  bool is_of_system;
  const char *name;
  GHashTable *places; // By offset.
} Module;

typedef struct {
  uintptr_t start, end, base;
  const char *path;
} Mapping;

struct Symbols {
  Arena *arena;
  char *folder;
  GHashTable *modules;  // By path.
  GHashTable *mappings; // By process: an array of them.
};

static void free_places(void *places) {
  VECTOR_FREE((Places *)places);
  g_free(places);
}

static void free_module(void *context) {
  Module *module = context;
  dwfl_end(module->session);
  g_hash_table_unref(module->places);
  g_free(module);
}

Symbols *symbols_new(Arena *arena) {
  Symbols *symbols = g_new(Symbols, 1);
  *symbols = (Symbols){arena, g_get_current_dir(),
                       g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_module),
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref)};
  return symbols;
}

void symbols_free(Symbols *symbols) {
  g_hash_table_unref(symbols->modules);
  g_hash_table_unref(symbols->mappings);
  g_free(symbols->folder);
  g_free(symbols);
}

static GArray *mappings_of(Symbols *symbols, pid_t process) {
  GArray *mappings = g_hash_table_lookup(symbols->mappings, GINT_TO_POINTER(process));
  if (mappings)
    return mappings;
  mappings = g_array_new(false, false, sizeof(Mapping));
  g_hash_table_insert(symbols->mappings, GINT_TO_POINTER(process), mappings);
  g_autofree char *path = g_strdup_printf("/proc/%d/maps", process), *text = NULL;
  g_auto(GStrv) lines =
      g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
  Mapping mapping = {0};
  for (char **line = lines; *line; line++) {
    char *file = strchr(*line, '/'), *rest;
    if (!file)
      continue;
    mapping.start = strtoul(*line, &rest, 16);
    mapping.end = strtoul(rest + 1, NULL, 16);
    if (g_strcmp0(file, mapping.path)) {
      mapping.base = mapping.start;
      mapping.path = arena_print(symbols->arena, "%s", file);
    }
    g_array_append_val(mappings, mapping);
  }
  return mappings;
}

static bool is_of_system(const char *path) {
  static const char *const folders[] = {"/usr/include/", "/usr/local/include/", "/usr/lib", "/lib"};
  for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
    if (g_str_has_prefix(path, folders[i]))
      return true;
  return false;
}

// The library's own ways to find separate debug information may ask a server.
static int find_no_other_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *file, const char *link, GElf_Word checksum,
                              char **found) {
  (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)checksum,
      (void)found;
  return -1;
}

static Module *module_at(Symbols *symbols, const char *path) {
  static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_no_other_file};
  Module *module = g_hash_table_lookup(symbols->modules, path);
  if (module)
    return module;
  module = g_new(Module, 1);
  *module = (Module){dwfl_begin(&callbacks), NULL, is_of_system(path), strrchr(path, '/') + 1,
                     g_hash_table_new_full(NULL, NULL, NULL, free_places)};
  module->handle = dwfl_report_elf(module->session, path, path, -1, 0, true);
  dwfl_report_end(module->session, NULL, NULL);
  g_hash_table_insert(symbols->modules, (char *)path, module);
  return module;
}

static Dwarf_Word number_of(Dwarf_Die *entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  dwarf_formudata(dwarf_attr(entry, name, &attribute), &value);
  return value;
}

static const char *text_of(Dwarf_Die *entry, unsigned name) {
  Dwarf_Attribute attribute;
  return dwarf_formstring(dwarf_attr_integrate(entry, name, &attribute));
}

static void add_place(Symbols *symbols, Dwarf_Die *unit, Place place, Places *places) {
  const char *built_in = text_of(unit, DW_AT_comp_dir);
  g_autofree char *folder = g_canonicalize_filename(built_in ? built_in : ".", NULL);
  g_autofree char *path = g_canonicalize_filename(place.file ? place.file : "", folder);
  if (!place.file || is_of_system(path))
    return;
  size_t length = strlen(symbols->folder);
  bool is_below = !strncmp(path, symbols->folder, length) && path[length] == '/';
  place.file = arena_print(symbols->arena, "%s", is_below ? path + length + 1 : path);
  place.function = place.function ? arena_print(symbols->arena, "%s", place.function) : NULL;
  VECTOR_PUSH(places, place);
}

static Place caller_of(Dwarf_Die *unit, Dwarf_Die *inlined) {
  Dwarf_Files *files = NULL;
  dwarf_getsrcfiles(unit, &files, NULL);
  return (Place){dwarf_filesrc(files, number_of(inlined, DW_AT_call_file), NULL, NULL), NULL,
                 (int)number_of(inlined, DW_AT_call_line),
                 (int)number_of(inlined, DW_AT_call_column)};
}

typedef VECTOR(Dwarf_Die) Functions;

// Lists the functions that hold the address, outermost first. `dwarf_getscopes` would miss those
// that are defined inside a namespace, a class or another function.
static bool find_functions(Dwarf_Die *parent, Dwarf_Addr address, Functions *functions) {
  Dwarf_Die entry;
  for (int end = dwarf_child(parent, &entry); !end; end = dwarf_siblingof(&entry, &entry)) {
    int tag = dwarf_tag(&entry);
    bool holds_it = (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) &&
                    dwarf_haspc(&entry, address) > 0;
    if (holds_it)
      VECTOR_PUSH(functions, entry);
    if (find_functions(&entry, address, functions) || holds_it)
      return true;
  }
  return false;
}

static void add_lines(Symbols *symbols, Dwarf_Die *unit, Dwarf_Addr address, Places *places) {
  Dwarf_Line *line = dwarf_getsrc_die(unit, address);
  Place place = {.file = dwarf_linesrc(line, NULL, NULL)};
  dwarf_lineno(line, &place.line);
  dwarf_linecol(line, &place.column);
  Functions functions = {0};
  if (!find_functions(unit, address, &functions))
    add_place(symbols, unit, place, places);
  for (int i = functions.count - 1; i >= 0; i--) {
    place.function = text_of(&functions.items[i], DW_AT_name);
    add_place(symbols, unit, place, places);
    place = caller_of(unit, &functions.items[i]);
  }
  VECTOR_FREE(&functions);
}

static Dwarf_Addr address_in(const Module *module, uintptr_t offset) {
  Dwarf_Addr lowest = 0;
  dwfl_module_info(module->handle, NULL, &lowest, NULL, NULL, NULL, NULL, NULL);
  return lowest + offset;
}

static Place place_by_symbol(Symbols *symbols, const Module *module, uintptr_t offset) {
  const char *name =
      module->handle ? dwfl_module_addrname(module->handle, address_in(module, offset)) : NULL;
  return (Place){arena_print(symbols->arena, "%s+0x%" PRIxPTR, module->name, offset),
                 .function = name ? arena_print(symbols->arena, "%s", name) : NULL};
}

// Units are searched one by one, since clang writes no table of their addresses.
static const Places *places_at(Symbols *symbols, Module *module, uintptr_t offset) {
  Places *places = g_hash_table_lookup(module->places, (void *)offset);
  if (places)
    return places;
  g_hash_table_insert(module->places, (void *)offset, places = g_new0(Places, 1));
  Dwarf_Addr bias;
  for (Dwarf_Die *unit = NULL;
       module->handle && (unit = dwfl_module_nextcu(module->handle, unit, &bias));)
    if (dwarf_haspc(unit, address_in(module, offset) - bias) > 0) {
      add_lines(symbols, unit, address_in(module, offset) - bias, places);
      return places;
    }
  Place place = place_by_symbol(symbols, module, offset);
  if (g_strcmp0(place.function, "_start"))
    VECTOR_PUSH(places, place);
  return places;
}

void symbols_add_places(Symbols *symbols, pid_t process, const uintptr_t *frames, int count,
                        Places *places) {
  GArray *mappings = mappings_of(symbols, process);
  Place last_resort = {0};
  int first = places->count;
  for (int i = 0; i < count; i++)
    for (guint j = 0; j < mappings->len; j++) {
      const Mapping *mapping = &g_array_index(mappings, Mapping, j);
      if (frames[i] < mapping->start || frames[i] >= mapping->end)
        continue;
      Module *module = module_at(symbols, mapping->path);
      if (!module->is_of_system)
        VECTOR_EACH(place, places_at(symbols, module, frames[i] - mapping->base))
          VECTOR_PUSH(places, *place);
      else if (!last_resort.file)
        last_resort.file =
            arena_print(symbols->arena, "%s+0x%" PRIxPTR, module->name, frames[i] - mapping->base);
    }
  if (places->count == first)
    VECTOR_PUSH(places, last_resort);
}

// A mangled name is a series of identifiers, each after its length. The last is the variable's own.
static const char *own_name(Arena *arena, const char *symbol) {
  const char *name = symbol;
  size_t length = strcspn(symbol, ".@");
  for (char *at = (char *)symbol;
       g_str_has_prefix(symbol, "_Z") && (at = strpbrk(at, "123456789"));) {
    bool is_tag = at[-1] == 'B' && at - 1 == name + length;
    size_t count = strtoul(at, &at, 10);
    if (!count || count > strlen(at) || (*at == '_' && count == 1))
      continue;
    if (!is_tag) {
      name = at;
      length = count;
    }
    at += count;
  }
  return arena_print(arena, "%.*s", (int)length, name);
}

const char *symbols_variable(Symbols *symbols, pid_t process, uintptr_t base, uint64_t *offset) {
  GArray *mappings = mappings_of(symbols, process);
  for (guint i = 0; i < mappings->len; i++) {
    const Mapping *mapping = &g_array_index(mappings, Mapping, i);
    const Module *module = mapping->start == base ? module_at(symbols, mapping->path) : NULL;
    GElf_Sym symbol;
    const char *name = module && module->handle
                           ? dwfl_module_addrinfo(module->handle, address_in(module, *offset),
                                                  offset, &symbol, NULL, NULL, NULL)
                           : NULL;
    if (name)
      return own_name(symbols->arena, name);
  }
  return NULL;
}
