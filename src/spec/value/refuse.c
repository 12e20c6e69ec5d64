#include "spec/value/refuse.h"

#include "spec/value/workspace.h"

void refuse(Result *result, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_print_list(&result->arena, format, arguments);
  va_end(arguments);
  result_error(result, place_of(span), "%s", message);
  workspace_fail(FAILURE_UNSUPPORTED, "%s", message);
}
