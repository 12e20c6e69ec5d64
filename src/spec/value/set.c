// set.c: searching, sorting and combining listed sets.
#include "spec/value/set.h"

#include "spec/value/integer.h"

#include <string.h>

enum { MOST_SCANNED = 32, MOST_AT_HAND = 1 << 14, LONGEST_INSERTION_SORT = 8 };

// The number of items that are less than the member.
static uint32_t rank_of(const Value *items, uint32_t count, Value member, bool *is_there) {
  uint32_t low = 0, high = count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    int order = value_order(member, items[middle]);
    if (!order)
      return *is_there = true, middle;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return *is_there = false, low;
}

int64_t set_search(const Object *set, Value member) {
  if (set->count <= MOST_SCANNED && !value_is_temporary(member)) {
    for (uint32_t i = 0; i < set->count; i++)
      if (set->items[i] == member)
        return i;
    // The comparison is for its complaint if the kinds differ.
    if (!value_is_object(member))
      return set->count && value_equal(member, set->items[set->count - 1]) ? set->count - 1L : -1;
  }
  bool is_there;
  uint32_t rank = rank_of(set->items, set->count, member, &is_there);
  return is_there ? (int64_t)rank : -1;
}

// Returns the number of items that it wrote.
static uint32_t merge(const Value *left, uint32_t left_count, const Value *right,
                      uint32_t right_count, Value *merged) {
  uint32_t i = 0, j = 0, count = 0;
  while (i < left_count && j < right_count) {
    int order = value_order(left[i], right[j]);
    merged[count++] = order <= 0 ? left[i] : right[j];
    i += order <= 0;
    j += order >= 0;
  }
  while (i < left_count)
    merged[count++] = left[i++];
  while (j < right_count)
    merged[count++] = right[j++];
  return count;
}

static uint32_t sort_few(Value *items, uint32_t count) {
  uint32_t sorted = count > 0;
  for (uint32_t i = 1; i < count; i++) {
    Value item = items[i];
    uint32_t place = sorted;
    int order = 0;
    while (place && (order = value_order(item, items[place - 1])) < 0)
      place--;
    if (!order)
      continue;
    for (uint32_t j = sorted++; j > place; j--)
      items[j] = items[j - 1];
    items[place] = item;
  }
  return sorted;
}

// The library's sort can neither drop duplicates nor be left by a failed comparison.
static uint32_t sort(Value *items, uint32_t count, Value *spare) {
  if (count <= LONGEST_INSERTION_SORT)
    return sort_few(items, count);
  workspace_poll();
  uint32_t half = count / 2;
  uint32_t left = sort(items, half, spare), right = sort(items + half, count - half, spare);
  if (left == half && value_order(items[left - 1], items[half]) < 0)
    return left + right;
  memcpy(spare, items, left * sizeof(Value));
  return merge(spare, left, items + half, right, items);
}

Value set_of_list(ValueList *list) {
  if (list->count > 1)
    list->count = sort(value_items(list->object), list->count,
                       list->count > LONGEST_INSERTION_SORT
                           ? workspace_scratch(list->count / 2 * sizeof(Value))
                           : NULL);
  return value_list_finish(list, VALUE_SET);
}

Value set_of_items(uint32_t count, const Value *items) {
  return set_of_list(&(ValueList){value_of_items(VALUE_SET, count, items), count, count});
}

bool set_is_at_hand(Value set) {
  if (!value_is_set(set))
    value_fail_kind(set, "a set");
  return value_kind(set) == VALUE_SET ||
         (value_kind(set) == VALUE_INTERVAL && set_bound(set) <= MOST_AT_HAND);
}

bool set_is_subset(Value set, Value other) {
  if (!value_is_set(other))
    value_fail_kind(other, "a set");
  if (set == other)
    return true;
  if (value_has_form(set, VALUE_SUBSETS) && value_has_form(other, VALUE_SUBSETS))
    return set_is_subset(value_items(set)[0], value_items(other)[0]);
  SetCursor cursor = set_cursor(set);
  if (value_has_form(set, VALUE_INTERVAL) && value_has_form(other, VALUE_INTERVAL))
    return set_is_empty(set) ||
           (set_has(other, value_items(set)[0]) && set_has(other, value_items(set)[1]));
  for (Value member; (member = set_next(&cursor));)
    if (!set_has(other, member))
      return false;
  return true;
}

static Value with_member(Value set, Value member) {
  const Object *old = value_object(set);
  bool is_there;
  uint32_t rank = rank_of(old->items, old->count, member, &is_there);
  if (is_there)
    return set;
  Value larger = value_new(VALUE_SET, old->count + 1, VALUE_NONE), *items = value_items(larger);
  memcpy(items, old->items, rank * sizeof(Value));
  items[rank] = member;
  memcpy(items + rank + 1, old->items + rank, (old->count - rank) * sizeof(Value));
  return larger;
}

Value set_union(Value left, Value right) {
  if (!set_is_at_hand(left) || !set_is_at_hand(right))
    return set_describe(VALUE_UNION, 2, (const Value[]){left, right});
  const Object *one = set_object(left), *other = set_object(right);
  if (!one->count || !other->count)
    return one->count ? left : right;
  if (other->count == 1)
    return with_member(set_listed(left), other->items[0]);
  if (one->count == 1)
    return with_member(set_listed(right), one->items[0]);
  ValueList list = {0};
  value_list_reserve(&list, (uint64_t)one->count + other->count);
  list.count = merge(one->items, one->count, other->items, other->count, value_items(list.object));
  return value_list_finish(&list, VALUE_SET);
}

static Value select_by(Value set, Value other, bool wanted) {
  if (!value_is_set(other))
    value_fail_kind(other, "a set");
  const Object *object = set_object(set);
  ValueList list = {0};
  value_list_reserve(&list, object->count);
  for (uint32_t i = 0; i < object->count; i++)
    if (set_has(other, object->items[i]) == wanted)
      value_list_add(&list, object->items[i]);
  return list.count == object->count ? set : value_list_finish(&list, VALUE_SET);
}

Value set_intersection(Value left, Value right) {
  if (set_is_at_hand(left))
    return select_by(left, right, true);
  return set_is_at_hand(right) ? select_by(right, left, true)
                               : set_describe(VALUE_INTERSECTION, 2, (const Value[]){left, right});
}

static Value without_member(Value set, Value member) {
  const Object *old = value_object(set);
  int64_t index = set_index(old, member);
  if (index < 0)
    return set;
  Value smaller = value_new(VALUE_SET, old->count - 1, VALUE_NONE), *items = value_items(smaller);
  for (uint32_t i = 0; i < old->count - 1U; i++)
    items[i] = old->items[i + (i >= index)];
  return smaller;
}

Value set_difference(Value left, Value right) {
  if (value_has_form(left, VALUE_SET) && value_has_form(right, VALUE_SET) &&
      value_object(right)->count == 1)
    return without_member(left, value_items(right)[0]);
  return set_is_at_hand(left) ? select_by(left, right, false)
                              : set_describe(VALUE_DIFFERENCE, 2, (const Value[]){left, right});
}

Value set_union_all(Value sets) {
  if (value_has_form(sets, VALUE_SUBSETS))
    return value_items(sets)[0];
  const Object *parts = value_has_form(sets, VALUE_TUPLE) ? value_object(sets) : set_object(sets);
  Value described = set_describe(VALUE_UNION, parts->count, parts->items);
  for (uint32_t i = 0; i < parts->count; i++)
    if (!set_is_at_hand(parts->items[i]))
      return described;
  return set_listed(described);
}
