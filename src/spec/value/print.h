// print.h: values as people and other programs read them.
#pragma once

#include "spec/value/value.h"

#include <glib.h>
#include <jansson.h>

// These use the notation of TLA+, and describe what cannot be listed.
// The whole text, or the start of a long one. Both last as long as a temporary.
const char *print_whole(Value value);
const char *print_brief(Value value);
const char *print_within(Value value, size_t most_bytes);

// Whether the key can follow a dot, as a record's field does.
bool print_is_field(Value key);

// For an interned value. Sets and sequences become arrays, and other functions objects.
json_t *print_json(Value value);
