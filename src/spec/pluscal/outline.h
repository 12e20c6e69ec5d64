// outline.h: parses an algorithm: its declarations, macros, procedures and processes.
#pragma once

#include "spec/pluscal/algorithm.h"

// The text runs from `--algorithm` or `--fair` to the end of the comment. The tree goes into the
// arena. Returns NULL after an error.
Algorithm *outline_parse(Span text, Arena *arena, Result *result);
