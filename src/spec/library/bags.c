// bags.c: bags, which are functions from their members to positive numbers of copies.
#include "spec/library/build.h"
#include "spec/library/tables.h"

static bool is_bag(Value value) {
  if (!value_is_function(value))
    return false;
  const Object *function = function_object(value);
  for (uint32_t i = 0; i < function->count; i++)
    if (value_kind(function->items[i]) != VALUE_INTEGER || integer_of(function->items[i]) <= 0)
      return false;
  return true;
}

static const Object *bag_of(Value value) {
  if (!is_bag(value))
    value_fail_kind(value, "a bag");
  return function_object(value);
}

static Value test_bag(const NativeCall *call) {
  return value_of_truth(is_bag(call->arguments[0]));
}

static Value bag_size(const NativeCall *call) {
  const Object *bag = bag_of(call->arguments[0]);
  Value size = integer_value(0);
  for (uint32_t i = 0; i < bag->count; i++)
    size = integer_add(size, bag->items[i]);
  return size;
}

// A bag that is yet to get its copies.
static Value bag_over(Value members) {
  Value bag = function_new(members);
  for (uint32_t i = 0; i < value_object(bag)->count; i++)
    value_items(bag)[i] = integer_value(0);
  return bag;
}

static void add_copies(Value bag, Value member, Value copies) {
  Value *count = value_items(bag) + function_index(value_object(bag), member);
  *count = integer_add(*count, copies);
}

static Value sum_of(uint32_t count, const Value *bags) {
  Value domains = value_new(VALUE_TUPLE, count, VALUE_NONE);
  for (uint32_t i = 0; i < count; i++)
    value_items(domains)[i] = function_domain(bags[i]);
  const Value *sets = value_items(domains);
  Value sum = bag_over(count == 2 ? set_union(sets[0], sets[1]) : set_union_all(domains));
  for (uint32_t i = 0; i < count; i++) {
    const Object *bag = bag_of(bags[i]);
    for (uint32_t j = 0; j < bag->count; j++)
      add_copies(sum, function_key(bag, j), bag->items[j]);
  }
  return sum;
}

static Value bag_sum(const NativeCall *call) {
  return sum_of(2, call->arguments);
}

static Value bag_union(const NativeCall *call) {
  const Object *bags = set_object(call->arguments[0]);
  return sum_of(bags->count, bags->items);
}

static Value bag_difference(const NativeCall *call) {
  const Object *bag = function_object(call->arguments[0]);
  const Object *taken = function_object(call->arguments[1]);
  ValueList members = {0};
  Value *counts = workspace_scratch(bag->count * sizeof(Value));
  for (uint32_t i = 0; i < bag->count; i++) {
    int64_t index = function_index(taken, function_key(bag, i));
    Value left = index < 0 ? bag->items[i] : integer_subtract(bag->items[i], taken->items[index]);
    counts[members.count] = left;
    if (integer_of(left) > 0)
      value_list_add(&members, function_key(bag, i));
  }
  Value difference = function_new(value_list_finish(&members, VALUE_SET));
  memcpy(value_items(difference), counts, members.count * sizeof(Value));
  return difference;
}

static Value bag_of_images(const NativeCall *call) {
  const Object *bag = function_object(call->arguments[0]);
  Value *images = workspace_scratch(bag->count * sizeof(Value));
  for (uint32_t i = 0; i < bag->count; i++)
    images[i] = native_call_back(call, function_key(bag, i), VALUE_NONE);
  Value mapped = bag_over(set_of_items(bag->count, images));
  for (uint32_t i = 0; i < bag->count; i++)
    add_copies(mapped, images[i], bag->items[i]);
  return mapped;
}

static Value fold_bag(const NativeCall *call) {
  Value total = call->arguments[0];
  const Object *bag = bag_of(call->arguments[1]);
  for (uint32_t i = 0; i < bag->count; i++)
    for (int64_t copies = integer_of(bag->items[i]); copies; copies--) {
      workspace_poll();
      total = native_call_back(call, total, function_key(bag, i));
    }
  return total;
}

const Native bags_natives[] = {
    {"Bags", "IsABag", 1, NATIVE_PURE, test_bag},
    {"Bags", "BagCardinality", 1, NATIVE_PURE, bag_size},
    {"Bags", "\\oplus", 2, NATIVE_PURE, bag_sum},
    {"Bags", "\\ominus", 2, NATIVE_PURE, bag_difference},
    {"Bags", "BagUnion", 1, NATIVE_PURE, bag_union},
    {"Bags", "BagOfAll", 2, NATIVE_PURE, bag_of_images},
    {"BagsExt", "FoldBag", 3, NATIVE_PURE, fold_bag},
    {0},
};
