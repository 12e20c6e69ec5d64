// function.h: functions, and with them tuples, sequences and records.
#pragma once

#include "spec/value/integer.h"
#include "spec/value/set.h"

Value function_list_described(Value function);

static inline bool function_is_listed(Value function) {
  return value_has_form(function, VALUE_TUPLE) || value_has_form(function, VALUE_FUNCTION);
}

// The same function as a VALUE_TUPLE or a VALUE_FUNCTION.
static inline Value function_listed(Value function) {
  return function_is_listed(function) ? function : function_list_described(function);
}

static inline const Object *function_object(Value function) {
  return value_object(function_listed(function));
}

// A function whose items the caller fills in, in the order of the domain.
Value function_new(Value domain);
// `keys` may be in any order. Of a key that comes twice, the first value counts.
Value function_of_pairs(uint32_t count, const Value *keys, const Value *values);

Value function_domain(Value function);

// The key of an item of a listed function.
static inline Value function_key(const Object *function, uint32_t index) {
  return function->domain ? value_items(function->domain)[index] : integer_value(index + 1);
}

// The place of a key among the items of a listed function, or -1.
int64_t function_search(const Object *function, Value key);

static inline int64_t function_index(const Object *function, Value key) {
  if (function->kind == VALUE_FUNCTION)
    return set_index((const Object *)(workspace.bases[0] + function->domain), key);
  uint32_t index = (key >> 2) - 1;
  return value_is_small(key) && index < function->count ? index : function_search(function, key);
}

// VALUE_NONE if the key is outside the domain.
Value function_find(Value function, Value key);
Value function_apply_slowly(Value function, Value key);
// Returns the key, if the domain has it.
Value function_check_key(Value domain, Value key);

// Small integers and atoms often come in a row, so the first key tells where another is.
static inline Value function_apply(Value function, Value key) {
  if (value_is_object(function)) {
    const Object *object = value_object(function);
    const Value *keys = ((const Object *)(workspace.bases[0] + object->domain))->items;
    uint32_t index = (key - (object->kind == VALUE_FUNCTION ? keys[0] : integer_value(1))) >> 2;
    if (index < object->count &&
        (object->kind == VALUE_FUNCTION ? keys[index] == key
                                        : object->kind == VALUE_TUPLE && value_is_small(key)))
      return object->items[index];
  }
  return function_apply_slowly(function, key);
}

Value function_select_slowly(Value record, Value field, Value *hint);

// The same, for a key that is most often found where it last was.
static inline Value function_select(Value record, Value field, Value *hint) {
  if (value_has_form(record, VALUE_FUNCTION)) {
    const Object *object = value_object(record);
    if (*hint < object->count &&
        ((const Object *)(workspace.bases[0] + object->domain))->items[*hint] == field)
      return object->items[*hint];
  }
  return function_select_slowly(record, field, hint);
}

static inline Value function_with_item(Value listed, int64_t index, Value value) {
  const Object *old = value_object(listed);
  if (old->items[index] == value)
    return listed;
  Value copy = value_new(old->kind, old->count, old->domain);
  // Objects take up whole blocks of four words, so this copy needs no call.
  for (uint32_t word = 0; word < value_words(old->count); word += 4)
    __builtin_memcpy(workspace.bases[1] + copy + word, (const uint32_t *)old + word, 16);
  value_items(copy)[index] = value;
  return copy;
}

// A copy with another value at a key of its domain.
Value function_with(Value function, Value key, Value value);

// `left @@ right`.
Value function_merge(Value left, Value right);

// The items of a sequence.
static inline const Object *function_sequence(Value sequence) {
  if (value_has_form(sequence, VALUE_TUPLE))
    return value_object(sequence);
  if (!value_is_function(sequence) || function_object(sequence)->kind != VALUE_TUPLE)
    value_fail_kind(sequence, "a sequence");
  return function_object(sequence);
}
