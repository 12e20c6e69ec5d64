#include "report/states.h"

#include "report/style.h"

#include <inttypes.h>

enum { SHOWN_FIRST_STEPS = 50, SHOWN_LAST_STEPS = 150, WIDEST_CHANGE = 70 };

bool states_is_shown(int step, int count) {
  return step < SHOWN_FIRST_STEPS || step >= count - SHOWN_LAST_STEPS;
}

static void put_named(FILE *stream, const NamedList *list) {
  VECTOR_EACH(named, list)
    if (named->difference) {
      put(stream, NULL, "        %s %s\n", named->name, named->difference);
    } else {
      put(stream, NULL, "        %s = %s", named->name, named->value);
      bool shows_before =
          named->before && strlen(named->before) + strlen(named->value) < WIDEST_CHANGE;
      put(stream, FAINT, shows_before ? "  (was %s)\n" : "%.0s\n",
          shows_before ? named->before : "");
    }
}

static void put_step(FILE *stream, const Act *act, int number, bool begins_loop) {
  g_autofree char *where = place_text(act->place);
  put(stream, YELLOW, "  %4d  ", number);
  put(stream, BOLD, "%s", act->action);
  if (act->actor)
    put(stream, NULL, "  by %s", act->actor);
  put(stream, FAINT, *where ? "  %s" : "%s", where);
  put(stream, YELLOW, "%s\n", begins_loop ? "  (the loop begins here)" : "");
  put_named(stream, &act->changes);
}

static void put_run(FILE *stream, const Finding *finding) {
  const Acts *trace = &finding->trace;
  put(stream, BOLD, "\n  The run:\n");
  int left_out = trace->count - SHOWN_FIRST_STEPS - SHOWN_LAST_STEPS;
  for (int i = 0; i < trace->count; i++) {
    if (i == SHOWN_FIRST_STEPS && left_out > 0) {
      put(stream, FAINT, "        ... %d more steps, which --json shows\n", left_out);
      i += left_out;
    }
    put_step(stream, &trace->items[i], i + 1, finding->loop_action && finding->loop_start == i + 1);
  }
  if (finding->failed_action)
    put(stream, YELLOW, "        Then %s fails.\n", finding->failed_action);
  else if (finding->loop_action)
    put(stream, YELLOW, "        Then %s leads back to state %d, and so on for ever.\n",
        finding->loop_action, finding->loop_start);
  else if (finding->is_stuck)
    put(stream, YELLOW, "        Then nothing more can happen.\n");
  else if (finding->loop_start)
    put(stream, YELLOW,
        "        Then nothing more happens, and no fairness (WF_, SF_ or PlusCal's `fair`) forbids "
        "that.\n");
  if (trace->count > 1 && finding->last_state.count) {
    put(stream, BOLD, "\n  The last state:\n");
    put_named(stream, &finding->last_state);
  }
}

void states_put_finding(FILE *stream, const Finding *finding) {
  bool is_failure = finding->kind == KIND_EVALUATION || finding->kind == KIND_ASSERTION;
  put_source_line(stream, finding->place, is_failure);
  if (finding->expression) {
    g_autofree char *where = place_text(finding->expression_place);
    put(stream, BOLD, "\n  %s", is_failure ? "In" : "What is false:");
    put(stream, NULL, " %s", finding->expression);
    put(stream, FAINT, "  %s\n", where);
    put_named(stream, &finding->values);
  }
  if (finding->trace.count)
    put_run(stream, finding);
  fputc('\n', stream);
}

void states_put_coverage(FILE *stream, const Result *result) {
  put(stream, BOLD, "  %14s %12s  %s\n", "transitions", "new states", "action");
  VECTOR_EACH(count, &result->coverage) {
    g_autofree char *where = place_text(count->place);
    put(stream, count->transitions ? NULL : YELLOW, "  %14" PRIu64 " %12" PRIu64 "  %s",
        count->transitions, count->states, count->action);
    put(stream, FAINT, "  %s\n", where);
  }
  fputc('\n', stream);
}

void states_put_witnesses(FILE *stream, const Result *result) {
  VECTOR_EACH(assertion, &result->assertions)
    if (assertion->run.trace.count) {
      g_autofree char *where = place_text(assertion->place);
      put(stream, BOLD, "%s: %s\n", where, assertion->meaning);
      states_put_finding(stream, &assertion->run);
    }
}

void states_put_assertions(FILE *stream, const Result *result) {
  static const char *const names[][2] = {
      {"undecided", YELLOW}, {"valid", GREEN}, {"not valid", RED}};
  VECTOR_EACH(assertion, &result->assertions) {
    put(stream, names[assertion->validity][1], "  %-9s  ", names[assertion->validity][0]);
    put(stream, BOLD, "%s\n", assertion->text);
    put(stream, NULL, "             %s", assertion->meaning);
    put(stream, FAINT, " (states: %" PRIu64 ")\n%s", assertion->statistics.states,
        assertion == VECTOR_LAST(&result->assertions) ? "\n" : "");
  }
}
