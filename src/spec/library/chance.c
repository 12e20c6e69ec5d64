// chance.c: RandomElement and the module Randomization.
#include "spec/library/build.h"
#include "spec/library/host.h"
#include "spec/library/tables.h"
#include "spec/value/print.h"

// SplitMix64 (Steele, Lea and Flood, 2014), scaled by a multiplication.
static uint64_t random_below(uint64_t limit) {
  uint64_t bits = guest.random += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return (unsigned __int128)(bits ^ bits >> 31) * limit >> 64;
}

// Each member is taken in so many cases out of so many.
static Value random_part(const Object *set, uint64_t cases, uint64_t out_of) {
  ValueList part = {0};
  for (uint32_t i = 0; i < set->count; i++)
    if (random_below(out_of) < cases)
      value_list_add(&part, set->items[i]);
  return value_list_finish(&part, VALUE_SET);
}

static bool is_drawn_by_parts(Value set) {
  ValueKind kind = value_kind(set);
  return kind == VALUE_INTERVAL || kind == VALUE_SUBSETS || kind == VALUE_FUNCTIONS ||
         kind == VALUE_PRODUCT;
}

static Value random_member(Value set) {
  if (!is_drawn_by_parts(set)) {
    const Object *members = set_object(set);
    if (!members->count)
      VALUE_FAIL("the empty set has no RandomElement");
    return members->items[random_below(members->count)];
  }
  if (set_is_empty(set))
    VALUE_FAIL("the empty set has no RandomElement");
  ValueKind kind = value_kind(set);
  const Value *parts = value_items(set);
  if (kind == VALUE_INTERVAL)
    return integer_value((int64_t)((uint64_t)integer_of(parts[0]) + random_below(set_bound(set))));
  if (kind == VALUE_SUBSETS)
    return random_part(set_object(parts[0]), 1, 2);
  Value member = function_new(kind == VALUE_PRODUCT ? function_domain(parts[0]) : parts[0]);
  for (uint32_t i = 0; i < value_object(member)->count; i++)
    value_items(member)[i] =
        random_member(kind == VALUE_PRODUCT ? value_items(parts[0])[i] : parts[1]);
  return member;
}

static Value random_element(const NativeCall *call) {
  return random_member(call->arguments[0]);
}

// Knuth's selection sampling (TAOCP 3.4.2, algorithm S).
static Value sample_listed(const Object *set, uint64_t wanted) {
  ValueList sample = {0};
  for (uint32_t i = 0; i < set->count; i++)
    if (random_below(set->count - i) < wanted - sample.count)
      value_list_add(&sample, set->items[i]);
  return value_list_finish(&sample, VALUE_SET);
}

// For a set that is so much larger than the sample that few draws are repeats.
static Value sample_described(Value set, uint64_t wanted) {
  ValueList sample = {0};
  value_list_reserve(&sample, wanted);
  while (sample.count < wanted) {
    while (sample.count < wanted) {
      workspace_poll();
      value_list_add(&sample, random_member(set));
    }
    set_of_list(&sample);
  }
  return value_list_finish(&sample, VALUE_SET);
}

// The same set, described in such a way that set_bound gives its very size.
static Value with_exact_bound(Value set) {
  if (!is_drawn_by_parts(set))
    return set_listed(set);
  const Object *object = value_object(set);
  if (object->kind == VALUE_INTERVAL)
    return set;
  Value copy = value_of_items(object->kind, object->count, object->items), parts = copy;
  if (object->kind == VALUE_PRODUCT) {
    object = value_object(object->items[0]);
    parts = value_items(copy)[0] = value_new(object->kind, object->count, object->domain);
  }
  for (uint32_t i = 0; i < object->count; i++)
    value_items(parts)[i] = with_exact_bound(object->items[i]);
  return copy;
}

static Value random_subset(const NativeCall *call) {
  uint64_t wanted = build_natural_of(call->arguments[0]);
  Value set = with_exact_bound(call->arguments[1]);
  if (is_drawn_by_parts(set) && set_bound(set) / 4 > wanted)
    return sample_described(set, wanted);
  return sample_listed(set_object(set), wanted);
}

static Value random_set_of_subsets(const NativeCall *call) {
  uint64_t draws = build_natural_of(call->arguments[0]);
  uint64_t mean_size = build_natural_of(call->arguments[1]);
  const Object *set = set_object(call->arguments[2]);
  if (mean_size > set->count || (set->count < 64 && draws > 1ULL << set->count))
    VALUE_FAIL("%s is too small to have %s subsets of about %s members",
               print_brief(call->arguments[2]), print_brief(call->arguments[0]),
               print_brief(call->arguments[1]));
  ValueList subsets = {0};
  while (subsets.count < draws) {
    workspace_poll();
    value_list_add(&subsets, random_part(set, mean_size, set->count));
  }
  return set_of_list(&subsets);
}

const Native chance_natives[] = {
    {"TLC", "RandomElement", 1, NATIVE_RANDOM, random_element},
    {"Randomization", "RandomSubset", 2, NATIVE_RANDOM, random_subset},
    {"Randomization", "RandomSetOfSubsets", 3, NATIVE_RANDOM, random_set_of_subsets},
    {0},
};
