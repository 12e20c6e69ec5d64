// sequence.h: the operations on sequences that most specifications spend their time in.
#pragma once

#include "spec/value/function.h"

// These two also take strings.
Value sequence_length_slowly(Value sequence);
Value sequence_join(Value left, Value right);

static inline Value sequence_length(Value sequence) {
  return value_has_form(sequence, VALUE_TUPLE) ? integer_value(value_object(sequence)->count)
                                               : sequence_length_slowly(sequence);
}

Value sequence_check_length(Value sequence, uint32_t length);

// An item of a tuple that must have a certain length. `place` holds both, from sequence_place.
enum { SEQUENCE_PLACE_SHIFT = 14 };

static inline Value sequence_place(int index, int length) {
  return integer_value(length << SEQUENCE_PLACE_SHIFT | index);
}

static inline Value sequence_item(Value tuple, Value place) {
  uint32_t length = place >> (SEQUENCE_PLACE_SHIFT + 2);
  if (!value_has_form(tuple, VALUE_TUPLE) || value_object(tuple)->count != length)
    tuple = sequence_check_length(tuple, length);
  return value_items(tuple)[(place >> 2) % (1 << SEQUENCE_PLACE_SHIFT)];
}

Value sequence_head(Value sequence);
Value sequence_tail(Value sequence);
Value sequence_append(Value sequence, Value item);
