// described.c: what can be said of a described set without listing it.
#include "base/hash.h"
#include "spec/value/function.h"
#include "spec/value/integer.h"
#include "spec/value/print.h"
#include "spec/value/set.h"

// The size of a finite set that has more members than 64 bits can count.
#define HUGE_SIZE (SET_INFINITE - 1)

Value set_describe(ValueKind kind, uint32_t count, const Value *parts) {
  const Object *factors = kind == VALUE_PRODUCT ? value_object(parts[0]) : NULL;
  for (uint32_t i = 0; i < (factors ? factors->count : count); i++) {
    Value part = factors ? factors->items[i] : parts[i];
    if (!value_is_set(part))
      value_fail_kind(part, "a set");
  }
  return value_of_items(kind, count, parts);
}

static bool all_are_in(const Object *members, Value set) {
  for (uint32_t i = 0; i < members->count; i++)
    if (!set_has(set, members->items[i]))
      return false;
  return true;
}

static bool functions_have(Value domain, Value range, Value function) {
  const Object *object = function_object(function);
  return (object->domain == domain || value_equal(function_domain(function), domain)) &&
         all_are_in(object, range);
}

static bool product_has(const Object *factors, Value function) {
  const Object *object = function_object(function);
  if (object->count != factors->count || object->domain != factors->domain)
    return false;
  for (uint32_t i = 0; i < object->count; i++)
    if (!set_has(factors->items[i], object->items[i]))
      return false;
  return true;
}

static bool could_have(ValueKind kind, Value member) {
  if (kind == VALUE_INTERVAL || kind == VALUE_NATURALS || kind == VALUE_INTEGERS)
    return value_kind(member) == VALUE_INTEGER;
  if (kind == VALUE_SEQUENCES || kind == VALUE_FUNCTIONS || kind == VALUE_PRODUCT)
    return value_is_function(member);
  if (kind == VALUE_STRINGS)
    return value_kind(member) == VALUE_STRING;
  return kind != VALUE_SUBSETS || value_is_set(member);
}

static bool is_like_members(Value set, Value member) {
  const Object *object = value_object(set);
  if (object->kind != VALUE_SET || !object->count)
    return could_have(object->kind, member);
  Value last = object->items[object->count - 1];
  return value_kind(last) == value_kind(member) || value_kind(member) == VALUE_MODEL ||
         value_kind(last) == VALUE_MODEL || (value_is_object(last) && value_is_object(member));
}

typedef struct {
  Value set, member;
  bool is_there;
} Question;

static void ask(void *context) {
  Question *question = context;
  question->is_there = set_has(question->set, question->member);
}

// As in `x \in Record \cup {-1}`, one part may have what another cannot be asked about.
static bool union_has(const Object *parts, Value member) {
  bool are_all_answered = true;
  for (uint32_t i = 0; i < parts->count; i++) {
    Question question = {parts->items[i], member, false};
    are_all_answered &= is_like_members(question.set, member) && workspace_try(ask, &question);
    if (question.is_there)
      return true;
  }
  for (uint32_t i = 0; !are_all_answered && i < parts->count; i++)
    set_has(parts->items[i], member);
  return false;
}

static bool refuse(Value set, Value member) {
  if (value_kind(member) == VALUE_MODEL)
    value_check_comparable(member, set);
  else if (value_kind(set) != VALUE_INTERVAL || !set_is_empty(set))
    VALUE_FAIL("%s cannot be compared with the members of %s", print_brief(member),
               print_brief(set));
  return false;
}

static bool decide_membership(Value set, Value member) {
  ValueKind kind = value_kind(set);
  if (kind < VALUE_SET)
    value_fail_kind(set, "a set");
  if (!could_have(kind, member))
    return refuse(set, member);
  const Value *parts = value_items(set);
  switch (kind) {
  case VALUE_INTERVAL:
    return integer_at_most(parts[0], member) && integer_at_most(member, parts[1]);
  case VALUE_NATURALS:
    return integer_of(member) >= 0;
  case VALUE_SEQUENCES:
    return function_object(member)->kind == VALUE_TUPLE &&
           all_are_in(function_object(member), parts[0]);
  case VALUE_SUBSETS:
    return set_is_subset(member, parts[0]);
  case VALUE_FUNCTIONS:
    return functions_have(parts[0], parts[1], member);
  case VALUE_PRODUCT:
    return product_has(value_object(parts[0]), member);
  case VALUE_UNION:
    return union_has(value_object(set), member);
  case VALUE_INTERSECTION:
    return set_has(parts[0], member) && set_has(parts[1], member);
  case VALUE_DIFFERENCE:
    return set_has(parts[0], member) && !set_has(parts[1], member);
  case VALUE_FILTER:
    return set_has(parts[0], member) && value_truth(workspace.apply_closure(set, member));
  default:
    return true;
  }
}

