// compare.c: the order of values, which decides what CHOOSE picks.
#include "spec/value/function.h"
#include "spec/value/integer.h"
#include "spec/value/print.h"
#include "spec/value/set.h"

#define ORDER(left, right) (((left) > (right)) - ((left) < (right)))

static _Noreturn void fail_to_compare(Value left, Value right) {
  VALUE_FAIL("%s cannot be compared with %s", print_brief(left), print_brief(right));
}

static bool is_typed(Value value) {
  return (value & 3) == 3 && value >> ATOM_CLASS_SHIFT == ATOM_TYPED_MODEL;
}

void value_check_comparable(Value model_value, Value other) {
  if (is_typed(model_value) &&
      (value_kind(other) != VALUE_MODEL ||
       (is_typed(other) && *value_atom_text(model_value) != *value_atom_text(other))))
    fail_to_compare(model_value, other);
}

static int compare_with_model(Value model_value, Value other) {
  value_check_comparable(model_value, other);
  if (value_kind(other) != VALUE_MODEL)
    return -1;
  return ORDER(model_value << (32 - ATOM_CLASS_SHIFT), other << (32 - ATOM_CLASS_SHIFT));
}

static inline int compare_items(const Object *left, const Object *right) {
  for (uint32_t i = 0; i < left->count; i++) {
    int order = value_order(left->items[i], right->items[i]);
    if (order)
      return order;
  }
  return 0;
}

static int compare_functions(Value left, Value right) {
  const Object *one = function_object(left), *other = function_object(right);
  if (one->count != other->count)
    return ORDER(one->count, other->count);
  if (one->domain == other->domain)
    return compare_items(one, other);
  return value_compare(function_domain(left), function_domain(right));
}

static bool are_described_alike(Value left, Value right) {
  const Object *one = value_object(left), *other = value_object(right);
  return one->kind == other->kind && one->kind != VALUE_FILTER && one->count == other->count &&
         !compare_items(one, other);
}

static bool is_basic(Value set) {
  return value_kind(set) >= VALUE_NATURALS && value_kind(set) <= VALUE_ANYTHING;
}

static int compare_sets(Value left, Value right) {
  if (is_basic(left) && is_basic(right))
    return ORDER(value_kind(left), value_kind(right));
  if (value_kind(left) > VALUE_SET && value_kind(right) > VALUE_SET &&
      set_bound(left) > VALUE_MOST_ITEMS && are_described_alike(left, right))
    return 0;
  if ((value_kind(left) != VALUE_SET || value_kind(right) != VALUE_SET) &&
      (set_is_empty(left) || set_is_empty(right)))
    return set_is_empty(right) - set_is_empty(left);
  const Object *one = set_object(left), *other = set_object(right);
  return one->count == other->count ? compare_items(one, other) : ORDER(one->count, other->count);
}

static int compare_scalars(ValueKind kind, Value left, Value right) {
  if (kind == VALUE_INTEGER)
    return integer_compare_large(left, right);
  if (left >> ATOM_CLASS_SHIFT == ATOM_LATE_STRING && right >> ATOM_CLASS_SHIFT == ATOM_LATE_STRING)
    return strcmp(value_atom_text(left), value_atom_text(right));
  return ORDER(left, right);
}

static __attribute__((noinline)) int compare_unlike(Value left, Value right) {
  ValueKind kind = value_kind(left), other_kind = value_kind(right);
  if (kind == VALUE_MODEL)
    return compare_with_model(left, right);
  if (other_kind == VALUE_MODEL)
    return -compare_with_model(right, left);
  if (value_is_set(left) && value_is_set(right))
    return left == right ? 0 : compare_sets(left, right);
  if (value_is_function(left) && value_is_function(right))
    return left == right ? 0 : compare_functions(left, right);
  if (kind != other_kind)
    fail_to_compare(left, right);
  return compare_scalars(kind, left, right);
}

int value_compare(Value left, Value right) {
  if (value_is_object(left | right)) {
    const Object *one = value_object(left), *other = value_object(right);
    bool is_listed =
        one->kind == VALUE_TUPLE || one->kind == VALUE_FUNCTION || one->kind == VALUE_SET;
    if (is_listed && !memcmp(one, other, sizeof *one))
      return left == right ? 0 : compare_items(one, other);
    if (is_listed && one->kind == other->kind && one->count != other->count)
      return ORDER(one->count, other->count);
  }
  return compare_unlike(left, right);
}
