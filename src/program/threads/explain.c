#include "program/threads/explain.h"

#include "base/lock.h"
#include "program/build/symbols.h"

#include <inttypes.h>
#include <unistd.h>

typedef struct {
  Arena *arena;
  Symbols *symbols;
  pid_t process;
  Finding finding;
  Places places; // All that tell this finding from others.
} Teller;

static Place place_of_code(Teller *teller, const uintptr_t *frames, int count) {
  Places places = {0};
  symbols_add_places(teller->symbols, teller->process, frames, count, &places);
  Place place = places.count ? places.items[0] : (Place){0};
  VECTOR_FREE(&places);
  return place;
}

static const char *text_of_place(Teller *teller, const uintptr_t *frames, int count) {
  Place place = place_of_code(teller, frames, count);
  return place.line ? arena_print(teller->arena, "%s:%d", place.file, place.line)
                    : "an unknown line";
}

static const char *name_of(Teller *teller, int thread) {
  return thread ? arena_print(teller->arena, "thread %d", thread) : "main";
}

static const char *text_of_subject(Teller *teller, Subject subject) {
  uint64_t offset = subject.offset;
  const char *name =
      subject.kind == SUBJECT_STATIC
          ? symbols_variable(teller->symbols, teller->process, subject.address, &offset)
          : NULL;
  if (name)
    return arena_print(teller->arena, offset ? "`%s`+%" PRIu64 : "`%s`", name, offset);
  if (subject.kind == SUBJECT_STACK)
    return arena_print(teller->arena, "a local variable of %s", name_of(teller, subject.thread));
  if (subject.kind != SUBJECT_HEAP)
    return "memory";
  const char *byte = offset ? arena_print(teller->arena, "byte %" PRIu64 " of ", offset) : "";
  Place place = place_of_code(teller, &subject.address, 1);
  return place.line
             ? arena_print(teller->arena, "%sthe block from %s:%d", byte, place.file, place.line)
             : arena_print(teller->arena, "%sa block of the heap", byte);
}

static const char *words_of(Teller *teller, const Event *event, Subject subject,
                            const uintptr_t *other) {
  g_autoptr(GString) words = g_string_new(event->data->bytes);
  int depth = 0;
  while (other && depth < WIRE_SITE_DEPTH && other[depth])
    depth++;
  if (strstr(words->str, THE_OTHER_PLACE))
    g_string_replace(words, THE_OTHER_PLACE, text_of_place(teller, other, depth), 1);
  if (strstr(words->str, THE_SUBJECT))
    g_string_replace(words, THE_SUBJECT, text_of_subject(teller, subject), 1);
  return arena_print(teller->arena, "%s", words->str);
}

static void add_stack(Teller *teller, const Event *event, Act act, bool is_culprit) {
  int first = teller->places.count;
  symbols_add_places(teller->symbols, teller->process, event->frames, event->frame_count,
                     &teller->places);
  for (int i = first; i < teller->places.count; i++) {
    Place place = teller->places.items[i];
    if (is_culprit)
      VECTOR_PUSH(&teller->finding.stack, place);
    else
      VECTOR_PUSH(&teller->finding.involved,
                  (Act){act.actor,
                        i == first ? act.action
                                   : arena_print(teller->arena, "called from %s",
                                                 place.function ? place.function : "here"),
                        .place = place});
  }
}

static void add_line(Teller *teller, const Event *event) {
  const Line *line = event->body;
  Finding *finding = &teller->finding;
  Act act = {name_of(teller, line->thread),
             words_of(teller, event, line->subject, line->other_frames),
             place_of_code(teller, event->frames, event->frame_count),
             .is_choice = line->role == LINE_CHOICE};
  if (line->role == LINE_LEFT_OUT) {
    finding->steps_left_out = (int)strtol(act.action, NULL, 10);
  } else if (line->role == LINE_STEP || line->role == LINE_CHOICE) {
    VECTOR_PUSH(&finding->trace, act);
  } else if (line->role == LINE_INVOLVED) {
    VECTOR_PUSH(&finding->involved, act);
    VECTOR_PUSH(&teller->places, act.place);
  } else {
    add_stack(teller, event, act, line->role == LINE_CULPRIT);
    finding->place = line->role == LINE_CULPRIT ? act.place : finding->place;
  }
}

static void add_output(Teller *teller, const Event *event) {
  Printouts *stream = *(const int *)event->body == STDOUT_FILENO ? &teller->finding.output
                                                                 : &teller->finding.error_output;
  VECTOR_PUSH(stream,
              (Printout){NULL, arena_copy(teller->arena, event->data->bytes, event->data->size),
                         event->data->size});
}

static void report_other(Exploration *exploration, Severity severity, const Finding *finding) {
  Result *result = exploration->result;
  if (severity == TROUBLE_ASSUMPTION)
    result_assume(result, "%s", finding->message);
  else if (severity == TROUBLE_CAVEAT)
    exploration->caveat = finding->message;
  else
    exploration_end_at(exploration, severity == TROUBLE_LIMIT, finding->message, finding->place);
}

bool explain_problem(const Conversation *conversation, const Event *event) {
  Exploration *exploration = conversation->exploration;
  Arena *arena = &exploration->result->arena;
  const Problem *problem = event->body;
  LOCKED(&exploration->lock);
  Teller teller = {arena, symbols_new(arena), conversation->process.id,
                   .finding.kind = problem->kind};
  for (const Event *part = conversation->segment.events; part < event; part++)
    if (part->kind == RECORD_LINE)
      add_line(&teller, part);
    else if (part->kind == RECORD_OUTPUT)
      add_output(&teller, part);
  teller.finding.message = words_of(&teller, event, problem->subject, NULL);
  if (problem->severity == TROUBLE_FINDING) {
    exploration_report(exploration, teller.finding, &teller.places, conversation->script);
  } else {
    report_other(exploration, problem->severity, &teller.finding);
    result_free_finding(&teller.finding);
  }
  bool is_first = exploration->result->findings.count &&
                  exploration->result->findings.items[0].message == teller.finding.message;
  VECTOR_FREE(&teller.places);
  symbols_free(teller.symbols);
  return is_first && problem->needs_weak_memory;
}
