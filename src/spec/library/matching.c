// matching.c: the operators of SequencesExt that look for one sequence, or string, in another.
#include "spec/library/build.h"
#include "spec/library/tables.h"
#include "spec/value/print.h"

// The items of a sequence or the code points of a string, whichever `model` is.
static const Object *units_of(Value value, Value model) {
  if (value_kind(model) != VALUE_STRING)
    return function_sequence(value);
  ValueList points = {0};
  for (const char *text = value_string(value); *text; text = g_utf8_next_char(text))
    value_list_add(&points, integer_value(g_utf8_get_char(text)));
  return value_object(value_list_finish(&points, VALUE_TUPLE));
}

static Value from_units(uint32_t count, const Value *units, Value model) {
  if (value_kind(model) != VALUE_STRING)
    return value_of_items(VALUE_TUPLE, count, units);
  BuildText text = {0};
  for (uint32_t i = 0; i < count; i++) {
    char bytes[6];
    build_add_bytes(&text, bytes, g_unichar_to_utf8(integer_of(units[i]), bytes));
  }
  return value_of_string(build_text(&text));
}

// For how many units the pattern agrees with what follows `start`.
static uint32_t agreement(const Object *pattern, const Object *whole, uint32_t start) {
  uint32_t length = 0;
  while (length < pattern->count && start + length < whole->count &&
         value_equal(pattern->items[length], whole->items[start + length]))
    length++;
  return length;
}

static bool occurs_at(const Object *pattern, const Object *whole, uint32_t start) {
  return start + pattern->count <= whole->count &&
         agreement(pattern, whole, start) == pattern->count;
}

static Value is_prefix(const NativeCall *call) {
  Value prefix = call->arguments[0], whole = call->arguments[1];
  return value_of_truth(occurs_at(units_of(prefix, whole), units_of(whole, whole), 0));
}

static Value longest_common_prefix(const NativeCall *call) {
  const Object *set = set_object(call->arguments[0]);
  if (!set->count)
    VALUE_FAIL("the empty set has no LongestCommonPrefix");
  Value model = set->items[0];
  const Object *first = units_of(model, model);
  uint32_t length = first->count;
  for (uint32_t i = 1; i < set->count; i++) {
    uint32_t shared = agreement(first, units_of(set->items[i], model), 0);
    length = MIN(length, shared);
  }
  return from_units(length, first->items, model);
}

static Value first_index(const NativeCall *call) {
  Value model = call->arguments[1];
  const Object *pattern = units_of(call->arguments[0], model), *whole = units_of(model, model);
  for (uint32_t start = 0; start <= whole->count; start++, workspace_poll())
    if (occurs_at(pattern, whole, start))
      return integer_value(start + 1);
  VALUE_FAIL("%s does not occur in %s", print_brief(call->arguments[0]), print_brief(model));
}

// The empty pattern occurs before each unit, and once in an empty whole.
static Value replace(const NativeCall *call, uint32_t most_times) {
  Value model = call->arguments[2];
  const Object *replacement = units_of(call->arguments[0], model);
  const Object *pattern = units_of(call->arguments[1], model), *whole = units_of(model, model);
  if (!whole->count)
    return pattern->count ? model : call->arguments[0];
  ValueList units = {0};
  for (uint32_t start = 0, times = 0; start < whole->count; workspace_poll()) {
    bool occurs = times < most_times && occurs_at(pattern, whole, start);
    times += occurs;
    for (uint32_t i = 0; occurs && i < replacement->count; i++)
      value_list_add(&units, replacement->items[i]);
    if (occurs && pattern->count)
      start += pattern->count;
    else
      value_list_add(&units, whole->items[start++]);
  }
  return from_units(units.count, value_items(value_list_finish(&units, VALUE_TUPLE)), model);
}

static Value replace_first(const NativeCall *call) {
  return replace(call, 1);
}

static Value replace_all(const NativeCall *call) {
  return replace(call, UINT32_MAX);
}

const Native matching_natives[] = {
    {"SequencesExt", "IsPrefix", 2, NATIVE_PURE, is_prefix},
    {"SequencesExt", "LongestCommonPrefix", 1, NATIVE_PURE, longest_common_prefix},
    {"SequencesExt", "IndexFirstSubSeq", 2, NATIVE_PURE, first_index},
    {"SequencesExt", "ReplaceFirstSubSeq", 3, NATIVE_PURE, replace_first},
    {"SequencesExt", "ReplaceAllSubSeqs", 3, NATIVE_PURE, replace_all},
    {0},
};