// A type invariant asks the same of the same sets in state after state.
bool set_described_has(Value set, Value member) {
  if (value_has_form(set, VALUE_INTERVAL) && value_is_small(member))
    return integer_at_most(value_items(set)[0], member) &&
           integer_at_most(member, value_items(set)[1]);
  if (member & 3 || set >= workspace.kept)
    return decide_membership(set, member);
  uint64_t pair = (uint64_t)set << 32 | member;
  uint64_t *known =
      &workspace.memberships[pair * HASH_MULTIPLIER >> (64 - WORKSPACE_MEMBERSHIP_BITS)];
  if (*known >> 1 != pair >> 1)
    *known = pair | decide_membership(set, member);
  return *known & 1;
}

static uint64_t times(uint64_t left, uint64_t right) {
  uint64_t product;
  if (left && right && (left == SET_INFINITE || right == SET_INFINITE))
    return SET_INFINITE;
  return __builtin_mul_overflow(left, right, &product) || product > HUGE_SIZE ? HUGE_SIZE : product;
}

static uint64_t plus(uint64_t left, uint64_t right) {
  if (left == SET_INFINITE || right == SET_INFINITE)
    return SET_INFINITE;
  return left > HUGE_SIZE - right ? HUGE_SIZE : left + right;
}

static uint64_t power(uint64_t base, uint64_t exponent) {
  uint64_t result = exponent == SET_INFINITE && base ? SET_INFINITE : 1;
  for (uint64_t i = 0; i < exponent && i < 64; i++)
    result = times(result, base);
  return result;
}

static uint64_t interval_size(int64_t least, int64_t greatest) {
  uint64_t distance = (uint64_t)greatest - (uint64_t)least;
  return greatest < least ? 0 : distance < HUGE_SIZE ? distance + 1 : HUGE_SIZE;
}

// `size_of` measures the parts, so it decides whether the result is exact or a bound.
static uint64_t measure(Value set, uint64_t (*size_of)(Value)) {
  const Object *object = value_object(set);
  const Value *parts = object->items;
  uint64_t total = 1;
  switch (object->kind) {
  case VALUE_INTERVAL:
    return interval_size(integer_of(parts[0]), integer_of(parts[1]));
  case VALUE_SEQUENCES:
    return set_is_empty(parts[0]) ? 1 : SET_INFINITE;
  case VALUE_SUBSETS:
    return power(2, size_of(parts[0]));
  case VALUE_FUNCTIONS:
    return set_is_empty(parts[0]) ? 1 : power(size_of(parts[1]), size_of(parts[0]));
  case VALUE_PRODUCT:
    for (uint32_t i = 0; i < value_object(parts[0])->count; i++)
      total = times(total, size_of(value_items(parts[0])[i]));
    return total;
  default:
    return SET_INFINITE;
  }
}

uint64_t set_bound(Value set) {
  if (!value_is_set(set))
    value_fail_kind(set, "a set");
  const Object *object = value_object(set);
  if (object->kind == VALUE_INTERVAL)
    return interval_size(integer_of(object->items[0]), integer_of(object->items[1]));
  if (object->kind == VALUE_SET || object->listing)
    return set_object(set)->count;
  if (object->kind < VALUE_UNION)
    return measure(set, set_bound);
  uint64_t bound = object->count ? set_bound(object->items[0]) : 0;
  for (uint32_t i = 1; object->kind == VALUE_UNION && i < object->count; i++)
    bound = plus(bound, set_bound(object->items[i]));
  uint64_t other = object->kind == VALUE_INTERSECTION ? set_bound(object->items[1]) : bound;
  return other < bound ? other : bound;
}

static bool is_plainly_infinite(Value set) {
  if (set_bound(set) != SET_INFINITE)
    return false;
  const Object *object = value_object(set);
  if (object->kind == VALUE_DIFFERENCE)
    return is_plainly_infinite(object->items[0]) && set_bound(object->items[1]) != SET_INFINITE;
  for (uint32_t i = 0; object->kind == VALUE_UNION && i < object->count; i++)
    if (is_plainly_infinite(object->items[i]))
      return true;
  return object->kind < VALUE_UNION;
}

static uint64_t exact_size(Value set) {
  if (value_kind(set) > VALUE_SET && value_kind(set) < VALUE_UNION)
    return measure(set, exact_size);
  return is_plainly_infinite(set) ? SET_INFINITE : set_object(set)->count;
}

bool set_is_empty(Value set) {
  return !exact_size(set);
}

bool set_is_finite(Value set) {
  return set_bound(set) != SET_INFINITE || exact_size(set) != SET_INFINITE;
}

Value set_size(Value set) {
  if (value_has_form(set, VALUE_SET))
    return integer_value(value_object(set)->count);
  uint64_t size = exact_size(set);
  if (size > INT64_MAX)
    VALUE_FAIL(size == SET_INFINITE ? "%s is infinite" : "the size of %s overflows 64 bits",
               print_brief(set));
  return integer_value((int64_t)size);
}
