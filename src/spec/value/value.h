// value.h: the immutable values that specifications compute with, each in 32 bits. The lowest two
// tell a value's form:
//
//   00  an interned object, which all threads share; two of them are equal only if they are one
//   10  a temporary object in the calling thread's workspace
//   01  an integer of 30 bits
//   11  an atom: a Boolean, a model value or a string
//
// Operations check the kinds of their operands, and leave through workspace_fail if one is wrong.
#pragma once

#include "spec/value/workspace.h"

enum {
  VALUE_NONE = 0, // Not a value.
  VALUE_FALSE = 3,
  VALUE_TRUE = 7,
};

// The top three bits of an atom. The bits between are the number of its text.
typedef enum {
  ATOM_BOOLEAN,
  ATOM_MODEL,
  ATOM_STRING,
  ATOM_LATE_STRING, // Made during the check, so that its number says nothing about its order.
  ATOM_TYPED_MODEL, // As `p_1`: it may be compared only with its like, and with untyped ones.
} AtomClass;
enum { ATOM_CLASS_SHIFT = 29 };

typedef enum {
  VALUE_BOOLEAN,
  VALUE_MODEL,
  VALUE_STRING,
  VALUE_INTEGER, // As an object, it has 64 bits in two items.

  VALUE_TUPLE,    // Every function whose domain is 1..n has this form.
  VALUE_FUNCTION, // Its items follow the order of its domain. A record is one too.
  // The other functions are described, not listed. Their first item is the domain.
  VALUE_RULE,  // A closure.
  VALUE_PATCH, // Another function, a key, and the value that replaces the one there.

  VALUE_SET, // Its items are in ascending order.
  // The other sets are described by their items, and are listed only on demand.
  VALUE_INTERVAL, // The least and the greatest member.
  VALUE_NATURALS,
  VALUE_INTEGERS,
  VALUE_STRINGS,
  VALUE_ANYTHING,
  VALUE_SEQUENCES, // Of the members of a set.
  VALUE_SUBSETS,
  VALUE_FUNCTIONS, // A domain and a range.
  VALUE_PRODUCT,   // A tuple or a record of sets.
  VALUE_UNION,     // Any number of sets.
  VALUE_INTERSECTION,
  VALUE_DIFFERENCE,
  VALUE_FILTER, // A set and then a closure.

  VALUE_FAILURE, // A failure that is put off until the value is used.
} ValueKind;

enum { VALUE_MOST_ITEMS = (1 << 27) - 1 };

typedef struct {
  uint32_t kind : 5;
  uint32_t count : 27;
  union {
    Value domain;  // Of a VALUE_FUNCTION: an interned VALUE_SET.
    Value listing; // Of a described set or function, once it has been listed.
  };
  Value items[];
} Object;

static inline bool value_is_object(Value value) {
  return !(value & 1);
}

static inline bool value_is_temporary(Value value) {
  return (value & 3) == 2;
}

static inline bool value_is_small(Value value) {
  return (value & 3) == 1;
}

static inline Object *value_object(Value value) {
  return (Object *)(workspace.bases[value >> 1 & 1] + value);
}

static inline ValueKind value_kind(Value value) {
  if (value_is_object(value))
    return value_object(value)->kind;
  if (value_is_small(value))
    return VALUE_INTEGER;
  AtomClass class = value >> ATOM_CLASS_SHIFT;
  return class == ATOM_BOOLEAN                              ? VALUE_BOOLEAN
         : class == ATOM_MODEL || class == ATOM_TYPED_MODEL ? VALUE_MODEL
                                                            : VALUE_STRING;
}

static inline bool value_has_form(Value value, ValueKind kind) {
  return value_is_object(value) && value_object(value)->kind == kind;
}

static inline bool value_is_function(Value value) {
  return value_kind(value) >= VALUE_TUPLE && value_kind(value) < VALUE_SET;
}

