// build.h: shorthands for making and taking apart the values that native operators deal in.
#pragma once

#include "spec/value/function.h"

#include <glib.h>

typedef struct {
  const char *name;
  Value value;
} BuildField;

Value build_record(size_t count, const BuildField *fields);
#define BUILD_RECORD(...) \
  build_record(sizeof((BuildField[]){__VA_ARGS__}) / sizeof(BuildField), \
               (BuildField[]){__VA_ARGS__})

static inline Value build_pair(Value first, Value second) {
  return value_of_items(VALUE_TUPLE, 2, (const Value[]){first, second});
}

static inline Value build_field_of(Value record, const char *name) {
  return function_apply(record, value_of_string(name));
}

// A function that grows pair by pair. A zeroed one is empty. Of equal keys the first counts.
typedef struct {
  ValueList keys, values;
} BuildPairs;

void build_add_pair(BuildPairs *pairs, Value key, Value value);
Value build_function(const BuildPairs *pairs);

// Text that grows in the workspace, so that a failure cannot leak it. A zeroed one is empty.
typedef struct {
  char *bytes;
  size_t length, capacity;
} BuildText;

void build_add_bytes(BuildText *text, const char *bytes, size_t length);
void build_add_text(BuildText *text, const char *more);

static inline const char *build_text(const BuildText *text) {
  return text->bytes ? text->bytes : "";
}

// Frees text that came from GLib, and returns a copy that lasts as long as a temporary.
char *build_adopt(char *owned);

// The string of the first so many bytes.
Value build_string(const char *bytes, size_t length);

// An integer that is not negative.
int64_t build_natural_of(Value value);
