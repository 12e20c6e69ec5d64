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

_Noreturn void sequence_fail_length(Value sequence, Value length);

static inline Value sequence_check_length(Value sequence, Value length) {
  if (integer_value(function_sequence(sequence)->count) != length)
    sequence_fail_length(sequence, length);
  return sequence;
}

Value sequence_head(Value sequence);
Value sequence_tail(Value sequence);
Value sequence_append(Value sequence, Value item);
