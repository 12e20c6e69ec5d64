#include "spec/pluscal/labels.h"

enum { MOST_ERRORS = 20 };

// A set of variables. Sets share their tails.
typedef struct Assigned Assigned;
struct Assigned {
  const char *name; // NULL stands for all variables of procedures.
  const Assigned *next;
};

// What the statements since the last label have done.
typedef struct {
  const Assigned *assigned;
  const char *need; // Why the next statement needs a label, if it does.
  bool saw_label;
} Progress;

typedef struct {
  Arena *arena;
  Result *result;
  const char *root; // Of the labels to add. NULL if a missing one is an error.
  int last_number, errors;
  GHashTable *written_labels, *procedure_variables;
  const Routine *routine;
  int with_depth;
} Labeler;

static Progress walk(Labeler *labeler, Statement *first, Progress progress);

static void complain(Labeler *labeler, const Statement *statement, const char *what,
                     const char *why) {
  const Token *call = statement->macro_call;
  if (labeler->errors++ >= MOST_ERRORS)
    return;
  const char *subject =
      call ? arena_print(labeler->arena, "line %d of this macro", statement->start.span.line)
           : "this statement";
  result_error(labeler->result, place_of(call ? call->span : statement->start.span),
               "%s %s, because %s", subject, what, why);
}

static const char *fresh_name(Labeler *labeler) {
  const char *name;
  do
    name =
        g_intern_string(arena_print(labeler->arena, "%s%d", labeler->root, ++labeler->last_number));
  while (g_hash_table_contains(labeler->written_labels, name));
  return name;
}

static void require_label(Labeler *labeler, Statement *statement, const char *why) {
  if (statement->label)
    return;
  if (labeler->with_depth)
    complain(labeler, statement, "needs a label, which it cannot have inside `with`", why);
  else if (!labeler->root)
    complain(labeler, statement, "needs a label", why);
  Label label = {.name = labeler->root ? fresh_name(labeler) : "",
                 .span = (statement->macro_call ? statement->macro_call : &statement->start)->span};
  statement->label = arena_copy(labeler->arena, &label, sizeof label);
}

static const Assigned *with_name(Labeler *labeler, const Assigned *set, const char *name) {
  for (const Assigned *member = set; member; member = member->next)
    if (member->name == name)
      return set;
  return arena_copy(labeler->arena, &(Assigned){name, set}, sizeof(Assigned));
}

// The members from `known` on are in the set already.
static const Assigned *with_all(Labeler *labeler, const Assigned *set, const Assigned *more,
                                const Assigned *known) {
  for (; more && more != known; more = more->next)
    set = with_name(labeler, set, more->name);
  return set;
}

static const char *name_in_both(const Labeler *labeler, const Assigned *earlier,
                                const Assigned *later) {
  for (; later; later = later->next)
    for (const Assigned *member = earlier; member; member = member->next)
      if (later->name ? member->name == later->name
                      : g_hash_table_contains(labeler->procedure_variables, member->name))
        return member->name;
  return NULL;
}

// Starts a new step at the statement if what it assigns has been assigned in this one.
static bool part_assignments(Labeler *labeler, Statement *statement, const Assigned *earlier,
                             const Assigned *own) {
  const char *name = name_in_both(labeler, earlier, own);
  if (name)
    require_label(labeler, statement,
                  arena_print(labeler->arena, "it assigns `%s` a second time in one step", name));
  return name;
}

static const Assigned *assigned_by(Labeler *labeler, const Statement *statement) {
  const Assigned *set = NULL;
  for (const Assignment *part = statement->assignments; part; part = part->next)
    set = with_name(labeler, set, part->name);
  bool is_call = statement->kind == STATEMENT_CALL;
  if (is_call || statement->kind == STATEMENT_RETURN)
    set = with_name(labeler, set, g_intern_static_string("stack"));
  if (statement->kind == STATEMENT_RETURN || statement->is_tail_call ||
      (is_call && labeler->routine->kind == ROUTINE_PROCEDURE &&
       statement->name.text == labeler->routine->name))
    set = with_name(labeler, set, NULL);
  return set;
}

static Progress walk_simple(Labeler *labeler, Statement *statement, const Assigned *assigned) {
  const Assigned *own = assigned_by(labeler, statement);
  if (!part_assignments(labeler, statement, assigned, own))
    own = with_all(labeler, assigned, own, NULL);
  const char *need = statement->kind == STATEMENT_GOTO     ? "it follows a `goto`"
                     : statement->kind == STATEMENT_CALL   ? "it follows a `call`"
                     : statement->kind == STATEMENT_RETURN ? "it follows a `return`"
                                                           : NULL;
  return (Progress){own, need, false};
}

static Progress walk_choice(Labeler *labeler, Statement *statement, const Assigned *assigned) {
  Progress after = {.assigned = assigned};
  for (Branch *branch = statement->branches; branch; branch = branch->next) {
    Progress end = walk(labeler, branch->first, (Progress){.assigned = assigned});
    after.assigned = with_all(labeler, after.assigned, end.assigned, assigned);
    after.saw_label |= end.saw_label;
    if (end.saw_label || end.need)
      after.need = "it follows an `if` or `either` with a label, `goto`, `call` or `return` in it";
  }
  return after;
}

