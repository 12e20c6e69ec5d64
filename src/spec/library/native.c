#include "spec/library/native.h"

#include "spec/library/host.h"
#include "spec/library/tables.h"

_Thread_local Guest guest;

#define AS_TABLE(file) file##_natives,
static const Native *const tables[] = {EACH_NATIVE_TABLE(AS_TABLE)};

const Native *native_find(const char *module, const char *name, int arity) {
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    for (const Native *row = tables[i]; row->module; row++)
      if (row->arity == arity && g_str_equal(row->name, name) && g_str_equal(row->module, module))
        return row;
  return NULL;
}

void native_refuse(const char *name, const char *reason) {
  workspace_fail(FAILURE_UNSUPPORTED, "%s is not supported: %s", name, reason);
}
