// registers.c: TLCGet and TLCSet, through which a specification keeps notes and watches its check.
#include "base/lock.h"
#include "spec/library/build.h"
#include "spec/library/host.h"
#include "spec/library/tables.h"
#include "spec/value/print.h"

static bool is_register(Value key) {
  return value_kind(key) == VALUE_STRING ? g_str_has_prefix(value_string(key), "s:")
                                         : build_natural_of(key) >= 0;
}

// VALUE_NONE if it was never set.
static Value load(Value interned_key) {
  LOCKED(&guest.host->lock);
  return GPOINTER_TO_UINT(
      g_hash_table_lookup(guest.host->registers, GUINT_TO_POINTER(interned_key)));
}

static void store(Value interned_key, Value interned_value) {
  LOCKED(&guest.host->lock);
  g_hash_table_insert(guest.host->registers, GUINT_TO_POINTER(interned_key),
                      GUINT_TO_POINTER(interned_value));
}

// Copies as many keys as there is room for, and returns how many there are.
static uint32_t copy_keys(Value *keys, uint32_t room) {
  LOCKED(&guest.host->lock);
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, guest.host->registers);
  void *key;
  for (uint32_t i = 0; i < room && g_hash_table_iter_next(&iterator, &key, NULL); i++)
    keys[i] = GPOINTER_TO_UINT(key);
  return g_hash_table_size(guest.host->registers);
}

// TLC gives a sequence with a value from each worker. Here the workers share one.
static Value all_registers(ValueKind kind_of_key) {
  uint32_t count = copy_keys(NULL, 0);
  Value *keys = workspace_scratch(count * sizeof(Value));
  copy_keys(keys, count);
  BuildPairs pairs = {0};
  for (uint32_t i = 0; i < count; i++)
    if (value_kind(keys[i]) == kind_of_key)
      build_add_pair(&pairs, keys[i], value_of_items(VALUE_TUPLE, 1, (Value[]){load(keys[i])}));
  return build_function(&pairs);
}

static Value numbered_registers(void) {
  return all_registers(VALUE_INTEGER);
}

static Value named_registers(void) {
  return all_registers(VALUE_STRING);
}

static Value level(void) {
  return integer_value(guest.level);
}

static Value generated(void) {
  return integer_value((int64_t)guest.host->generated);
}

static Value distinct(void) {
  return integer_value((int64_t)guest.host->distinct);
}

static Value queued(void) {
  return integer_value((int64_t)guest.host->queued);
}

static Value diameter(void) {
  const Host *host = guest.host;
  return integer_value((int64_t)(host->is_simulation ? host->traces : host->diameter));
}

static Value duration(void) {
  return integer_value((g_get_monotonic_time() - guest.host->start_time) / G_USEC_PER_SEC);
}

static Value statistics(void) {
  Value common = BUILD_RECORD({"generated", generated()}, {"duration", duration()},
                              {"worker", integer_value(0)});
  Value traces = integer_value((int64_t)guest.host->traces);
  if (guest.host->is_simulation)
    return function_merge(
        common, BUILD_RECORD({"traces", traces}, {"behavior", BUILD_RECORD({"id", traces})}));
  return function_merge(common, BUILD_RECORD({"distinct", distinct()}, {"queue", queued()},
                                             {"diameter", diameter()}));
}

static Value configuration(void) {
  const Host *host = guest.host;
  Value seed = value_of_string(build_adopt(g_strdup_printf("%" G_GUINT64_FORMAT, host->seed)));
  return BUILD_RECORD({"mode", value_of_string(host->is_simulation ? "simulate" : "bfs")},
                      {"deadlock", value_of_truth(host->checks_deadlock)},
                      {"worker", integer_value(host->workers)},
                      {"depth", integer_value(host->depth ? host->depth : -1)},
                      {"traces", integer_value(host->runs ? host->runs : -1)}, {"seed", seed},
                      {"aril", value_of_string("0")}, {"install", value_of_string("everyway")});
}