static Progress walk_while(Labeler *labeler, Statement *statement) {
  require_label(labeler, statement, "it is a `while`");
  return (Progress){.saw_label =
                        walk(labeler, statement->branches->first, (Progress){0}).saw_label};
}

// The official translator also starts a step at a `with` that assigns something in `on_entry`,
// which was assigned before the enclosing branch began, even if a label has come in between.
static Progress walk_with(Labeler *labeler, Statement *statement, const Assigned *assigned,
                          const Assigned *on_entry) {
  bool is_outermost = !labeler->with_depth++;
  Progress after = walk(labeler, statement->branches->first,
                        (Progress){.assigned = is_outermost ? NULL : assigned});
  labeler->with_depth--;
  if (is_outermost && !part_assignments(labeler, statement, assigned, after.assigned) &&
      !(labeler->root && part_assignments(labeler, statement, on_entry, after.assigned)))
    after.assigned = with_all(labeler, assigned, after.assigned, NULL);
  if (after.need)
    after.need = "it follows a `with` that has a `goto`, `call` or `return` in it";
  return after;
}

static Progress walk(Labeler *labeler, Statement *first, Progress progress) {
  const Assigned *on_entry = progress.assigned;
  for (Statement *statement = first; statement; statement = statement->next) {
    if (statement->label && labeler->with_depth)
      complain(labeler, statement, "cannot have a label", "it is inside `with`");
    if (progress.need)
      require_label(labeler, statement, progress.need);
    const Assigned *assigned = statement->label ? NULL : progress.assigned;
    Progress after = statement->kind == STATEMENT_WHILE ? walk_while(labeler, statement)
                     : statement->kind == STATEMENT_WITH
                         ? walk_with(labeler, statement, assigned, on_entry)
                     : statement->branches ? walk_choice(labeler, statement, assigned)
                                           : walk_simple(labeler, statement, assigned);
    statement->holds_label = after.saw_label;
    after.saw_label |= progress.saw_label || statement->label;
    progress = after;
  }
  return progress;
}

// Returns the end of the list.
static Label **list_labels(const Statement *statement, Label **link) {
  for (; statement; statement = statement->next) {
    if (statement->label) {
      *link = statement->label;
      link = &statement->label->next;
    }
    for (const Branch *branch = statement->branches; branch; branch = branch->next)
      link = list_labels(branch->first, link);
  }
  return link;
}

static void survey(Labeler *labeler, Routine *routine) {
  list_labels(routine->body, &routine->labels);
  for (const Label *label = routine->labels; label; label = label->next)
    g_hash_table_add(labeler->written_labels, (void *)label->name);
  if (routine->kind != ROUTINE_PROCEDURE)
    return;
  for (const Variable *variable = routine->parameters; variable; variable = variable->next)
    g_hash_table_add(labeler->procedure_variables, (void *)variable->name);
  for (const Variable *variable = routine->variables; variable; variable = variable->next)
    g_hash_table_add(labeler->procedure_variables, (void *)variable->name);
}

static void label_routines(Labeler *labeler, Algorithm *algorithm, RoutineKind kind) {
  for (Routine *routine = algorithm->routines; routine; routine = routine->next) {
    if (routine->kind != kind)
      continue;
    labeler->routine = routine;
    walk(labeler, routine->body, (Progress){.need = "it is the first of its body"});
    list_labels(routine->body, &routine->labels);
    routine->entry = routine->labels;
  }
}

static bool is_endless_loop(const Statement *body) {
  return !body->next && body->kind == STATEMENT_WHILE && !body->phrases->first->next &&
         !strcmp(body->phrases->first->text, "TRUE");
}

static void decide_on_pc(Algorithm *algorithm, Switches switches) {
  algorithm->omits_pc = !algorithm->has_procedures && !algorithm->has_goto &&
                        !algorithm->has_signs && !switches.is_before_1_5;
  for (const Routine *routine = algorithm->routines; routine; routine = routine->next) {
    bool is_endless = routine->kind != ROUTINE_PROCEDURE && is_endless_loop(routine->body);
    algorithm->never_ends |= is_endless;
    algorithm->omits_pc &= is_endless && !routine->body->holds_label;
  }
  if (algorithm->has_goto_done || (switches.is_before_1_5 && !algorithm->has_processes))
    algorithm->never_ends = false;
}

bool labels_place(Algorithm *algorithm, Switches switches, Arena *arena, Result *result) {
  g_autoptr(GHashTable) written_labels = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) procedure_variables = g_hash_table_new(NULL, NULL);
  bool may_add = switches.adds_labels || (!algorithm->has_labels && !algorithm->has_processes);
  Labeler labeler = {arena, result, may_add ? switches.label_root : NULL,
                     .written_labels = written_labels, .procedure_variables = procedure_variables};
  for (Routine *routine = algorithm->routines; routine; routine = routine->next)
    survey(&labeler, routine);
  // The order decides the numbers of the added labels.
  label_routines(&labeler, algorithm, ROUTINE_PROCESS);
  label_routines(&labeler, algorithm, ROUTINE_PROCEDURE);
  label_routines(&labeler, algorithm, ROUTINE_MAIN);
  decide_on_pc(algorithm, switches);
  return !labeler.errors;
}
