#include "spec/pluscal/preamble.h"

#include "spec/pluscal/conjuncts.h"

static void write_plain(Page *page, const Phrase *phrase) {
  phrase_write(page, phrase, (Viewpoint){0});
}

// Each has its own line, so that an error about it leads to its declaration.
static void declare(Page *page, Variable *const *variables, int count) {
  if (!count)
    return;
  page_put(page, count == 1 ? "VARIABLE " : "VARIABLES ");
  for (int i = 0, column = page->column; i < count; i++) {
    if (i)
      page_break(page, column);
    page_set_origin(page, variables[i]->span.line);
    page_print(page, "%s%s", variables[i]->name, i + 1 < count ? "," : "");
  }
  page_end_paragraph(page);
}

static void write_declarations(Page *page, const Algorithm *algorithm) {
  if (algorithm->has_default_value) {
    page_put(page, "CONSTANT defaultInitValue");
    page_break(page, 0);
  }
  int early = algorithm->definitions ? algorithm->shared_count : algorithm->variable_count;
  declare(page, algorithm->variables, early);
  if (algorithm->definitions) {
    page_set_origin(page, algorithm->definitions->first->line);
    write_plain(page, algorithm->definitions);
    page_end_paragraph(page);
  }
  declare(page, algorithm->variables + early, algorithm->variable_count - early);
  page_set_origin(page, algorithm->span.line);
  page_put(page, "vars == << ");
  conjuncts_write_names(page, algorithm->variables, algorithm->variable_count);
  page_put(page, " >>");
  page_end_paragraph(page);
}

static void write_process_set(Page *page, const Routine *processes) {
  page_put(page, "ProcSet == ");
  int column = page->column;
  for (const Routine *process = processes; process; process = process->next) {
    if (process != processes) {
      page_break(page, column);
      page_put(page, "\\cup ");
    }
    page_set_origin(page, process->identity->first->line);
    page_put(page, process->is_set ? "(" : "{");
    write_plain(page, process->identity);
    page_put(page, process->is_set ? ")" : "}");
  }
  page_end_paragraph(page);
}

static void begin_conjunct(Page *page, int line, const char *name) {
  page_break(page, 2);
  page_set_origin(page, line);
  page_print(page, "/\\ %s ", name);
}

// A set of values cannot depend on the process, so any one stands for all in the subscripts.
static Phrase *any_process(const Routine *process, Arena *arena) {
  Phrase *choice = phrase_of_text(arena, "CHOOSE self \\in ", process->span.line);
  phrase_add_phrase(arena, choice, process->identity);
  phrase_add_text(arena, choice, " : TRUE");
  return choice;
}

static void initialize_each(Page *page, const Variable *variable, const Routine *owner,
                            Arena *arena) {
  page_put(page, variable->is_member ? "\\in [" : "= [self \\in ");
  if (owner->identity)
    write_plain(page, owner->identity);
  else
    page_put(page, "ProcSet");
  page_put(page, variable->is_member ? " -> " : " |-> ");
  const Phrase *self =
      variable->is_member ? any_process(owner, arena) : phrase_of_text(arena, "self", 0);
  phrase_write(page, variable->value, (Viewpoint){NULL, self});
  page_put(page, "]");
}

static void initialize(Page *page, const Variable *variable, const Routine *owner, Arena *arena) {
  for (; variable; variable = variable->next) {
    begin_conjunct(page, variable->value->first->line, variable->name);
    if (owner && variable->is_per_process) {
      initialize_each(page, variable, owner, arena);
    } else {
      page_put(page, variable->is_member ? "\\in " : "= ");
      phrase_write_operand(page, variable->value, (Viewpoint){0});
    }
  }
}

static void write_entries(Page *page, const Routine *processes) {
  int column = page->column;
  for (const Routine *process = processes; process; process = process->next) {
    if (process != processes)
      page_break(page, column);
    page_set_origin(page, process->span.line);
    page_print(page, "%s self %s ", process == processes ? "CASE" : "  []",
               process->is_set ? "\\in" : "=");
    write_plain(page, process->identity);
    page_print(page, " -> \"%s\"", process->entry->name);
  }
}

static void initialize_control(Page *page, const Algorithm *algorithm, const Routine *mains) {
  const char *opening = algorithm->has_processes ? "= [self \\in ProcSet |-> " : "= ";
  const char *closing = algorithm->has_processes ? "]" : "";
  if (algorithm->stack) {
    begin_conjunct(page, algorithm->span.line, "stack");
    page_print(page, "%s<< >>%s", opening, closing);
  }
  if (algorithm->omits_pc)
    return;
  begin_conjunct(page, algorithm->span.line, "pc");
  page_put(page, opening);
  if (mains->next)
    write_entries(page, mains);
  else
    page_print(page, "\"%s\"", mains->entry->name);
  page_put(page, closing);
}

void preamble_write(Page *page, const Algorithm *algorithm, Arena *arena) {
  const Routine *mains = algorithm->routines;
  while (mains->kind == ROUTINE_PROCEDURE)
    mains = mains->next;
  write_declarations(page, algorithm);
  if (algorithm->has_processes)
    write_process_set(page, mains);
  page_set_origin(page, algorithm->span.line);
  page_put(page, "Init ==");
  initialize(page, algorithm->globals, NULL, arena);
  for (const Routine *routine = algorithm->routines; routine; routine = routine->next) {
    initialize(page, routine->parameters, routine, arena);
    initialize(page, routine->variables, routine, arena);
  }
  initialize_control(page, algorithm, mains);
  page_end_paragraph(page);
}