static inline bool value_is_set(Value value) {
  return value_kind(value) >= VALUE_SET;
}

static inline uint32_t value_words(uint32_t count) {
  return (count + 5) & ~3U;
}

_Noreturn void value_fail_too_large(void);

// A temporary object whose items the caller fills in. Objects never move.
static inline Value value_new(ValueKind kind, uint64_t count, Value domain) {
  Value value = workspace.top;
  if (count > VALUE_MOST_ITEMS || value_words(count) > workspace.end - value)
    value_fail_too_large();
  workspace.top += value_words(count);
  *(Object *)(workspace.bases[1] + value) = (Object){kind, count, {domain}};
  return value;
}

static inline Value *value_items(Value value) {
  return value_object(value)->items;
}

Value value_of_items(ValueKind kind, uint64_t count, const Value *items);

// Fails with "wanted `wanted`, but got ...".
_Noreturn void value_fail_kind(Value value, const char *wanted);

static inline Value value_of_truth(bool truth) {
  return VALUE_FALSE + 4 * truth;
}

static inline bool value_truth(Value value) {
  if ((value | 4) != VALUE_TRUE)
    value_fail_kind(value, "TRUE or FALSE");
  return value == VALUE_TRUE;
}

// TLC's order: model values first, strings by their first appearance, sets and functions by size
// and then by their parts. It fails on values of different kinds.
int value_compare(Value left, Value right);

// Whether both are small integers, or atoms of one class, that their bits put in order.
static inline bool value_are_plain_and_alike(Value left, Value right) {
  bool is_plain_atom = (left & 3) == 3 && left >> ATOM_CLASS_SHIFT <= ATOM_STRING;
  return value_is_small(left) ? value_is_small(right)
                              : is_plain_atom && !((left ^ right) & (7U << ATOM_CLASS_SHIFT | 3));
}

// The same as value_compare, with the common cases inline.
static inline int value_order(Value left, Value right) {
  if (left == right)
    return 0;
  return !value_are_plain_and_alike(left, right) ? value_compare(left, right)
         : (int32_t)left < (int32_t)right        ? -1
                                                 : 1;
}

static inline bool value_is_untyped_model(Value value) {
  return (value & (7U << ATOM_CLASS_SHIFT | 3)) == ((Value)ATOM_MODEL << ATOM_CLASS_SHIFT | 3);
}

// It is shortest if `right` is known when it is compiled.
static inline bool value_equal(Value left, Value right) {
  return left == right ||
         (!value_are_plain_and_alike(right, left) &&
          !(value_is_untyped_model(right) && (left & 3) != 3) && !value_compare(left, right));
}

// Model values may be compared with anything, unless they have a type.
void value_check_comparable(Value model_value, Value other);

Value value_intern_object(Value value);

// The same value in the form that outlives the workspace. It fails if that would be infinite.
static inline Value value_intern(Value value) {
  return value_is_temporary(value) ? value_intern_object(value) : value;
}

// Whether everything described in the value can be listed in at most so many items.
bool value_is_within(Value value, uint64_t most_items);

// Stores the listing of a described set or function in it, and returns that.
Value value_remember_listing(Value described, Value listing);

Value value_of_string(const char *text);
Value value_of_model(const char *name);
// Of a string. It lasts as long as the heap.
const char *value_string(Value value);
const char *value_atom_text(Value atom);

// A list that grows in the workspace. A zeroed one is empty.
typedef struct {
  Value object;
  uint32_t count, capacity;
} ValueList;

void value_list_reserve(ValueList *list, uint64_t capacity);

static inline void value_list_add(ValueList *list, Value item) {
  if (list->count == list->capacity)
    value_list_reserve(list, 2ULL * list->capacity + 6);
  value_items(list->object)[list->count++] = item;
}

// For VALUE_SET the items must be in order; see set_of_list.
Value value_list_finish(ValueList *list, ValueKind kind);
