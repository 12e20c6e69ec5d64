// habits.h: advice for what people write in TLA+ because another language has it.
#pragma once

#include "base/source.h"

// Looks at the span's line. Returns "" or the end of a sentence, which begins with a semicolon.
const char *habits_advice(Span span);
