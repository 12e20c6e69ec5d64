#include "spec/value/function.h"

#include "spec/value/print.h"

enum { MOST_LISTED_TO_CHANGE = 1 << 20 };

static bool counts_from_one(const Object *set) {
  return !set->count || (set->items[0] == integer_value(1) &&
                         set->items[set->count - 1] == integer_value(set->count));
}

Value function_new(Value domain) {
  if (value_has_form(domain, VALUE_INTERVAL) && value_items(domain)[0] == integer_value(1))
    return value_new(VALUE_TUPLE, set_bound(domain), VALUE_NONE);
  const Object *keys = set_object(domain);
  return counts_from_one(keys)
             ? value_new(VALUE_TUPLE, keys->count, VALUE_NONE)
             : value_new(VALUE_FUNCTION, keys->count, value_intern(set_listed(domain)));
}

Value function_of_pairs(uint32_t count, const Value *keys, const Value *values) {
  Value function = function_new(set_of_items(count, keys));
  for (uint32_t i = count; i--;)
    value_items(function)[function_index(value_object(function), keys[i])] = values[i];
  return function;
}

Value function_domain(Value function) {
  if (!value_is_function(function))
    value_fail_kind(function, "a function");
  const Object *object = value_object(function);
  if (object->kind == VALUE_TUPLE)
    return set_interval(integer_value(1), integer_value(object->count));
  return object->kind == VALUE_FUNCTION ? object->domain : object->items[0];
}

static Value apply_described(Value function, Value key) {
  const Object *object = value_object(function);
  if (object->kind == VALUE_RULE)
    return workspace.apply_closure(function, key);
  return value_equal(key, object->items[2]) ? object->items[3]
                                            : function_apply(object->items[1], key);
}

Value function_list_described(Value function) {
  Value domain = function_domain(function);
  if (value_object(function)->listing)
    return value_object(function)->listing;
  Value listing = function_new(domain);
  Object *object = value_object(listing);
  for (uint32_t i = 0; i < object->count; i++)
    object->items[i] = apply_described(function, function_key(object, i));
  return value_remember_listing(function, listing);
}

int64_t function_search(const Object *function, Value key) {
  if (function->kind == VALUE_FUNCTION)
    return set_search(value_object(function->domain), key);
  if (function->count && value_kind(key) != VALUE_INTEGER && value_kind(key) != VALUE_MODEL)
    value_fail_kind(key, "an integer as the index of a sequence");
  return -1;
}

Value function_find(Value function, Value key) {
  if (!value_is_function(function))
    value_fail_kind(function, "a function");
  const Object *object = value_object(function);
  if (object->kind > VALUE_FUNCTION && !object->listing)
    return set_has(object->items[0], key) ? apply_described(function, key) : VALUE_NONE;
  object = function_object(function);
  int64_t index = function_index(object, key);
  return index < 0 ? VALUE_NONE : object->items[index];
}

static _Noreturn void fail_outside(Value domain, Value key) {
  VALUE_FAIL("%s is not in the function's domain, which is %s", print_brief(key),
             print_brief(domain));
}

Value function_check_key(Value domain, Value key) {
  if (!set_has(domain, key))
    fail_outside(domain, key);
  return key;
}

Value function_select_slowly(Value record, Value field, Value *hint) {
  int64_t index =
      value_has_form(record, VALUE_FUNCTION) ? function_search(value_object(record), field) : -1;
  return index < 0 ? function_apply_slowly(record, field) : value_items(record)[*hint = index];
}

Value function_apply_slowly(Value function, Value key) {
  Value value = function_find(function, key);
  if (value)
    return value;
  if (value_kind(function) == VALUE_TUPLE)
    VALUE_FAIL("the sequence %s has no item %s", print_brief(function), print_brief(key));
  if (value_kind(function) == VALUE_FUNCTION && value_kind(key) == VALUE_STRING)
    VALUE_FAIL("%s has no field %s", print_brief(function), print_brief(key));
  fail_outside(function_domain(function), key);
}

Value function_with(Value function, Value key, Value value) {
  const Object *old = value_object(function);
  if (old->kind > VALUE_FUNCTION && set_bound(old->items[0]) > MOST_LISTED_TO_CHANGE)
    return value_of_items(VALUE_PATCH, 4, (const Value[]){old->items[0], function, key, value});
  return function_with_item(function_listed(function),
                            function_index(function_object(function), key), value);
}

Value function_merge(Value left, Value right) {
  const Object *first = function_object(left), *second = function_object(right);
  if (!first->count || !second->count)
    return first->count ? left : right;
  Value merged = function_new(set_union(function_domain(left), function_domain(right)));
  Object *object = value_object(merged);
  for (uint32_t i = 0, from_first = 0, from_second = 0; i < object->count; i++) {
    Value key = function_key(object, i);
    if (from_second < second->count && key == function_key(second, from_second))
      object->items[i] = second->items[from_second++];
    if (from_first < first->count && key == function_key(first, from_first))
      object->items[i] = first->items[from_first++];
  }
  return merged;
}
