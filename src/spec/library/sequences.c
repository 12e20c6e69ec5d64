// sequences.c: the operators of SequencesExt that look at the items of a sequence one by one.
#include "spec/library/build.h"
#include "spec/library/tables.h"
#include "spec/value/print.h"
#include "spec/value/sequence.h"

static Value set_to_sequence(const NativeCall *call) {
  const Object *set = set_object(call->arguments[0]);
  return value_of_items(VALUE_TUPLE, set->count, set->items);
}

// Indices count from 1, and 0 stands for none.
static int64_t index_of(const Object *sequence, Value item) {
  for (uint32_t i = 0; i < sequence->count; i++)
    if (value_equal(sequence->items[i], item))
      return i + 1;
  return 0;
}

static Value contains(const NativeCall *call) {
  return value_of_truth(index_of(function_sequence(call->arguments[0]), call->arguments[1]));
}

typedef enum { FORWARD = 1, BACKWARD = -1 } Direction;

static int64_t find_between(const NativeCall *call, int64_t first, int64_t last, Direction step) {
  const Object *sequence = function_sequence(call->arguments[0]);
  if (first <= last && (first < 1 || last > sequence->count))
    VALUE_FAIL("%s has no item %" G_GINT64_FORMAT, print_brief(call->arguments[0]),
               first < 1 ? first : last);
  for (int64_t i = step == FORWARD ? first : last; first <= i && i <= last; i += step)
    if (native_test(call, sequence->items[i - 1], VALUE_NONE))
      return i;
  return 0;
}

static int64_t find(const NativeCall *call, Direction step) {
  return find_between(call, 1, function_sequence(call->arguments[0])->count, step);
}

static int64_t find_in_part(const NativeCall *call, Direction step) {
  return find_between(call, integer_of(call->arguments[1]), integer_of(call->arguments[2]), step);
}

static Value select_first(const NativeCall *call) {
  return integer_value(find(call, FORWARD));
}

static Value select_last(const NativeCall *call) {
  return integer_value(find(call, BACKWARD));
}

static Value select_first_in_part(const NativeCall *call) {
  return integer_value(find_in_part(call, FORWARD));
}

static Value select_last_in_part(const NativeCall *call) {
  return integer_value(find_in_part(call, BACKWARD));
}

static Value without(Value sequence, int64_t index) {
  if (!index)
    return sequence;
  const Object *old = function_sequence(sequence);
  Value shorter = value_of_items(VALUE_TUPLE, old->count - 1, old->items);
  memcpy(value_items(shorter) + index - 1, old->items + index,
         (old->count - index) * sizeof(Value));
  return shorter;
}

static Value remove_first(const NativeCall *call) {
  Value sequence = call->arguments[0];
  return without(sequence, index_of(function_sequence(sequence), call->arguments[1]));
}

static Value remove_first_match(const NativeCall *call) {
  return without(call->arguments[0], find(call, FORWARD));
}

static Value all_subsequences(const NativeCall *call) {
  const Object *sequence = function_sequence(call->arguments[0]);
  Value empty = value_new(VALUE_TUPLE, 0, VALUE_NONE), found = set_of_items(1, &empty);
  for (uint32_t i = 0; i < sequence->count; i++) {
    workspace_poll();
    const Object *shorter = value_object(found);
    Value longer = value_new(VALUE_SET, shorter->count, VALUE_NONE);
    for (uint32_t j = 0; j < shorter->count; j++)
      value_items(longer)[j] = sequence_append(shorter->items[j], sequence->items[i]);
    found = set_union(found, longer);
  }
  return found;
}

const Native sequences_natives[] = {
    {"SequencesExt", "SetToSeq", 1, NATIVE_PURE, set_to_sequence},
    {"SequencesExt", "Contains", 2, NATIVE_PURE, contains},
    {"SequencesExt", "SelectInSeq", 2, NATIVE_PURE, select_first},
    {"SequencesExt", "SelectLastInSeq", 2, NATIVE_PURE, select_last},
    {"SequencesExt", "SelectInSubSeq", 4, NATIVE_PURE, select_first_in_part},
    {"SequencesExt", "SelectLastInSubSeq", 4, NATIVE_PURE, select_last_in_part},
    {"SequencesExt", "RemoveFirst", 2, NATIVE_PURE, remove_first},
    {"SequencesExt", "RemoveFirstMatch", 2, NATIVE_PURE, remove_first_match},
    {"SequencesExt", "AllSubSeqs", 1, NATIVE_PURE, all_subsequences},
    {0},
};
