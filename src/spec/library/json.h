// json.h: the module Json.
#pragma once

#include "spec/value/value.h"

// A line of JSON for each item of the sequence. It lasts as long as a temporary.
const char *json_lines_of(Value sequence);
