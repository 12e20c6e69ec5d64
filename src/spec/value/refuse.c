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

const Source *refuse_unless_read(Result *result, const char *path, Span wanted_at) {
  GError *error = NULL;
  const Source *source = source_read(path, &result->arena, &error);
  if (source)
    return source;
  const char *why = arena_print(&result->arena, "%s", error->message);
  g_error_free(error);
  refuse(result, wanted_at.source ? wanted_at : (Span){.source = &(Source){.path = path}}, "%s",
         why);
}
