#include "report/terminal.h"

#include "report/states.h"
#include "report/style.h"

#include <inttypes.h>

enum { SHOWN_ACTS = 24, SHOWN_LINES = 20 };

static void put_headline(FILE *stream, Place place, const char *label, const char *message) {
  g_autofree char *where = place_text(place);
  put(stream, BOLD, "%s", *where ? where : "everyway");
  if (place.line && place.column)
    put(stream, BOLD, ":%d", place.column);
  put(stream, BOLD, ": ");
  put(stream, RED, "%s: ", label);
  put(stream, BOLD, "%s\n", message);
}

// Shows the last acts of a long list, and as many of the choices before them.
static void put_acts(FILE *stream, const char *title, const Acts *acts, int left_out) {
  if (!acts->count)
    return;
  int actor_width = 0, place_width = 0, early_choices = 0;
  VECTOR_EACH(act, acts) {
    g_autofree char *where = place_text(act->place);
    actor_width = MAX(actor_width, (int)strlen(act->actor));
    place_width = MAX(place_width, (int)strlen(where));
  }
  put(stream, BOLD, "\n  %s\n", title);
  VECTOR_EACH(act, acts) {
    bool is_early = VECTOR_LAST(acts) - act >= SHOWN_ACTS;
    if (is_early && !(act->is_choice && early_choices++ < SHOWN_ACTS)) {
      left_out++;
      continue;
    }
    if (left_out)
      put(stream, FAINT, "    ... %d more\n", left_out);
    left_out = 0;
    g_autofree char *where = place_text(act->place);
    put(stream, YELLOW, "  %c ", act->is_choice ? '*' : ' ');
    put(stream, NULL, "%-*s  ", actor_width, act->actor);
    put(stream, FAINT, "%-*s  ", place_width, where);
    put(stream, NULL, "%s\n", act->action);
  }
}

static void put_last_lines(FILE *stream, const Printout *printout, int most) {
  g_autofree char *text = g_utf8_make_valid(printout->bytes, (gssize)printout->size);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
  int count = (int)g_strv_length(lines), first = MAX(0, count - most);
  if (first)
    put(stream, FAINT, "    ... %d more lines\n", first);
  for (int i = first; i < count; i++) {
    put(stream, FAINT, "    %s%s| ", printout->actor ? printout->actor : "",
        printout->actor ? " " : "");
    put(stream, NULL, "%s\n", lines[i]);
  }
}

static void put_printouts(FILE *stream, const char *title, const Printouts *printouts) {
  if (printouts->count)
    put(stream, BOLD, "\n  %s\n", title);
  VECTOR_EACH(printout, printouts)
    put_last_lines(stream, printout, SHOWN_LINES);
}

static bool has_choices(const Acts *acts) {
  VECTOR_EACH(act, acts)
    if (act->is_choice)
      return true;
  return false;
}

static void put_finding(FILE *stream, const Finding *finding) {
  put_headline(stream, finding->place, kind_name(finding->kind), finding->message);
  put_source_line(stream, finding->place, false);
  for (int i = 1; i < finding->stack.count; i++) {
    Place caller = finding->stack.items[i];
    g_autofree char *where = place_text(caller);
    put(stream, FAINT, "        called from %s at %s\n", caller.function ? caller.function : "?",
        where);
  }
  bool waits = finding->kind == KIND_DEADLOCK || finding->kind == KIND_LIVELOCK;
  put_acts(stream, waits ? "Who waits for whom:" : "Also involved:", &finding->involved, 0);
  put_acts(stream, "It happens when:", &finding->needs, 0);
  // The place says all about a leak, unless only some runs have it.
  if (finding->kind != KIND_LEAK || has_choices(&finding->trace)) {
    put_acts(stream, has_choices(&finding->trace) ? "The run (* marks a choice):" : "The run:",
             &finding->trace, finding->steps_left_out);
    put_printouts(stream, "Its output:", &finding->output);
    put_printouts(stream, "Its error output:", &finding->error_output);
  }
  fputc('\n', stream);
}

static void put_outputs(FILE *stream, const Result *result) {
  if (result->outputs_were_shown || result->outputs.count != 1 || !result->outputs.items[0].size)
    return;
  put(stream, BOLD, "  The output of every complete execution tried:\n");
  put_last_lines(stream, &result->outputs.items[0], INT_MAX);
  fputc('\n', stream);
}

static void put_count(FILE *stream, const char *before, uint64_t count, const char *noun) {
  put(stream, NULL, "%s%" PRIu64 " %s%s", before, count, noun, count == 1 ? "" : "s");
}

void terminal_write_notes(const Result *result, FILE *stream) {
  VECTOR_EACH(note, &result->notes)
    put(stream, NULL, "  note: %s\n", *note);
}

static void put_summary(FILE *stream, const Result *result, Verdict verdict) {
  const Statistics *statistics = &result->statistics;
  put(stream,
      verdict == VERDICT_HOLDS      ? GREEN
      : verdict == VERDICT_VIOLATED ? RED
                                    : YELLOW,
      "%s", result_verdict_name(verdict));
  put_count(stream, ": ", result->findings.count, "finding");
  if (statistics->ignored)
    put(stream, NULL, " (and %" PRIu64 " ignored)", statistics->ignored);
  if (statistics->has_states && !statistics->executions) {
    put_count(stream, " in ", statistics->states, "state");
    put_count(stream, ", ", statistics->transitions, "transition");
    put(stream, NULL, ", depth %" PRIu64, statistics->depth);
  } else {
    put_count(stream, " in ", statistics->executions, "execution");
  }
  if (statistics->estimated_executions > 0)
    put(stream, NULL, " of about %.2g", statistics->estimated_executions);
  if (statistics->outputs > 1)
    put_count(stream, ", ", statistics->outputs, "distinct output");
  put(stream, NULL, ", %.2f s\n", statistics->seconds);
  if (result->reason)
    put(stream, NULL, "  reason: %s\n", result->reason);
  if (verdict != VERDICT_VIOLATED)
    VECTOR_EACH(assumption, &result->assumptions)
      put(stream, FAINT, "  assumed: %s\n", *assumption);
  terminal_write_notes(result, stream);
}

void terminal_write_result(const Result *result, FILE *stream, FILE *error_stream) {
  if (result->compiler_output)
    put(error_stream, NULL, "%s", result->compiler_output);
  states_put_witnesses(stream, result);
  VECTOR_EACH(finding, &result->findings)
    if (result->statistics.has_states) {
      put_headline(stream, finding->place, kind_name(finding->kind), finding->message);
      states_put_finding(stream, finding);
    } else {
      put_finding(stream, finding);
    }
  fflush(stream);
  // A failed build needs no more words than the compiler's own.
  if (!result->compiler_output)
    VECTOR_EACH(error, &result->errors) {
      put_headline(error_stream, error->place, "error", error->message);
      put_source_line(error_stream, error->place, true);
    }
  Verdict verdict = result_verdict(result);
  if (verdict == VERDICT_ERROR)
    return;
  if (!result->findings.count || result->findings.items[0].kind == KIND_LEAK)
    put_outputs(stream, result);
  states_put_assertions(stream, result);
  if (result->shows_coverage)
    states_put_coverage(stream, result);
  put_summary(stream, result, verdict);
}
