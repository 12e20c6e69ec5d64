// primitives.h: the operations that evaluate every operand, `a` and `b`, and nothing else. The
// interpreter and the C emitter both take their meaning from here.
#pragma once

#include "spec/value/cells.h"
#include "spec/value/sequence.h"

static inline bool primitive_is_among(Value member, const Object *candidates) {
  for (uint32_t i = 0; i < candidates->count; i++)
    if (value_equal(member, candidates->items[i]))
      return true;
  return false;
}

static inline bool primitive_is_key(Value key, Value function) {
  return function_is_listed(function) &&
                 (value_is_small(key) || value_kind(function) == VALUE_FUNCTION)
             ? function_index(value_object(function), key) >= 0
             : set_has(function_domain(function), key);
}

// clang-format off
#define EACH_UNARY(X) \
  X(NOT, value_of_truth(!value_truth(a))) \
  X(NEGATE, integer_subtract(integer_value(0), a)) \
  X(SIZE, set_size(a)) \
  X(SUBSETS, set_describe(VALUE_SUBSETS, 1, &a)) \
  X(SEQUENCES, set_describe(VALUE_SEQUENCES, 1, &a)) \
  X(PRODUCT, set_describe(VALUE_PRODUCT, 1, &a)) \
  X(AS_SET, value_is_set(a) ? a : set_listed(a)) \
  X(UNION_ALL, set_union_all(a)) \
  X(DOMAIN, function_domain(a)) \
  X(LOAD, cells_load(a)) \
  X(LENGTH, sequence_length(a)) \
  X(HEAD, sequence_head(a)) \
  X(TAIL, sequence_tail(a))

#define EACH_BINARY(X) \
  X(EQUAL, value_of_truth(value_equal(a, b))) \
  X(UNEQUAL, value_of_truth(!value_equal(a, b))) \
  X(EQUIVALENT, value_of_truth(value_truth(a) == value_truth(b))) \
  X(LESS, value_of_truth(integer_less(a, b))) \
  X(GREATER, value_of_truth(integer_less(b, a))) \
  X(AT_MOST, value_of_truth(integer_at_most(a, b))) \
  X(AT_LEAST, value_of_truth(integer_at_most(b, a))) \
  X(IN, value_of_truth(set_has(b, a))) \
  X(AMONG, value_of_truth(primitive_is_among(a, value_object(b)))) \
  X(IN_DOMAIN, value_of_truth(primitive_is_key(a, b))) \
  X(SUBSET_OF, value_of_truth(set_is_subset(a, b))) \
  X(ADD, integer_add(a, b)) \
  X(SUBTRACT, integer_subtract(a, b)) \
  X(MULTIPLY, integer_multiply(a, b)) \
  X(DIVIDE, integer_divide(a, b)) \
  X(MODULO, integer_modulo(a, b)) \
  X(POWER, integer_power(a, b)) \
  X(INTERVAL, set_interval(a, b)) \
  X(UNION, set_union(a, b)) \
  X(INTERSECTION, set_intersection(a, b)) \
  X(DIFFERENCE, set_difference(a, b)) \
  X(FUNCTIONS, set_describe(VALUE_FUNCTIONS, 2, (const Value[]){a, b})) \
  X(APPLY, function_apply(a, b)) \
  X(KEY, function_check_key(b, a)) \
  X(ITEM, sequence_item(a, b)) \
  X(INDEX, cells_check_index(a, b)) \
  X(STORE, cells_store(a, b)) \
  X(JOIN, sequence_join(a, b)) \
  X(APPEND, sequence_append(a, b))
// clang-format on

#define DEFINE_UNARY(name, meaning) \
  static inline Value primitive_##name(Value a) { \
    return meaning; \
  }
#define DEFINE_BINARY(name, meaning) \
  static inline Value primitive_##name(Value a, Value b) { \
    return meaning; \
  }
EACH_UNARY(DEFINE_UNARY)
EACH_BINARY(DEFINE_BINARY)
