// set.h: sets. A large or infinite one is kept as a description, such as "the subsets of S", which
// answers for membership without being listed.
#pragma once

#include "spec/value/integer.h"

#define SET_INFINITE UINT64_MAX

Value set_list_described(Value set);

// The same set as a VALUE_SET.
static inline Value set_listed(Value set) {
  return value_has_form(set, VALUE_SET) ? set : set_list_described(set);
}

static inline const Object *set_object(Value set) {
  return value_object(set_listed(set));
}

// Sorts the list, and drops what is there twice.
Value set_of_list(ValueList *list);
Value set_of_items(uint32_t count, const Value *items);

// A set of one of the described kinds. It checks that the parts are what that kind needs.
Value set_describe(ValueKind kind, uint32_t count, const Value *parts);

static inline Value set_interval(Value least, Value greatest) {
  integer_less(least, greatest); // For its complaint.
  Value interval = value_new(VALUE_INTERVAL, 2, VALUE_NONE);
  value_items(interval)[0] = least;
  value_items(interval)[1] = greatest;
  return interval;
}

int64_t set_search(const Object *set, Value member);

// The member's place in a VALUE_SET, or -1.
static inline int64_t set_index(const Object *set, Value member) {
  // Small integers and atoms often come in a row.
  uint32_t guess = set->count ? (member - set->items[0]) >> 2 : 0;
  return guess < set->count && set->items[guess] == member ? guess : set_search(set, member);
}

bool set_described_has(Value set, Value member);

static inline bool set_has(Value set, Value member) {
  return value_has_form(set, VALUE_SET) ? set_index(value_object(set), member) >= 0
                                        : set_described_has(set, member);
}

// At least the set's size, found without listing it. SET_INFINITE if it cannot be listed.
uint64_t set_bound(Value set);
bool set_is_empty(Value set);
bool set_is_finite(Value set);
Value set_size(Value set);

// Whether it is listed, or is an interval that is quick to list.
bool set_is_at_hand(Value set);

bool set_is_subset(Value set, Value other);
Value set_union(Value left, Value right);
Value set_intersection(Value left, Value right);
Value set_difference(Value left, Value right);
// `sets` is a set or a tuple of sets.
Value set_union_all(Value sets);

// Goes through a set in ascending order. A large described set is not listed for that.
typedef struct {
  const Value *next, *end;
  Value described;
  uint64_t position, left; // In `described`.
} SetCursor;

SetCursor set_cursor_described(Value set);
Value set_next_described(SetCursor *cursor);

static inline SetCursor set_cursor(Value set) {
  workspace_poll();
  if (!value_has_form(set, VALUE_SET))
    return set_cursor_described(set);
  const Object *object = value_object(set);
  return (SetCursor){object->items, .end = object->items + object->count};
}

// VALUE_NONE after the last member.
static inline Value set_next(SetCursor *cursor) {
  if (cursor->next != cursor->end)
    return *cursor->next++;
  return cursor->left ? set_next_described(cursor) : VALUE_NONE;
}
