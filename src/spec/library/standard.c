// standard.c: the general operators of Sequences, FiniteSets, TLC and TLCExt.
#include "base/hash.h"
#include "spec/library/build.h"
#include "spec/library/host.h"
#include "spec/library/tables.h"
#include "spec/value/print.h"
#include "spec/value/sequence.h"

static Value subsequence(const NativeCall *call) {
  Value whole = call->arguments[0];
  int64_t length = integer_of(sequence_length(whole));
  int64_t first = integer_of(call->arguments[1]), last = integer_of(call->arguments[2]);
  if (first > last) {
    first = 1;
    last = 0;
  } else if (first < 1 || last > length) {
    VALUE_FAIL("SubSeq cannot take items %s to %s of %s", print_brief(call->arguments[1]),
               print_brief(call->arguments[2]), print_brief(whole));
  }
  if (value_kind(whole) == VALUE_STRING)
    return value_of_string(build_adopt(g_utf8_substring(value_string(whole), first - 1, last)));
  return value_of_items(VALUE_TUPLE, last - first + 1, function_sequence(whole)->items + first - 1);
}

static Value select_sequence(const NativeCall *call) {
  const Object *sequence = function_sequence(call->arguments[0]);
  ValueList selected = {0};
  value_list_reserve(&selected, sequence->count);
  for (uint32_t i = 0; i < sequence->count; i++)
    if (native_test(call, sequence->items[i], VALUE_NONE))
      value_list_add(&selected, sequence->items[i]);
  return value_list_finish(&selected, VALUE_TUPLE);
}

static Value is_finite_set(const NativeCall *call) {
  if (!value_is_set(call->arguments[0]))
    value_fail_kind(call->arguments[0], "a set");
  return value_of_truth(set_is_finite(call->arguments[0]));
}

// Listing a described value may fail, and the user should hear of that.
static const char *text_of(Value value) {
  enum { MOST_LISTED = 1 << 16 };
  return print_whole(value_is_within(value, MOST_LISTED) && value_kind(value) != VALUE_INTERVAL
                         ? value_intern(value)
                         : value);
}

static Value print_both(const NativeCall *call) {
  const char *first = text_of(call->arguments[0]), *second = text_of(call->arguments[1]);
  guest.host->print(guest.host->print_context, build_adopt(g_strjoin("  ", first, second, NULL)));
  return call->arguments[1];
}

static Value print_one(const NativeCall *call) {
  guest.host->print(guest.host->print_context, text_of(call->arguments[0]));
  return VALUE_TRUE;
}

static Value check_assertion(const NativeCall *call) {
  if (call->arguments[0] != VALUE_TRUE)
    workspace_fail(FAILURE_ASSERTION, "an assertion failed: %s", print_whole(call->arguments[1]));
  return VALUE_TRUE;
}

static Value to_string(const NativeCall *call) {
  return value_of_string(print_whole(call->arguments[0]));
}

static Value seconds_since_epoch(G_GNUC_UNUSED const NativeCall *call) {
  return integer_value(g_get_real_time() / G_USEC_PER_SEC);
}

static Value single_pair(const NativeCall *call) {
  Value function = function_new(value_of_items(VALUE_SET, 1, call->arguments));
  value_items(function)[0] = call->arguments[1];
  return function;
}

static Value merge(const NativeCall *call) {
  return function_merge(call->arguments[0], call->arguments[1]);
}

// Sorts by insertion, since with ties or a partial order another method would differ from TLC.
static Value sort_sequence(const NativeCall *call) {
  const Object *sequence = function_sequence(call->arguments[0]);
  Value sorted = value_new(VALUE_TUPLE, sequence->count, VALUE_NONE), *items = value_items(sorted);
  Scope scope = scope_open();
  for (uint32_t i = 0; i < sequence->count; i++, scope_tidy(&scope)) {
    workspace_poll();
    uint32_t place = i;
    for (; place && native_test(call, sequence->items[i], items[place - 1]); place--)
      items[place] = items[place - 1];
    items[place] = sequence->items[i];
  }
  scope_close(&scope);
  return sorted;
}

static Value model_value(const NativeCall *call) {
  return value_of_model(value_string(call->arguments[0]));
}

// Made from the text, since the number of an interned value differs from run to run.
static Value fingerprint(const NativeCall *call) {
  const char *text = print_whole(value_intern(call->arguments[0]));
  return integer_value((int32_t)hash_bytes(text, strlen(text), 0));
}

static void attempt(void *call) {
  native_call_back(call, VALUE_TRUE, VALUE_NONE);
}

static Value fails(const NativeCall *call) {
  NativeCall copy = *call;
  Value *slots = workspace.slots;
  if (workspace_try(attempt, &copy))
    return VALUE_FALSE;
  if (workspace.failure != FAILURE_EVALUATION && workspace.failure != FAILURE_ASSERTION)
    workspace_fail_again();
  workspace.slots = slots;
  return VALUE_TRUE;
}

static Value anything(G_GNUC_UNUSED const NativeCall *call) {
  return set_describe(VALUE_ANYTHING, 0, NULL);
}

static Value evaluate(const NativeCall *call) {
  Value value = call->arguments[0];
  if (!value_is_within(value, VALUE_MOST_ITEMS))
    return value;
  if (value_is_set(value))
    return set_listed(value);
  return value_is_function(value) ? function_listed(value) : value;
}

const Native standard_natives[] = {
    {"Sequences", "SubSeq", 3, NATIVE_PURE, subsequence},
    {"Sequences", "SelectSeq", 2, NATIVE_PURE, select_sequence},
    {"FiniteSets", "IsFiniteSet", 1, NATIVE_PURE, is_finite_set},
    {"TLC", "Print", 2, NATIVE_PRINTS, print_both},
    {"TLC", "PrintT", 1, NATIVE_PRINTS, print_one},
    {"TLC", "Assert", 2, NATIVE_PURE, check_assertion},
    {"TLC", "ToString", 1, NATIVE_PURE, to_string},
    {"TLC", "JavaTime", 0, NATIVE_VARIES, seconds_since_epoch},
    {"TLC", ":>", 2, NATIVE_PURE, single_pair},
    {"TLC", "@@", 2, NATIVE_PURE, merge},
    {"TLC", "SortSeq", 2, NATIVE_PURE, sort_sequence},
    {"TLC", "Any", 0, NATIVE_PURE, anything},
    {"TLC", "TLCEval", 1, NATIVE_PURE, evaluate},
    {"TLCExt", "TLCModelValue", 1, NATIVE_PURE, model_value},
    {"TLCExt", "TLCFP", 1, NATIVE_PURE, fingerprint},
    {"TLCExt", "Fails", 1, NATIVE_PURE, fails},
    {0},
};
