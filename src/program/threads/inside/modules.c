#include "program/threads/inside/modules.h"

#include "program/runtime/trouble.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>

enum { MOST_MODULES = 256 };

static struct { const void *start, *end; } modules[MOST_MODULES];
static int count;

bool modules_is_instrumented(const void *address) {
  for (int i = 0; i < count; i++)
    if (modules[i].start <= address && address < modules[i].end)
      return true;
  return false;
}

void modules_add(const void *address) {
  struct dl_find_object module;
  if (modules_is_instrumented(address) || _dl_find_object((void *)address, &module))
    return;
  if (count == MOST_MODULES)
    trouble_limit("loads more than %d libraries", MOST_MODULES);
  modules[count].start = module.dlfo_map_start;
  modules[count++].end = module.dlfo_map_end;
}

static const char *name_of_module_at(const void *address) {
  struct dl_find_object module;
  return _dl_find_object((void *)address, &module) ? "" : basename(module.dlfo_link_map->l_name);
}

bool modules_is_of_cxx_library(const void *address) {
  const char *name = name_of_module_at(address);
  return strstr(name, "libstdc++.") || strstr(name, "libc++.");
}

// std::thread starts in the C++ library, which at once calls the program.
void modules_check_routine(const void *address) {
  if (modules_is_instrumented(address) || modules_is_of_cxx_library(address))
    return;
  const char *name = name_of_module_at(address);
  char text[256];
  snprintf(
      text, sizeof text,
      "a thread runs in %s, which was not built with `everyway cc`, so its accesses are not seen",
      *name ? name : "the executable");
  trouble_caveat(text);
}
