// counting.c: permutations and combinations.
#include "spec/library/build.h"
#include "spec/library/tables.h"

// Adds, in ascending order, every function that agrees with `current` on the items before `fixed`.
// The other items are in ascending order, and are left so.
static void add_permutations(ValueList *all, Object *current, uint32_t fixed) {
  Value *items = current->items;
  if (fixed == current->count) {
    workspace_poll();
    Value copy = value_new(current->kind, fixed, current->domain);
    memcpy(value_items(copy), items, fixed * sizeof(Value));
    value_list_add(all, copy);
    return;
  }
  for (uint32_t i = fixed; i < current->count; i++) {
    Value next = items[i];
    items[i] = items[fixed];
    items[fixed] = next;
    add_permutations(all, current, fixed + 1);
  }
  Value greatest = items[fixed];
  memmove(items + fixed, items + fixed + 1, (current->count - fixed - 1) * sizeof(Value));
  items[current->count - 1] = greatest;
}

// The two sets have one size.
static Value bijections(Value domain, Value range) {
  enum { MOST_PERMUTED = 11 }; // With one more they would not fit in a set.
  const Object *members = set_object(range);
  if (members->count > MOST_PERMUTED)
    value_fail_too_large();
  Object *least = value_object(function_new(domain));
  memcpy(least->items, members->items, members->count * sizeof(Value));
  ValueList all = {0};
  add_permutations(&all, least, 0);
  return value_list_finish(&all, VALUE_SET);
}

static Value permutations(const NativeCall *call) {
  return bijections(call->arguments[0], call->arguments[0]);
}

static Value orderings(const NativeCall *call) {
  Value set = call->arguments[0];
  return bijections(set_interval(integer_value(1), set_size(set)), set);
}

// -1 if it overflows.
static int64_t binomial(int64_t total, int64_t chosen) {
  if (chosen < 0 || chosen > total)
    return 0;
  __int128 ways = 1;
  for (int64_t i = 0; i < MIN(chosen, total - chosen); i++) {
    ways = ways * (total - i) / (i + 1);
    if (ways > INT64_MAX)
      return -1;
  }
  return (int64_t)ways;
}

static Value choose(const NativeCall *call) {
  int64_t total = build_natural_of(call->arguments[0]);
  int64_t ways = binomial(total, build_natural_of(call->arguments[1]));
  if (ways < 0)
    integer_fail_overflow(call->arguments[0], "choose", call->arguments[1]);
  return integer_value(ways);
}

// Moves ascending places below `total` on to the next combination. There must be one.
static void advance(uint32_t *places, uint32_t size, uint32_t total) {
  uint32_t moved = size - 1;
  while (places[moved] == total - size + moved)
    moved--;
  for (uint32_t place = places[moved]; moved < size; moved++)
    places[moved] = ++place;
}

static Value subsets_of_size(const NativeCall *call) {
  const Object *set = set_object(call->arguments[1]);
  int64_t size = integer_of(call->arguments[0]), count = binomial(set->count, size);
  Value subsets = value_new(VALUE_SET, count, VALUE_NONE);
  if (!count)
    return subsets;
  uint32_t *places = workspace_scratch(size * sizeof *places);
  for (uint32_t j = 0; j < size; j++)
    places[j] = j;
  for (uint32_t i = 0; i < count; i++) {
    workspace_poll();
    if (i)
      advance(places, size, set->count);
    Value subset = value_items(subsets)[i] = value_new(VALUE_SET, size, VALUE_NONE);
    for (uint32_t j = 0; j < size; j++)
      value_items(subset)[j] = set->items[places[j]];
  }
  return subsets;
}

const Native counting_natives[] = {
    {"TLC", "Permutations", 1, NATIVE_PURE, permutations},
    {"SequencesExt", "SetToSeqs", 1, NATIVE_PURE, orderings},
    {"Combinatorics", "choose", 2, NATIVE_PURE, choose},
    {"FiniteSetsExt", "kSubset", 2, NATIVE_PURE, subsets_of_size},
    {0},
};