// Specifications compare the timestamp with the date of a feature of TLC that they need.
static Value revision(void) {
  return BUILD_RECORD({"timestamp", integer_value(1767225600)},
                      {"date", value_of_string("2026-01-01T00:00:00.0Z")},
                      {"calver", value_of_string("2026.01.01.000000")},
                      {"tag", value_of_string("everyway")}, {"count", integer_value(0)});
}

static Value action(void) {
  return BUILD_RECORD({"name", value_of_string(guest.action ? guest.action : "Unknown")});
}

static const struct {
  const char *name;
  Value (*read)(void);
} gauges[] = {
    {"level", level},      {"generated", generated},    {"distinct", distinct},
    {"queue", queued},     {"diameter", diameter},      {"duration", duration},
    {"stats", statistics}, {"config", configuration},   {"revision", revision},
    {"action", action},    {"all", numbered_registers}, {"all:named", named_registers},
};

static Value read_gauge(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(gauges); i++)
    if (g_str_equal(name, gauges[i].name))
      return gauges[i].read();
  if (g_str_equal(name, "spec"))
    native_refuse("TLCGet(\"spec\")", "a specification cannot inspect its own parts");
  VALUE_FAIL("TLCGet knows nothing called \"%s\"; a register's name starts with \"s:\"", name);
}

static bool is_java_property(Value key) {
  return value_kind(key) == VALUE_STRING && g_str_has_prefix(value_string(key), "-D");
}

static Value get(const NativeCall *call) {
  Value key = call->arguments[0];
  // TLC gives the key for a property that is not set. Action composition is always on here.
  if (is_java_property(key))
    return g_str_has_suffix(value_string(key), ".Tool.cdot") ? value_of_string("true") : key;
  if (!is_register(key))
    return read_gauge(value_string(key));
  Value value = load(value_intern(key));
  if (!value)
    VALUE_FAIL("TLCGet(%s) comes before any TLCSet of that register", print_brief(key));
  return value;
}

static Value get_or_default(const NativeCall *call) {
  Value key = call->arguments[0], value = is_register(key) ? load(value_intern(key)) : VALUE_NONE;
  return value ? value : call->arguments[1];
}

static Value set(const NativeCall *call) {
  Value key = call->arguments[0], value = call->arguments[1];
  if (is_register(key))
    store(value_intern(key), value_intern(value));
  else if (is_java_property(key))
    native_refuse("TLCSet of a Java property", "there is no Java here");
  else if (g_str_equal(value_string(key), "pause"))
    native_refuse("TLCSet(\"pause\", ...)", "a check does not wait for input");
  else if (!g_str_equal(value_string(key), "exit"))
    VALUE_FAIL("TLCSet cannot set %s; a register's name starts with \"s:\"", print_brief(key));
  else if (value == VALUE_TRUE)
    guest.host->wants_exit = *(atomic_bool *)workspace.is_stopped = true;
  return VALUE_TRUE;
}

static bool replace(Value key, Value old, Value new) {
  LOCKED(&guest.host->lock);
  bool is_unchanged =
      GPOINTER_TO_UINT(g_hash_table_lookup(guest.host->registers, GUINT_TO_POINTER(key))) == old;
  if (is_unchanged)
    g_hash_table_insert(guest.host->registers, GUINT_TO_POINTER(key), GUINT_TO_POINTER(new));
  return is_unchanged;
}

static Value track(const NativeCall *call) {
  Value key = value_of_string("s:_possible"), name = call->arguments[1], old, counts;
  do {
    old = load(key);
    Value before = old ? function_find(old, name) : VALUE_NONE;
    Value count =
        integer_value((before ? integer_of(before) : 0) + value_truth(call->arguments[0]));
    counts = function_of_pairs(1, &name, &count);
  } while (!replace(key, old, value_intern(old ? function_merge(counts, old) : counts)));
  return VALUE_TRUE;
}

const Native registers_natives[] = {
    {"_Possible", "_Track", 2, NATIVE_OBSERVES, track},
    {"TLC", "TLCGet", 1, NATIVE_OBSERVES, get},
    {"TLC", "TLCSet", 2, NATIVE_OBSERVES, set},
    {"TLCExt", "TLCGetOrDefault", 2, NATIVE_OBSERVES, get_or_default},
    {0},
};
