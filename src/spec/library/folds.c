// folds.c: operators that go through a set, a function or a sequence and sum it up in one value.
#include "spec/library/build.h"
#include "spec/library/tables.h"

static Value step(const NativeCall *call, Value first, Value second) {
  workspace_poll();
  return native_call_back(call, first, second);
}

static Value fold_set(const NativeCall *call) {
  Value total = call->arguments[0];
  SetCursor cursor = set_cursor(call->arguments[1]);
  for (Value member; (member = set_next(&cursor));)
    total = step(call, member, total);
  return total;
}

static Value fold_function(const NativeCall *call) {
  Value total = call->arguments[0];
  const Object *function = function_object(call->arguments[1]);
  for (uint32_t i = 0; i < function->count; i++)
    total = step(call, function->items[i], total);
  return total;
}

static Value fold_function_on_set(const NativeCall *call) {
  Value total = call->arguments[0], function = call->arguments[1];
  if (!value_is_function(function))
    value_fail_kind(function, "a function");
  SetCursor cursor = set_cursor(call->arguments[2]);
  for (Value key; (key = set_next(&cursor));)
    total = step(call, function_apply(function, key), total);
  return total;
}

static Value from_left(const NativeCall *call, Value total, const Object *items) {
  for (uint32_t i = 0; i < items->count; i++)
    total = step(call, total, items->items[i]);
  return total;
}

static Value from_right(const NativeCall *call, const Object *items, Value total) {
  for (uint32_t i = items->count; i--;)
    total = step(call, items->items[i], total);
  return total;
}

static const Object *indices_of(Value sequence) {
  return set_object(
      set_interval(integer_value(1), integer_value(function_sequence(sequence)->count)));
}

static Value fold_left(const NativeCall *call) {
  return from_left(call, call->arguments[0], function_sequence(call->arguments[1]));
}

static Value fold_right(const NativeCall *call) {
  return from_right(call, function_sequence(call->arguments[0]), call->arguments[1]);
}

static Value fold_left_domain(const NativeCall *call) {
  return from_left(call, call->arguments[0], indices_of(call->arguments[1]));
}

static Value fold_right_domain(const NativeCall *call) {
  return from_right(call, indices_of(call->arguments[0]), call->arguments[1]);
}

static Value quantify(const NativeCall *call) {
  int64_t count = 0;
  SetCursor cursor = set_cursor(call->arguments[0]);
  Scope scope = scope_open();
  for (Value member; (member = set_next(&cursor)); scope_tidy(&scope))
    count += native_test(call, member, VALUE_NONE);
  scope_close(&scope);
  return integer_value(count);
}

static Value extreme(Value set, bool is_greatest) {
  if (set_is_empty(set))
    VALUE_FAIL("the empty set has no %s", is_greatest ? "Max" : "Min");
  const Object *object = value_has_form(set, VALUE_INTERVAL) ? value_object(set) : set_object(set);
  integer_of(object->items[0]); // Model values come first, so this check is enough.
  return object->items[is_greatest ? object->count - 1 : 0];
}

static Value greatest(const NativeCall *call) {
  return extreme(call->arguments[0], true);
}

static Value least(const NativeCall *call) {
  return extreme(call->arguments[0], false);
}

static Value is_injective(const NativeCall *call) {
  const Object *function = function_object(call->arguments[0]);
  Value range = set_of_items(function->count, function->items);
  return value_of_truth(value_object(range)->count == function->count);
}

static Value inverse(const NativeCall *call) {
  const Object *function = function_object(call->arguments[0]);
  const Object *keys = set_object(function_domain(call->arguments[0]));
  return function_of_pairs(function->count, function->items, keys->items);
}

const Native folds_natives[] = {
    {"FiniteSetsExt", "FoldSet", 3, NATIVE_PURE, fold_set},
    {"FiniteSetsExt", "Quantify", 2, NATIVE_PURE, quantify},
    {"FiniteSetsExt", "GreatestInteger", 1, NATIVE_PURE, greatest},
    {"FiniteSetsExt", "LeastInteger", 1, NATIVE_PURE, least},
    {"Functions", "FoldFunction", 3, NATIVE_PURE, fold_function},
    {"Functions", "FoldFunctionOnSet", 4, NATIVE_PURE, fold_function_on_set},
    {"Functions", "IsInjective", 1, NATIVE_PURE, is_injective},
    {"Functions", "AntiFunction", 1, NATIVE_PURE, inverse},
    {"SequencesExt", "FoldSeq", 3, NATIVE_PURE, fold_function},
    {"SequencesExt", "FoldLeft", 3, NATIVE_PURE, fold_left},
    {"SequencesExt", "FoldRight", 3, NATIVE_PURE, fold_right},
    {"SequencesExt", "FoldLeftDomain", 3, NATIVE_PURE, fold_left_domain},
    {"SequencesExt", "FoldRightDomain", 3, NATIVE_PURE, fold_right_domain},
    {"Apalache", "ApaFoldSeqLeft", 3, NATIVE_PURE, fold_left},
    {0},
};
