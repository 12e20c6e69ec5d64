#include "report/json.h"

#include <glib.h>
#include <jansson.h>

static json_t *from_bytes(const char *bytes, size_t size) {
  g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)size);
  return json_string(valid);
}

static json_t *from_text(const char *text) {
  return text ? from_bytes(text, strlen(text)) : NULL;
}

static json_t *with_place(json_t *object, Place place) {
  json_object_set_new(object, "file", place.file ? from_text(place.file) : json_null());
  json_object_set_new(object, "line", json_integer(place.line));
  json_object_set_new(object, "column", json_integer(place.column));
  if (place.function)
    json_object_set_new(object, "function", from_text(place.function));
  return object;
}

static json_t *from_words(const Words *words) {
  json_t *array = json_array();
  VECTOR_EACH(word, words)
    json_array_append_new(array, from_text(*word));
  return array;
}

static json_t *from_places(const Places *places) {
  json_t *array = json_array();
  VECTOR_EACH(place, places)
    json_array_append_new(array, with_place(json_object(), *place));
  return array;
}

static json_t *from_named(const NamedList *list) {
  json_t *array = json_array();
  VECTOR_EACH(named, list)
    json_array_append_new(array,
                          json_pack("{so so* so}", "name", from_text(named->name), "before",
                                    from_text(named->before), "value", from_text(named->value)));
  return array;
}

static json_t *from_acts(const Acts *acts) {
  json_t *array = json_array();
  VECTOR_EACH(act, acts) {
    json_t *object =
        json_pack("{so* so so* sO* so*}", "actor", from_text(act->actor), "action",
                  from_text(act->action), "choice", act->is_choice ? json_true() : NULL, "state",
                  act->state, "changes", act->state ? from_named(&act->changes) : NULL);
    json_array_append_new(array, with_place(object, act->place));
  }
  return array;
}

static json_t *joined(const Printouts *printouts) {
  g_autoptr(GString) text = g_string_new("");
  VECTOR_EACH(printout, printouts)
    g_string_append_len(text, printout->bytes, (gssize)printout->size);
  return from_bytes(text->str, text->len);
}

static json_t *from_finding(const Finding *finding) {
  json_t *object = json_pack("{ss so}", "kind", kind_name(finding->kind), "message",
                             from_text(finding->message));
  with_place(object, finding->place);
  json_object_set_new(object, "stack", from_places(&finding->stack));
  json_object_set_new(object, "involved", from_acts(&finding->involved));
  json_object_set_new(object, "needs", from_acts(&finding->needs));
  json_object_set_new(object, "trace", from_acts(&finding->trace));
  json_object_set_new(object, "steps_left_out", json_integer(finding->steps_left_out));
  json_object_set_new(object, "output", joined(&finding->output));
  json_object_set_new(object, "error_output", joined(&finding->error_output));
  if (finding->expression)
    json_object_set_new(object, "expression",
                        with_place(json_pack("{so so}", "text", from_text(finding->expression),
                                             "values", from_named(&finding->values)),
                                   finding->expression_place));
  if (finding->failed_action)
    json_object_set_new(object, "action", from_text(finding->failed_action));
  if (finding->loop_start)
    json_object_set_new(object, "loop",
                        json_pack("{si so?}", "step", finding->loop_start, "action",
                                  from_text(finding->loop_action)));
  return object;
}

static json_t *from_statistics(const Statistics *statistics) {
  if (statistics->has_states)
    return json_pack("{sI sI sI sI sI sI sI sf}", "states", (json_int_t)statistics->states,
                     "transitions", (json_int_t)statistics->transitions, "depth",
                     (json_int_t)statistics->depth, "queued", (json_int_t)statistics->queued,
                     "executions", (json_int_t)statistics->executions, "ignored",
                     (json_int_t)statistics->ignored, "compiled", (json_int_t)statistics->compiled,
                     "seconds", statistics->seconds);
  double estimate = statistics->estimated_executions;
  return json_pack("{sI sI sI sI so* sf}", "executions", (json_int_t)statistics->executions,
                   "blocked", (json_int_t)statistics->blocked, "outputs",
                   (json_int_t)statistics->outputs, "ignored", (json_int_t)statistics->ignored,
                   "estimated_executions", estimate > 0 ? json_real(estimate) : NULL, "seconds",
                   statistics->seconds);
}

static json_t *from_coverage(const Result *result) {
  json_t *array = json_array();
  VECTOR_EACH(count, &result->coverage)
    json_array_append_new(
        array,
        with_place(json_pack("{so sI sI}", "action", from_text(count->action), "transitions",
                             (json_int_t)count->transitions, "states", (json_int_t)count->states),
                   count->place));
  return array;
}

static json_t *from_assertions(const Result *result) {
  json_t *array = json_array();
  VECTOR_EACH(assertion, &result->assertions) {
    const Finding *run =
        assertion->finding ? &result->findings.items[assertion->finding - 1] : &assertion->run;
    json_t *valid =
        assertion->validity ? json_boolean(assertion->validity == ASSERTION_VALID) : json_null();
    json_array_append_new(
        array, with_place(json_pack("{so so so so so}", "text", from_text(assertion->text), "valid",
                                    valid, "meaning", from_text(assertion->meaning), "stats",
                                    from_statistics(&assertion->statistics), "trace",
                                    from_acts(&run->trace)),
                          assertion->place));
  }
  return array;
}

void json_write_result(const Result *result, FILE *stream) {
  json_t *findings = json_array(), *errors = json_array(), *outputs = json_array();
  VECTOR_EACH(finding, &result->findings)
    json_array_append_new(findings, from_finding(finding));
  VECTOR_EACH(error, &result->errors)
    json_array_append_new(
        errors, with_place(json_pack("{so}", "message", from_text(error->message)), error->place));
  VECTOR_EACH(output, &result->outputs)
    json_array_append_new(outputs, from_bytes(output->bytes, output->size));

  json_t *object = json_pack("{ss so* so so so* so so so so}", "verdict",
                             result_verdict_name(result_verdict(result)), "reason",
                             from_text(result->reason), "findings", findings, "errors", errors,
                             "compiler_output", from_text(result->compiler_output), "assumptions",
                             from_words(&result->assumptions), "notes", from_words(&result->notes),
                             "stats", from_statistics(&result->statistics), "outputs", outputs);
  if (result->assertions.count)
    json_object_set_new(object, "assertions", from_assertions(result));
  else if (result->statistics.has_states)
    json_object_set_new(object, "coverage", from_coverage(result));
  json_dumpf(object, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
  fputc('\n', stream);
  json_decref(object);
}
