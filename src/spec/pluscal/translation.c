#include "spec/pluscal/translation.h"

#include "spec/pluscal/conjuncts.h"
#include "spec/pluscal/labels.h"
#include "spec/pluscal/naming.h"
#include "spec/pluscal/outline.h"
#include "spec/pluscal/preamble.h"
#include "spec/pluscal/promises.h"
#include "spec/pluscal/strides.h"

static const char *parameter_of(const Algorithm *algorithm, const Routine *routine) {
  return algorithm->has_processes && (routine->is_set || !routine->identity) ? "(self)" : "";
}

// Without `pc` a routine has one stride, which takes the routine's name.
static bool write_actions(Page *page, const Algorithm *algorithm, const Routine *routine,
                          Arena *arena, Result *result) {
  const char *parameter = parameter_of(algorithm, routine);
  const Phrase *self = *parameter ? phrase_of_text(arena, "self", 0) : routine->identity;
  const char *whole = routine->kind == ROUTINE_MAIN ? "Next" : routine->name;
  for (const Stride *stride = routine->strides; stride; stride = stride->next) {
    page_set_origin(page, stride->label->span.line);
    page_print(page, "%s%s ==", algorithm->omits_pc ? whole : stride->label->name, parameter);
    page_break(page, 2);
    if (!conjuncts_write(page, algorithm, stride, self, result))
      return false;
    page_end_paragraph(page);
  }
  return true;
}

static void write_strides(Page *page, const Routine *routine, const char *parameter) {
  int column = page->column;
  for (const Stride *stride = routine->strides; stride; stride = stride->next) {
    if (stride != routine->strides) {
      page_space(page, strlen("\\/ ") + strlen(stride->label->name) + strlen(parameter), column);
      page_put(page, "\\/ ");
    }
    page_print(page, "%s%s", stride->label->name, parameter);
  }
}

static void write_routine(Page *page, const Algorithm *algorithm, const Routine *routine) {
  if (algorithm->omits_pc || routine->kind == ROUTINE_MAIN)
    return;
  page_set_origin(page, routine->span.line);
  page_print(page, "%s%s == ", routine->name, parameter_of(algorithm, routine));
  write_strides(page, routine, parameter_of(algorithm, routine));
  page_end_paragraph(page);
}

static const char *all_done(const Algorithm *algorithm) {
  return algorithm->has_processes ? "\\A self \\in ProcSet: pc[self] = \"Done\"" : "pc = \"Done\"";
}

static void write_terminating(Page *page, const Algorithm *algorithm) {
  page_put(page, "Terminating ==");
  page_break(page, 2);
  page_print(page, "/\\ %s", all_done(algorithm));
  page_break(page, 2);
  page_put(page, "/\\ UNCHANGED vars");
  page_end_paragraph(page);
}

static void add_disjunct(Page *page, int line, const char *text) {
  page_break(page, 2);
  page_set_origin(page, line);
  page_print(page, "\\/ %s", text);
}

static void add_lone_disjuncts(Page *page, const Algorithm *algorithm) {
  for (const Routine *routine = algorithm->routines; routine; routine = routine->next)
    if (routine->kind == ROUTINE_MAIN)
      for (const Stride *stride = routine->strides; stride; stride = stride->next)
        add_disjunct(page, stride->label->span.line, stride->label->name);
    else if (!*parameter_of(algorithm, routine))
      add_disjunct(page, routine->span.line, routine->name);
}

static void add_quantified_disjuncts(Page *page, const Algorithm *algorithm) {
  g_assert(algorithm->routines);
  const Routine *routine = algorithm->routines;
  if (algorithm->has_procedures) {
    add_disjunct(page, routine->span.line, "(\\E self \\in ProcSet: ");
    int column = page->column;
    page_print(page, "%s(self)", routine->name);
    while ((routine = routine->next) && routine->kind == ROUTINE_PROCEDURE) {
      page_space(page, strlen("\\/ (self)") + strlen(routine->name), column);
      page_print(page, "\\/ %s(self)", routine->name);
    }
    page_put(page, ")");
  }
  for (; routine; routine = routine->next)
    if (routine->is_set) {
      add_disjunct(page, routine->span.line, "(\\E self \\in ");
      phrase_write(page, routine->identity, (Viewpoint){0});
      page_print(page, ": %s(self))", routine->name);
    }
}

static void write_next(Page *page, const Algorithm *algorithm, bool may_stutter) {
  if (algorithm->omits_pc && !algorithm->has_processes)
    return;
  page_set_origin(page, algorithm->span.line);
  if (may_stutter)
    write_terminating(page, algorithm);
  page_put(page, "Next ==");
  add_lone_disjuncts(page, algorithm);
  if (algorithm->has_processes)
    add_quantified_disjuncts(page, algorithm);
  if (may_stutter)
    add_disjunct(page, algorithm->span.line, "Terminating");
  page_end_paragraph(page);
}

static bool write_all(Page *page, const Algorithm *algorithm, Switches switches, Arena *arena,
                      Result *result) {
  preamble_write(page, algorithm, arena);
  for (const Routine *routine = algorithm->routines; routine; routine = routine->next) {
    if (!write_actions(page, algorithm, routine, arena, result))
      return false;
    write_routine(page, algorithm, routine);
  }
  write_next(page, algorithm, !algorithm->never_ends && !switches.omits_terminating);
  promises_write_spec(page, algorithm, switches.fairness, arena);
  if (!algorithm->never_ends) {
    page_set_origin(page, algorithm->span.line);
    page_print(page, "Termination == <>(%s)", all_done(algorithm));
    page_end_paragraph(page);
  }
  return !page_is_full(page) ||
         result_error(result, place_of(algorithm->span),
                      "the translation of this algorithm is longer than the limit of %d MB",
                      SOURCE_MOST_BYTES >> 20);
}

static Translation translate(Algorithm *algorithm, Switches switches, Arena *arena,
                             Result *result) {
  Translation translation = {0};
  strides_cut(algorithm, arena);
  Page page = page_new(switches.line_width, algorithm->span.line);
  if (write_all(&page, algorithm, switches, arena, result)) {
    translation.text = arena_copy(&result->arena, page.text->str, page.text->len + 1);
    translation.line_count = page.origins.count - 1;
    translation.origins =
        arena_copy(&result->arena, page.origins.items, translation.line_count * sizeof(int));
  }
  page_free(&page);
  return translation;
}

Translation translation_make(Span text, Switches switches, Result *result) {
  Arena arena = {0};
  Translation translation = {0};
  Algorithm *algorithm = outline_parse(text, &arena, result);
  if (algorithm && labels_place(algorithm, switches, &arena, result) &&
      naming_resolve(algorithm, &arena, result))
    translation = translate(algorithm, switches, &arena, result);
  arena_free(&arena);
  return translation;
}
