#include "spec/value/value.h"

#include "spec/value/function.h"
#include "spec/value/print.h"
#include "spec/value/set.h"

enum { MOST_INTERNED_PARTS = 1 << 12 };

void value_fail_too_large(void) {
  workspace_fail(FAILURE_LIMIT, "a value is too large to build");
}

void value_fail_kind(Value value, const char *wanted) {
  VALUE_FAIL("wanted %s, but got %s", wanted, print_brief(value));
}

Value value_of_items(ValueKind kind, uint64_t count, const Value *items) {
  Value value = value_new(kind, count, VALUE_NONE);
  if (count)
    memcpy(value_items(value), items, count * sizeof(Value));
  return value;
}

bool value_is_within(Value value, uint64_t most_items) {
  if (!value_is_temporary(value) || value_kind(value) == VALUE_INTEGER)
    return true;
  workspace_poll();
  ValueKind kind = value_kind(value);
  if (kind == VALUE_RULE || kind == VALUE_PATCH)
    return set_bound(function_domain(value)) <= most_items;
  if (kind > VALUE_SET)
    return set_bound(value) <= most_items;
  const Object *object = value_object(value);
  for (uint32_t i = 0; i < object->count; i++)
    if (!value_is_within(object->items[i], most_items))
      return false;
  return true;
}

Value value_remember_listing(Value described, Value listing) {
  if (described < workspace.kept && value_is_within(listing, MOST_INTERNED_PARTS))
    listing = value_intern(listing);
  if (value_is_temporary(listing))
    workspace_pin(described);
  return value_object(described)->listing = listing;
}

void value_list_reserve(ValueList *list, uint64_t capacity) {
  Value larger = value_new(VALUE_TUPLE, capacity, VALUE_NONE);
  if (list->count)
    memcpy(value_items(larger), value_items(list->object), list->count * sizeof(Value));
  *list = (ValueList){larger, list->count, capacity};
}

Value value_list_finish(ValueList *list, ValueKind kind) {
  if (!list->object)
    return value_new(kind, 0, VALUE_NONE);
  *value_object(list->object) = (Object){kind, list->count, {VALUE_NONE}};
  return list->object;
}
