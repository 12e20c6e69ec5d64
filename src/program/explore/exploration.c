#include "program/explore/exploration.h"

#include "base/lock.h"
#include "report/ignore.h"

#define FORMAT_INTO(text, format) \
  va_list arguments; \
  va_start(arguments, format); \
  g_autofree char *text = g_strdup_vprintf(format, arguments); \
  va_end(arguments)

void exploration_init(Exploration *exploration, const ExploreOptions *options, Result *result) {
  *exploration =
      (Exploration){.options = options,
                    .start_time = g_get_monotonic_time(),
                    .input.bytes = g_string_new(""),
                    .result = result,
                    .reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                    .processes = g_hash_table_new(NULL, NULL)};
  g_mutex_init(&exploration->lock);
  g_mutex_init(&exploration->input.lock);
  sched_getaffinity(0, sizeof exploration->processors, &exploration->processors);
  exploration->free_processors = exploration->processors;
}

void exploration_free(Exploration *exploration) {
  outputs_clear(&exploration->outputs);
  witness_free(&exploration->witness);
  VECTOR_FREE(&exploration->lessons);
  g_string_free(exploration->input.bytes, true);
  g_hash_table_unref(exploration->reported);
  g_hash_table_unref(exploration->processes);
  g_mutex_clear(&exploration->lock);
  g_mutex_clear(&exploration->input.lock);
}

double exploration_seconds(const Exploration *exploration) {
  return (double)(g_get_monotonic_time() - exploration->start_time) / G_USEC_PER_SEC;
}

void exploration_stop(Exploration *exploration) {
  atomic_store_explicit(&exploration->is_stopped, true, memory_order_relaxed);
}

void exploration_cut_short(Exploration *exploration, const char *format, ...) {
  FORMAT_INTO(reason, format);
  LOCKED(&exploration->lock);
  result_cut_short(exploration->result, "%s", reason);
  exploration->must_end = true;
  exploration_stop(exploration);
}

void exploration_fail(Exploration *exploration, const char *format, ...) {
  FORMAT_INTO(message, format);
  LOCKED(&exploration->lock);
  if (!exploration->result->errors.count)
    result_error(exploration->result, (Place){0}, "%s", message);
  exploration->must_end = true;
  exploration_stop(exploration);
}

void exploration_end_at(Exploration *exploration, bool is_limit, const char *message, Place place) {
  Result *result = exploration->result;
  if (is_limit && place.file && place.line)
    result_cut_short(result, "%s; it is at %s:%d", message, place.file, place.line);
  else if (is_limit)
    result_cut_short(result, "%s", message);
  else if (!result->errors.count)
    result_error(result, place, "%s", message);
  exploration->must_end = true;
  exploration_stop(exploration);
}

void exploration_learn(Exploration *exploration, const char *lesson) {
  LOCKED(&exploration->lock);
  VECTOR_PUSH(&exploration->lessons, arena_print(&exploration->result->arena, "%s", lesson));
  exploration_stop(exploration);
}

void exploration_assume(Exploration *exploration, const char *assumption) {
  LOCKED(&exploration->lock);
  result_assume(exploration->result, "%s", assumption);
}

bool exploration_may_pass_findings(const Exploration *exploration) {
  return exploration->options->keep_going || exploration->options->ignore.count;
}

static char *identity_of(Kind kind, const Places *places) {
  GString *identity = g_string_new(kind_name(kind));
  VECTOR_EACH(place, places)
    g_string_append_printf(identity, " %s:%d:%d", place->file ? place->file : "", place->line,
                           place->column);
  return g_string_free(identity, false);
}

static void keep_witness(Exploration *exploration, const Witness *witness) {
  witness_free(&exploration->witness);
  exploration->witness = (Witness){0};
  VECTOR_EACH(choice, &witness->choices)
    VECTOR_PUSH(&exploration->witness.choices, *choice);
  words_add_all(&exploration->witness.lessons, &witness->lessons);
}

void exploration_report(Exploration *exploration, Finding finding, const Places *places,
                        const Witness *witness) {
  Result *result = exploration->result;
  bool ends_search = finding.kind != KIND_LEAK && !exploration->options->keep_going;
  bool comes_too_late =
      ends_search && result->findings.count && result->findings.items[0].kind != KIND_LEAK;
  bool is_new = g_hash_table_add(exploration->reported, identity_of(finding.kind, places));
  bool is_ignored = is_new && ignore_covers(&exploration->options->ignore, finding.kind, places);
  result->statistics.ignored += is_ignored;
  if (!is_new || is_ignored || comes_too_late) {
    result_free_finding(&finding);
    return;
  }
  result_add_finding(result, finding);
  if (result->findings.items[0].message == finding.message)
    keep_witness(exploration, witness);
  if (ends_search) {
    exploration->must_end = true;
    exploration_stop(exploration);
  }
}
