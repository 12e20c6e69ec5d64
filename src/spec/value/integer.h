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

static inline Value integer_add(Value left, Value right) {
  int64_t sum;
  if (__builtin_add_overflow(integer_of(left), integer_of(right), &sum))
    integer_fail_overflow(left, "+", right);
  return integer_value(sum);
}

static inline Value integer_subtract(Value left, Value right) {
  int64_t difference;
  if (__builtin_sub_overflow(integer_of(left), integer_of(right), &difference))
    integer_fail_overflow(left, "-", right);
  return integer_value(difference);
}

static inline Value integer_multiply(Value left, Value right) {
  int64_t product;
  if (__builtin_mul_overflow(integer_of(left), integer_of(right), &product))
    integer_fail_overflow(left, "*", right);
  return integer_value(product);
}

Value integer_divide(Value left, Value right);
Value integer_modulo(Value left, Value right);
Value integer_power(Value base, Value exponent);

static inline bool integer_less(Value left, Value right) {
  return integer_of(left) < integer_of(right);
}

static inline bool integer_at_most(Value left, Value right) {
  return integer_of(left) <= integer_of(right);
}
