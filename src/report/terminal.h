// terminal.h: a Result for people, laid out like a compiler's messages.
#pragma once

#include "report/result.h"

#include <stdio.h>

// Errors in the input go to `error_stream`. Control characters in users' text are escaped.
void terminal_write_result(const Result *result, FILE *stream, FILE *error_stream);
void terminal_write_notes(const Result *result, FILE *stream);
