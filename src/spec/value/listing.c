// listing.c: the members of a described set, one by one or all at once.
#include "spec/value/function.h"
#include "spec/value/integer.h"
#include "spec/value/print.h"
#include "spec/value/set.h"

// A set that lasts for good is listed once if it has at most so many members.
enum { MOST_KEPT_MEMBERS = 1 << 17, MOST_SUBSET_BITS = 62 };

// Subsets come by size, and then as in a dictionary. The first member has the highest bit.
static uint64_t subset_after(uint64_t chosen, uint32_t count) {
  uint64_t all = (1ULL << count) - 1, others = all & ~chosen;
  if (!(chosen & (chosen + 1)))
    return all & ~(all >> (__builtin_popcountll(chosen) + 1));
  // Gosper's next combination (HAKMEM, item 175), of the members that are left out.
  uint64_t lowest = others & -others, carried = others + lowest;
  return all & ~(carried | ((others ^ carried) / lowest) >> 2);
}

static Value next_subset(SetCursor *cursor, const Object *base) {
  Value subset = value_new(VALUE_SET, __builtin_popcountll(cursor->position), VALUE_NONE);
  for (uint32_t i = 0, taken = 0; i < base->count; i++)
    if (cursor->position >> (base->count - 1 - i) & 1)
      value_items(subset)[taken++] = base->items[i];
  cursor->position = subset_after(cursor->position, base->count);
  return subset;
}

// The last factor varies fastest.
static Value combination_at(const Object *factors, uint64_t position) {
  Value combination = value_new(factors->kind, factors->count, factors->domain);
  for (uint32_t i = factors->count; i--;) {
    const Object *factor = value_object(factors->items[i]);
    value_items(combination)[i] = factor->items[position % factor->count];
    position /= factor->count;
  }
  return combination;
}

Value set_next_described(SetCursor *cursor) {
  workspace_poll();
  const Object *set = value_object(cursor->described);
  cursor->left--;
  if (set->kind == VALUE_INTERVAL)
    return integer_value((int64_t)((uint64_t)integer_of(set->items[0]) + cursor->position++));
  if (set->kind == VALUE_SUBSETS)
    return next_subset(cursor, value_object(set->items[0]));
  return combination_at(value_object(set->items[0]), cursor->position++);
}

// The same set as a product of listed sets.
static Value as_plain_product(const Object *set) {
  const Object *old = value_object(set->items[0]);
  Value factors = set->kind == VALUE_PRODUCT ? value_new(old->kind, old->count, old->domain)
                                             : function_new(set->items[0]);
  for (uint32_t i = 0; i < value_object(factors)->count; i++)
    value_items(factors)[i] =
        set_listed(set->kind == VALUE_PRODUCT ? old->items[i] : set->items[1]);
  return value_of_items(VALUE_PRODUCT, 1, &factors);
}

static bool can_be_counted_through(ValueKind kind) {
  return kind == VALUE_INTERVAL || kind == VALUE_SUBSETS || kind == VALUE_FUNCTIONS ||
         kind == VALUE_PRODUCT;
}

static SetCursor count_through(Value set) {
  const Object *object = value_object(set);
  if (object->kind != VALUE_INTERVAL && set_is_empty(set))
    return (SetCursor){0};
  if (object->kind == VALUE_SUBSETS) {
    Value base = set_listed(object->items[0]);
    if (value_object(base)->count > MOST_SUBSET_BITS)
      value_fail_too_large();
    set = value_of_items(VALUE_SUBSETS, 1, &base);
  } else if (object->kind != VALUE_INTERVAL) {
    set = as_plain_product(object);
  }
  return (SetCursor){.described = set, .left = set_bound(set)};
}

SetCursor set_cursor_described(Value set) {
  if (value_has_form(set, VALUE_INTERVAL))
    return (SetCursor){.described = set, .left = set_bound(set)};
  bool is_worth_keeping = set < workspace.kept && set_bound(set) <= MOST_KEPT_MEMBERS;
  if (can_be_counted_through(value_kind(set)) && !value_object(set)->listing && !is_worth_keeping)
    return count_through(set);
  return set_cursor(set_listed(set));
}

static Value list_counted(Value set) {
  SetCursor cursor = count_through(set);
  ValueList list = {0};
  value_list_reserve(&list, cursor.left);
  for (Value member; (member = set_next(&cursor));)
    value_list_add(&list, member);
  return value_list_finish(&list, VALUE_SET);
}

static Value list_union(const Object *parts) {
  ValueList list = {0};
  for (uint32_t i = 0; i < parts->count; i++) {
    const Object *part = set_object(parts->items[i]);
    for (uint32_t j = 0; j < part->count; j++)
      value_list_add(&list, part->items[j]);
  }
  return set_of_list(&list);
}

// An intersection, a difference or a filter.
static Value list_selection(Value set) {
  const Object *object = value_object(set);
  int source = object->kind == VALUE_INTERSECTION &&
               set_bound(object->items[1]) < set_bound(object->items[0]);
  SetCursor cursor = set_cursor(object->items[source]);
  ValueList list = {0};
  Scope scope = scope_open();
  for (Value member; (member = set_next(&cursor)); scope_tidy(&scope))
    if (object->kind == VALUE_FILTER
            ? value_truth(workspace.apply_closure(set, member))
            : set_has(object->items[!source], member) == (object->kind == VALUE_INTERSECTION)) {
      value_list_add(&list, member);
      scope_retain(&scope);
    }
  scope_close(&scope);
  return value_list_finish(&list, VALUE_SET);
}

static Value list(Value set) {
  ValueKind kind = value_kind(set);
  if (can_be_counted_through(kind))
    return list_counted(set);
  if (kind == VALUE_UNION)
    return list_union(value_object(set));
  if (kind > VALUE_UNION)
    return list_selection(set);
  if (set_bound(set) == 1)
    return set_of_items(1, (const Value[]){value_new(VALUE_TUPLE, 0, VALUE_NONE)});
  VALUE_FAIL("the members of %s cannot be listed, since it is infinite", print_brief(set));
}

Value set_list_described(Value set) {
  if (!value_is_set(set))
    value_fail_kind(set, "a set");
  Value listing = value_object(set)->listing;
  return listing ? listing : value_remember_listing(set, list(set));
}
