#include "spec/pluscal/promises.h"

// The fairness of one process.
typedef struct {
  Page *page;
  Strength strength;
  const Phrase *self;
  int column; // Of its conjuncts.
} Promise;

static void write_action(Promise promise, const Routine *routine, const char *name) {
  page_put(promise.page, name);
  if (routine->identity && !routine->is_set)
    return;
  page_put(promise.page, "(");
  phrase_write(promise.page, promise.self, (Viewpoint){0});
  page_put(promise.page, ")");
}

// Nothing is promised at a label with a minus.
static void write_exemptions(Promise promise, const Routine *routine) {
  g_autoptr(GString) names = g_string_new("");
  int count = 0;
  for (const Label *label = routine->labels; label; label = label->next)
    if (label->sign == '-')
      g_string_append_printf(names, "%s\"%s\"", count++ ? ", " : "", label->name);
  if (!count)
    return;
  page_put(promise.page, "(pc");
  phrase_write_subscript(promise.page, (Viewpoint){NULL, promise.self});
  page_print(promise.page, count == 1 ? " # %s) /\\ " : " \\notin {%s}) /\\ ", names->str);
}

static void write_routine(Promise promise, const Routine *routine) {
  Page *page = promise.page;
  page_put(page, promise.strength == STRENGTH_WEAK ? "WF_vars(" : "SF_vars(");
  write_exemptions(promise, routine);
  write_action(promise, routine, routine->name);
  page_put(page, ")");
  for (const Label *label = routine->labels; label; label = label->next)
    if (label->sign == '+' && promise.strength == STRENGTH_WEAK) {
      page_break(page, promise.column);
      page_put(page, "/\\ SF_vars(");
      write_action(promise, routine, label->name);
      page_put(page, ")");
    }
}

static void mark_reachable(const Routine *from, bool *reached) {
  g_autoptr(GPtrArray) waiting = g_ptr_array_new();
  g_ptr_array_add(waiting, (void *)from);
  while (waiting->len) {
    const Routine *caller = g_ptr_array_steal_index(waiting, waiting->len - 1);
    for (const Callee *callee = caller->callees; callee; callee = callee->next)
      if (!reached[callee->routine->index]) {
        reached[callee->routine->index] = true;
        g_ptr_array_add(waiting, (void *)callee->routine);
      }
  }
}

static void write_procedure_once(Promise promise, const Routine *procedure, bool *written) {
  if (written[procedure->index])
    return;
  written[procedure->index] = true;
  page_break(promise.page, promise.column);
  page_put(promise.page, "/\\ ");
  write_routine(promise, procedure);
}

// First those that the process calls itself, and then those that they lead to.
static void write_procedures(Promise promise, const Algorithm *algorithm, const Routine *process) {
  g_autofree bool *written = g_new0(bool, algorithm->routine_count);
  g_autofree bool *reached = g_new0(bool, algorithm->routine_count);
  for (const Callee *callee = process->callees; callee; callee = callee->next)
    write_procedure_once(promise, callee->routine, written);
  for (const Callee *callee = process->callees; callee; callee = callee->next) {
    mark_reachable(callee->routine, reached);
    for (const Routine *routine = algorithm->routines; routine; routine = routine->next)
      if (reached[routine->index])
        write_procedure_once(promise, routine, written);
  }
}

static bool has_one_conjunct(const Routine *process) {
  for (const Label *label = process->labels; label; label = label->next)
    if (label->sign == '+')
      return false;
  return !process->callees;
}

static void write_process(Promise promise, const Algorithm *algorithm, const Routine *process) {
  Page *page = promise.page;
  if (process->is_set || !phrase_is_one_line(process->identity)) {
    page_put(page, process->is_set ? "\\A self \\in " : "LET self == ");
    phrase_write(page, process->identity, (Viewpoint){0});
    page_put(page, process->is_set ? " : " : " IN ");
  } else {
    promise.self = process->identity;
  }
  promise.column = page->column;
  page_put(page, has_one_conjunct(process) ? "" : "/\\ ");
  write_routine(promise, process);
  write_procedures(promise, algorithm, process);
}

static Strength strength_of(const Routine *routine, FairnessSwitch option) {
  if (routine->kind != ROUTINE_PROCESS || option == FAIRNESS_NOF)
    return STRENGTH_NONE;
  if (routine->fairness)
    return routine->fairness;
  return option == FAIRNESS_WF   ? STRENGTH_WEAK
         : option == FAIRNESS_SF ? STRENGTH_STRONG
                                 : STRENGTH_NONE;
}

static bool is_next_fair(const Algorithm *algorithm, FairnessSwitch option) {
  if (!algorithm->has_processes)
    return algorithm->is_fair || (option != FAIRNESS_UNSAID && option != FAIRNESS_NOF);
  return option == FAIRNESS_WF_NEXT || (algorithm->is_fair && option != FAIRNESS_NOF);
}

void promises_write_spec(Page *page, const Algorithm *algorithm, FairnessSwitch option,
                         Arena *arena) {
  bool has_fairness = is_next_fair(algorithm, option);
  for (const Routine *routine = algorithm->routines; routine; routine = routine->next)
    has_fairness |= strength_of(routine, option) != STRENGTH_NONE;
  page_set_origin(page, algorithm->span.line);
  page_put(page, "Spec == ");
  int column = page->column;
  page_print(page, "%sInit /\\ [][Next]_vars", has_fairness ? "/\\ " : "");
  if (is_next_fair(algorithm, option)) {
    page_break(page, column);
    page_put(page, "/\\ WF_vars(Next)");
  }
  for (const Routine *routine = algorithm->routines; routine; routine = routine->next) {
    Strength strength = strength_of(routine, option);
    if (!strength)
      continue;
    page_break(page, column);
    page_set_origin(page, routine->span.line);
    page_put(page, "/\\ ");
    write_process((Promise){page, strength, phrase_of_text(arena, "self", 0), 0}, algorithm,
                  routine);
  }
  page_end_paragraph(page);
}
