// refuse.h: leaves a front end at the first mistake in its input.
#pragma once

#include "report/result.h"

// Adds the error to the result, and returns from the innermost workspace_try.
_Noreturn void refuse(Result *result, Span span, const char *format, ...) PRINTS(3);

// `wanted_at` is where the file was named, if anywhere.
const Source *refuse_unless_read(Result *result, const char *path, Span wanted_at);
