#include "report/result.h"

#define FORMAT_INTO(text, result, format) \
  va_list arguments; \
  va_start(arguments, format); \
  const char *text = arena_print_list(&(result)->arena, format, arguments); \
  va_end(arguments)

Place place_of(Span span) {
  if (!span.source)
    return (Place){0};
  int line = span.source->origins && span.line ? span.source->origins[span.line - 1] : span.line;
  return (Place){span.source->path, NULL, abs(line), line < 0 ? 0 : span.column};
}

Verdict result_verdict(const Result *result) {
  if (result->errors.count)
    return VERDICT_ERROR;
  if (result->findings.count)
    return VERDICT_VIOLATED;
  return result->reason ? VERDICT_INCOMPLETE : VERDICT_HOLDS;
}

const char *result_verdict_name(Verdict verdict) {
  static const char *const names[] = {"holds", "violated", "error", "incomplete"};
  return names[verdict];
}

bool result_error(Result *result, Place place, const char *format, ...) {
  FORMAT_INTO(message, result, format);
  VECTOR_EACH(error, &result->errors)
    if (!strcmp(error->message, message) && error->place.line == place.line)
      return false;
  VECTOR_PUSH(&result->errors, (InputError){message, place});
  return false;
}

void result_cut_short(Result *result, const char *format, ...) {
  FORMAT_INTO(reason, result, format);
  if (!result->reason)
    result->reason = reason;
}

static void add_once(Words *list, const char *text) {
  if (!words_contain(list, text))
    VECTOR_PUSH(list, text);
}

void result_assume(Result *result, const char *format, ...) {
  FORMAT_INTO(assumption, result, format);
  add_once(&result->assumptions, assumption);
}

void result_note(Result *result, const char *format, ...) {
  FORMAT_INTO(note, result, format);
  add_once(&result->notes, note);
}

void result_add_finding(Result *result, Finding finding) {
  VECTOR_PUSH(&result->findings, finding);
  Finding *first = result->findings.items, *place = VECTOR_LAST(&result->findings);
  for (; finding.kind != KIND_LEAK && place > first && place[-1].kind == KIND_LEAK; place--)
    *place = place[-1];
  *place = finding;
}

void result_free_finding(Finding *finding) {
  VECTOR_FREE(&finding->stack);
  VECTOR_FREE(&finding->involved);
  VECTOR_FREE(&finding->needs);
  VECTOR_EACH(act, &finding->trace)
    json_decref(act->state);
  VECTOR_FREE(&finding->trace);
  VECTOR_FREE(&finding->output);
  VECTOR_FREE(&finding->error_output);
}

void result_free(Result *result) {
  VECTOR_EACH(finding, &result->findings)
    result_free_finding(finding);
  VECTOR_FREE(&result->findings);
  VECTOR_EACH(assertion, &result->assertions)
    result_free_finding(&assertion->run);
  VECTOR_FREE(&result->assertions);
  VECTOR_FREE(&result->errors);
  VECTOR_FREE(&result->assumptions);
  VECTOR_FREE(&result->notes);
  VECTOR_FREE(&result->outputs);
  arena_free(&result->arena);
}
