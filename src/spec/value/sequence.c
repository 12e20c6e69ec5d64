#include "spec/value/sequence.h"

#include "spec/value/print.h"

static bool is_string(Value value) {
  return value_kind(value) == VALUE_STRING;
}

Value sequence_length_slowly(Value sequence) {
  return integer_value(is_string(sequence) ? g_utf8_strlen(value_string(sequence), -1)
                                           : function_sequence(sequence)->count);
}

Value sequence_check_length(Value sequence, uint32_t length) {
  if (function_sequence(sequence)->count != length)
    VALUE_FAIL("wanted a tuple of %u, but got %s", length, print_brief(sequence));
  return function_listed(sequence);
}

static Value joined(const Object *first, uint32_t count, const Value *more) {
  Value sequence = value_new(VALUE_TUPLE, (uint64_t)first->count + count, VALUE_NONE);
  memcpy(value_items(sequence), first->items, first->count * sizeof(Value));
  memcpy(value_items(sequence) + first->count, more, count * sizeof(Value));
  return sequence;
}

Value sequence_join(Value left, Value right) {
  if (is_string(left)) {
    const char *start = value_string(left), *end = value_string(right);
    char *text = workspace_scratch(strlen(start) + strlen(end) + 1);
    stpcpy(stpcpy(text, start), end);
    return value_of_string(text);
  }
  const Object *first = function_sequence(left), *second = function_sequence(right);
  return joined(first, second->count, second->items);
}

Value sequence_head(Value sequence) {
  const Object *object = function_sequence(sequence);
  if (!object->count)
    VALUE_FAIL("the empty sequence has no Head");
  return object->items[0];
}

Value sequence_tail(Value sequence) {
  if (is_string(sequence) && *value_string(sequence))
    return value_of_string(g_utf8_next_char(value_string(sequence)));
  const Object *object = function_sequence(sequence);
  if (!object->count)
    VALUE_FAIL("the empty sequence has no Tail");
  return value_of_items(VALUE_TUPLE, object->count - 1, object->items + 1);
}

Value sequence_append(Value sequence, Value item) {
  return is_string(sequence) ? sequence_join(sequence, item)
                             : joined(function_sequence(sequence), 1, &item);
}
