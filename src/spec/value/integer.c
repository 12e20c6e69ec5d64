#include "spec/value/integer.h"

#include "spec/value/print.h"

Value integer_large(int64_t number) {
  Value value = value_new(VALUE_INTEGER, 2, VALUE_NONE);
  memcpy(value_items(value), &number, sizeof number);
  return value;
}

int64_t integer_of_large(Value value) {
  if (!value_has_form(value, VALUE_INTEGER))
    value_fail_kind(value, "an integer");
  int64_t number;
  memcpy(&number, value_items(value), sizeof number);
  return number;
}

void integer_fail_overflow(Value left, const char *operation, Value right) {
  VALUE_FAIL("%s %s %s overflows 64 bits", print_brief(left), operation, print_brief(right));
}

Value integer_add_large(Value left, Value right) {
  int64_t sum;
  if (__builtin_add_overflow(integer_of(left), integer_of(right), &sum))
    integer_fail_overflow(left, "+", right);
  return integer_value(sum);
}

Value integer_subtract_large(Value left, Value right) {
  int64_t difference;
  if (__builtin_sub_overflow(integer_of(left), integer_of(right), &difference))
    integer_fail_overflow(left, "-", right);
  return integer_value(difference);
}

int integer_compare_large(Value left, Value right) {
  return (integer_of(left) > integer_of(right)) - (integer_of(left) < integer_of(right));
}

Value integer_multiply(Value left, Value right) {
  int64_t product;
  if (__builtin_mul_overflow(integer_of(left), integer_of(right), &product))
    integer_fail_overflow(left, "*", right);
  return integer_value(product);
}

Value integer_divide(Value left, Value right) {
  int64_t dividend = integer_of(left), divisor = integer_of(right);
  if (!divisor)
    VALUE_FAIL("%s is divided by zero", print_brief(left));
  if (dividend == INT64_MIN && divisor == -1)
    integer_fail_overflow(left, "\\div", right);
  bool is_rounded_up = dividend % divisor && (dividend < 0) != (divisor < 0);
  return integer_value(dividend / divisor - is_rounded_up);
}

Value integer_modulo(Value left, Value right) {
  int64_t dividend = integer_of(left), divisor = integer_of(right);
  if (divisor <= 0)
    value_fail_kind(right, "a positive number after `%`");
  int64_t rest = dividend % divisor;
  return integer_value(rest < 0 ? rest + divisor : rest);
}

Value integer_power(Value base, Value exponent) {
  int64_t factor = integer_of(base), times = integer_of(exponent), power = 1;
  if (times < 0)
    value_fail_kind(exponent, "a natural number as the exponent");
  if (!factor && !times)
    VALUE_FAIL("0 ^ 0 is undefined");
  for (; times; times /= 2)
    if ((times % 2 && __builtin_mul_overflow(power, factor, &power)) ||
        (times > 1 && __builtin_mul_overflow(factor, factor, &factor)))
      integer_fail_overflow(base, "^", exponent);
  return integer_value(power);
}
