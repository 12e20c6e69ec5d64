// integer.h: integers of 64 bits. Overflow is a failure, and division rounds down.
#pragma once

#include "spec/value/value.h"

Value integer_large(int64_t number);
int64_t integer_of_large(Value value);

static inline Value integer_value(int64_t number) {
  return number >= -(1 << 29) && number < 1 << 29 ? (Value)number << 2 | 1 : integer_large(number);
}

static inline int64_t integer_of(Value value) {
  return value_is_small(value) ? (int32_t)value >> 2 : integer_of_large(value);
}

_Noreturn void integer_fail_overflow(Value left, const char *operation, Value right);

// The inline paths are for two small integers, which keep their tags.
static inline bool integer_are_small(Value left, Value right) {
  return !(((left ^ 1) | (right ^ 1)) & 3);
}

Value integer_add_large(Value left, Value right);
Value integer_subtract_large(Value left, Value right);
int integer_compare_large(Value left, Value right);

static inline Value integer_add(Value left, Value right) {
  int32_t sum;
  bool fits = integer_are_small(left, right) &&
              !__builtin_add_overflow((int32_t)left, (int32_t)(right - 1), &sum);
  return fits ? (Value)sum : integer_add_large(left, right);
}

static inline Value integer_subtract(Value left, Value right) {
  int32_t difference;
  bool fits = integer_are_small(left, right) &&
              !__builtin_sub_overflow((int32_t)left, (int32_t)(right - 1), &difference);
  return fits ? (Value)difference : integer_subtract_large(left, right);
}

Value integer_multiply(Value left, Value right);
Value integer_divide(Value left, Value right);
Value integer_modulo(Value left, Value right);
Value integer_power(Value base, Value exponent);

static inline bool integer_less(Value left, Value right) {
  return integer_are_small(left, right) ? (int32_t)left < (int32_t)right
                                        : integer_compare_large(left, right) < 0;
}

static inline bool integer_at_most(Value left, Value right) {
  return !integer_less(right, left);
}
