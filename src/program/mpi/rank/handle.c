#include "program/mpi/rank/handle.h"

#include "base/vector.h"

// MPICH's own handles have their kind in bits 26 to 29, as its null handles show.
enum { INDEX_MASK = (1 << 26) - 1 };
#define CREATED 0xc0000000U

#define AS_ROW(name, null, error_class, noun) {null, error_class, #null, noun},
static const struct {
  int null;
  int error_class;
  const char *null_name;
  const char *noun;
} kinds[] = {EACH_HANDLE_KIND(AS_ROW)};

static VECTOR(Object *) tables[HANDLE_KIND_COUNT];

int handle_share(HandleKind kind, Object *object) {
  if (!object->references++) {
    object->call = entry->call;
    site_of_call(&object->site, entry->caller);
  }
  tables[kind].items[object->handle & INDEX_MASK] = object;
  return object->handle;
}

int handle_open(HandleKind kind, Object *object) {
  if (tables[kind].count > INDEX_MASK)
    trouble_limit("has made more than %d handles of one kind", INDEX_MASK);
  object->handle = (int)(CREATED | kinds[kind].null | tables[kind].count);
  object->references = 0;
  VECTOR_PUSH(&tables[kind], NULL);
  return handle_share(kind, object);
}

int handle_close(HandleKind kind, Object *object) {
  if (!--object->references)
    tables[kind].items[object->handle & INDEX_MASK] = NULL;
  return kinds[kind].null;
}

void *handle_find(HandleKind kind, int handle) {
  int index = handle & INDEX_MASK;
  if (handle == kinds[kind].null)
    entry_fail(kinds[kind].error_class, "with %s as its %s", kinds[kind].null_name,
               kinds[kind].noun);
  if ((unsigned)(handle - index) != (CREATED | kinds[kind].null) || index >= tables[kind].count)
    entry_fail(kinds[kind].error_class, "with an invalid %s (0x%x)", kinds[kind].noun, handle);
  if (!tables[kind].items[index])
    entry_fail(kinds[kind].error_class, "with a copy of a %s handle that was already %s",
               kinds[kind].noun, kind == HANDLE_REQUEST ? "completed or freed" : "freed");
  return tables[kind].items[index];
}

void handle_report_leaks(void) {
  for (HandleKind kind = 0; kind < HANDLE_KIND_COUNT; kind++)
    VECTOR_EACH(object, &tables[kind])
      if (*object)
        trouble_finding(KIND_LEAK, &(*object)->site, "never %s the %s that it gets from %s",
                        kind == HANDLE_REQUEST ? "completes or frees" : "frees", kinds[kind].noun,
                        call_name((*object)->call));
}
