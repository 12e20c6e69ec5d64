// numbers.c: the modules Bitwise, DyadicRationals and Statistics.
#include "spec/library/build.h"
#include "spec/library/tables.h"

#include <math.h>

static Value bitwise_and(const NativeCall *call) {
  return integer_value(integer_of(call->arguments[0]) & integer_of(call->arguments[1]));
}

static Value bitwise_or(const NativeCall *call) {
  return integer_value(integer_of(call->arguments[0]) | integer_of(call->arguments[1]));
}

static Value bitwise_xor(const NativeCall *call) {
  return integer_value(integer_of(call->arguments[0]) ^ integer_of(call->arguments[1]));
}

// Flips the bits up to the highest that is set.
static Value bitwise_not(const NativeCall *call) {
  uint64_t bits = build_natural_of(call->arguments[0]);
  return integer_value(bits ? (int64_t)(bits ^ UINT64_MAX >> __builtin_clzll(bits)) : 0);
}

static Value shift_right(const NativeCall *call) {
  int64_t bits = build_natural_of(call->arguments[0]);
  int64_t places = build_natural_of(call->arguments[1]);
  return integer_value(bits >> MIN(places, 63));
}

static Value common_divisor(Value left, Value right) {
  return integer_of(right) ? common_divisor(right, integer_modulo(left, right)) : left;
}

static Value reduce_fraction(const NativeCall *call) {
  Value numerator = build_field_of(call->arguments[0], "num");
  Value denominator = build_field_of(call->arguments[0], "den");
  Value divisor = common_divisor(numerator, denominator);
  return BUILD_RECORD({"num", integer_divide(numerator, divisor)},
                      {"den", integer_divide(denominator, divisor)});
}

// The chance of a statistic at least so large, which is the regularized gamma function
// Q(freedom / 2, statistic / 2). It starts at Q(0) or Q(1/2), and climbs in steps of one.
static double chi_square_tail(double statistic, uint32_t freedom) {
  double half = statistic / 2, tail = freedom % 2 ? erfc(sqrt(half)) : 0;
  if (half == 0)
    return 1;
  for (uint32_t twice = freedom % 2; twice < freedom; twice += 2)
    tail += exp(twice / 2.0 * log(half) - half - lgamma_r(twice / 2.0 + 1, &(int){0}));
  return tail;
}

static double total_of(const Object *counts) {
  double total = 0;
  for (uint32_t i = 0; i < counts->count; i++)
    total += (double)build_natural_of(counts->items[i]);
  return total;
}

// Pearson's test. It is TRUE unless the counts refute the expected proportions.
static Value chi_square(const NativeCall *call) {
  const Object *expected = function_object(call->arguments[0]);
  const Object *observed = function_object(call->arguments[1]);
  char *end;
  double level = g_ascii_strtod(value_string(call->arguments[2]), &end);
  if (*end || !(level > 0 && level <= 0.5))
    value_fail_kind(call->arguments[2], "a significance level above 0 and at most 0.5");
  if (expected->count < 2 || expected->count != observed->count)
    VALUE_FAIL("ChiSquare needs as many observed counts as expected ones, and at least two");
  double scale = total_of(observed) / total_of(expected), statistic = 0;
  for (uint32_t i = 0; i < expected->count; i++) {
    if (!integer_of(expected->items[i]))
      value_fail_kind(expected->items[i], "a positive expected count");
    double mean = scale * (double)integer_of(expected->items[i]);
    statistic += mean > 0 ? pow((double)integer_of(observed->items[i]) - mean, 2) / mean : 0;
  }
  return value_of_truth(chi_square_tail(statistic, expected->count - 1) >= level);
}

const Native numbers_natives[] = {
    {"Bitwise", "&", 2, NATIVE_PURE, bitwise_and},
    {"Bitwise", "|", 2, NATIVE_PURE, bitwise_or},
    {"Bitwise", "^^", 2, NATIVE_PURE, bitwise_xor},
    {"Bitwise", "Not", 1, NATIVE_PURE, bitwise_not},
    {"Bitwise", "shiftR", 2, NATIVE_PURE, shift_right},
    {"DyadicRationals", "Reduce", 1, NATIVE_PURE, reduce_fraction},
    {"Statistics", "ChiSquare", 3, NATIVE_PURE, chi_square},
    {0},
};
