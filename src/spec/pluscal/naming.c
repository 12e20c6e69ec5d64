#include "spec/pluscal/naming.h"

// In the order in which they give way in a clash. The numbers can become part of a new name.
typedef enum {
  ROLE_GLOBAL,
  ROLE_LABEL,
  ROLE_PROCEDURE,
  ROLE_PROCESS,
  ROLE_PROCESS_VARIABLE,
  ROLE_PROCEDURE_VARIABLE,
  ROLE_PARAMETER,
} Role;

typedef struct {
  Role role;
  const char **name;
  const char *owner;
} Entry;

// By the names as written.
typedef struct {
  GHashTable *variables, *labels;
} Scope;

typedef struct {
  Algorithm *algorithm;
  Arena *arena;
  Result *result;
  bool has_failed;
  VECTOR(Entry) entries;
  VECTOR(Variable *) variables;
  GHashTable *uses; // How many entries have each name.
  GHashTable *globals, *procedures, *processes;
  GHashTable *renamed; // All variables, by their final names.
  Scope *scopes;       // By routine.
  const Routine *routine;
} Namer;

static void PRINTS(3) refuse(Namer *namer, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!namer->has_failed)
    result_error(namer->result, place_of(span), "%s",
                 arena_print_list(namer->arena, format, arguments));
  va_end(arguments);
  namer->has_failed = true;
}

static int add_uses(Namer *namer, const char *name, int change) {
  int uses = GPOINTER_TO_INT(g_hash_table_lookup(namer->uses, name)) + change;
  g_hash_table_insert(namer->uses, (void *)name, GINT_TO_POINTER(uses));
  return uses;
}

static void declare(Namer *namer, GHashTable *table, void *thing, Span span, Entry entry) {
  static const char *const nouns[] = {"variable", "label",    "procedure", "process",
                                      "variable", "variable", "variable"};
  const char *name = *entry.name;
  if (!g_hash_table_insert(table, (void *)name, thing) ||
      (entry.role >= ROLE_PROCESS_VARIABLE && g_hash_table_contains(namer->globals, name)))
    refuse(namer, span, "there is a %s `%s` already; choose another name", nouns[entry.role], name);
  if (namer->algorithm->has_default_value && !strcmp(name, "defaultInitValue"))
    refuse(namer, span, "`%s` is the value of variables that are given none; choose another name",
           name);
  add_uses(namer, name, 1);
  VECTOR_PUSH(&namer->entries, entry);
}

static void list_variable(Namer *namer, Variable *variable) {
  variable->index = namer->variables.count;
  VECTOR_PUSH(&namer->variables, variable);
}

static void declare_variables(Namer *namer, Variable *first, Role role, const Routine *owner) {
  for (Variable *variable = first; variable; variable = variable->next) {
    declare(namer, owner ? namer->scopes[owner->index].variables : namer->globals, variable,
            variable->span, (Entry){role, &variable->name, owner ? owner->name : ""});
    variable->is_per_process =
        owner && namer->algorithm->has_processes && (owner->is_set || !owner->identity);
    list_variable(namer, variable);
  }
}

static Variable *declare_built_in(Namer *namer, const char *name) {
  Variable *variable = ARENA_NEW(namer->arena, Variable, 1);
  variable->name = g_intern_static_string(name);
  variable->span = namer->algorithm->span;
  variable->is_per_process = namer->algorithm->has_processes;
  declare(namer, namer->globals, variable, variable->span,
          (Entry){ROLE_GLOBAL, &variable->name, ""});
  return variable;
}

static void declare_routine(Namer *namer, Routine *routine) {
  bool is_procedure = routine->kind == ROUTINE_PROCEDURE;
  Scope *scope = &namer->scopes[routine->index];
  *scope = (Scope){g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
  if (routine->kind != ROUTINE_MAIN)
    declare(namer, is_procedure ? namer->procedures : namer->processes, routine, routine->span,
            (Entry){is_procedure ? ROLE_PROCEDURE : ROLE_PROCESS, &routine->name, ""});
  declare_variables(namer, routine->parameters, ROLE_PARAMETER, routine);
  declare_variables(namer, routine->variables,
                    is_procedure ? ROLE_PROCEDURE_VARIABLE : ROLE_PROCESS_VARIABLE, routine);
  for (Label *label = routine->labels; label; label = label->next)
    declare(namer, scope->labels, label, label->span,
            (Entry){ROLE_LABEL, &label->name, routine->name});
}

static void declare_all(Namer *namer) {
  Algorithm *algorithm = namer->algorithm;
  algorithm->pc = declare_built_in(namer, "pc");
  if (algorithm->has_procedures)
    algorithm->stack = declare_built_in(namer, "stack");
  if (!algorithm->omits_pc)
    list_variable(namer, algorithm->pc);
  declare_variables(namer, algorithm->globals, ROLE_GLOBAL, NULL);
  if (algorithm->stack)
    list_variable(namer, algorithm->stack);
  algorithm->shared_count = namer->variables.count;
  for (Routine *routine = algorithm->routines; routine; routine = routine->next)
    declare_routine(namer, routine);
  algorithm->variable_count = namer->variables.count;
  algorithm->variables = ARENA_NEW(namer->arena, Variable *, algorithm->variable_count);
  for (int i = 0; i < algorithm->variable_count; i++)
    algorithm->variables[i] = namer->variables.items[i];
  if (!algorithm->variable_count)
    refuse(namer, algorithm->span, "this algorithm has no variables; declare at least one");
}

// Appends `_`, the letters of the owner's name and then digits, until no other entry has the name.
static void make_unique(Namer *namer, const Entry *entry) {
  g_autoptr(GString) name = g_string_new(*entry->name);
  size_t owner_length = strlen(entry->owner);
  add_uses(namer, *entry->name, -1);
  for (size_t added = 0; add_uses(namer, *entry->name, 0); added++) {
    int letter = !added                  ? '_'
                 : added <= owner_length ? entry->owner[added - 1]
                                         : '0' + (int)entry->role;
    g_string_append_c(name, (char)letter);
    *entry->name = g_intern_string(name->str);
  }
  add_uses(namer, *entry->name, 1);
}

static void rename_all(Namer *namer) {
  for (Role role = ROLE_LABEL; role <= ROLE_PARAMETER; role++)
    VECTOR_EACH(entry, &namer->entries)
      if (entry->role == role)
        make_unique(namer, entry);
  for (int i = 0; i < namer->variables.count; i++)
    g_hash_table_insert(namer->renamed, (void *)namer->variables.items[i]->name,
                        namer->variables.items[i]);
}

// A routine can also name the variables of others.
static const Variable *find_variable(const Namer *namer, const char *name) {
  const Variable *own = g_hash_table_lookup(namer->scopes[namer->routine->index].variables, name);
  return own ? own : g_hash_table_lookup(namer->renamed, name);
}

static void resolve_phrase(const Namer *namer, Phrase *phrase) {
  for (Piece *piece = phrase ? phrase->first : NULL; piece; piece = piece->next) {
    resolve_phrase(namer, piece->inner);
    piece->variable = piece->is_name ? find_variable(namer, piece->text) : NULL;
    // An algorithm writes `pc[self]` and `stack[self]` in full.
    piece->is_subscripted = piece->variable && piece->variable->is_per_process &&
                            piece->variable->index >= namer->algorithm->shared_count;
  }
}

static void resolve_assignment(Namer *namer, Assignment *assignment) {
  assignment->variable = find_variable(namer, assignment->name);
  if (!assignment->variable)
    refuse(namer, assignment->span, "`%s` is not a variable of the algorithm; declare it first",
           assignment->name);
  resolve_phrase(namer, assignment->path);
  resolve_phrase(namer, assignment->value);
}

static void resolve_target(Namer *namer, Token *target) {
  const Label *label =
      g_hash_table_lookup(namer->scopes[namer->routine->index].labels, target->text);
  if (label)
    target->text = label->name;
  else if (strcmp(target->text, "Done") != 0)
    refuse(namer, target->span, "there is no label `%s` in this process or procedure",
           target->text);
}

static void resolve_call(Namer *namer, Statement *call) {
  call->callee = g_hash_table_lookup(namer->procedures, call->name.text);
  if (!call->callee) {
    refuse(namer, call->name.span, "there is no procedure `%s`", call->name.text);
    return;
  }
  int wanted = 0, given = 0;
  for (const Variable *parameter = call->callee->parameters; parameter; parameter = parameter->next)
    wanted++;
  for (const Phrase *argument = call->phrases; argument; argument = argument->next)
    given++;
  if (wanted != given)
    refuse(namer, call->name.span, "the procedure `%s` takes %d argument%s, not %d",
           call->name.text, wanted, wanted == 1 ? "" : "s", given);
}

static void resolve_statements(Namer *namer, Statement *statement) {
  for (; statement; statement = statement->next) {
    for (Phrase *phrase = statement->phrases; phrase; phrase = phrase->next)
      resolve_phrase(namer, phrase);
    for (Assignment *part = statement->assignments; part; part = part->next)
      resolve_assignment(namer, part);
    if (statement->kind == STATEMENT_CALL)
      resolve_call(namer, statement);
    if (statement->target.text)
      resolve_target(namer, &statement->target);
    if ((statement->kind == STATEMENT_RETURN || statement->is_tail_call) &&
        namer->routine->kind != ROUTINE_PROCEDURE)
      refuse(namer, statement->start.span,
             "`return` belongs in a procedure; `goto Done` ends a process");
    for (Branch *branch = statement->branches; branch; branch = branch->next)
      resolve_statements(namer, branch->first);
  }
}

static void resolve_routine(Namer *namer, Routine *routine) {
  namer->routine = routine;
  for (Variable *variable = routine->parameters; variable; variable = variable->next)
    resolve_phrase(namer, variable->value);
  for (Variable *variable = routine->variables; variable; variable = variable->next)
    resolve_phrase(namer, variable->value);
  for (Callee *callee = routine->callees; callee; callee = callee->next)
    callee->routine = g_hash_table_lookup(namer->procedures, callee->name);
  resolve_statements(namer, routine->body);
  g_hash_table_unref(namer->scopes[routine->index].variables);
  g_hash_table_unref(namer->scopes[routine->index].labels);
}

bool naming_resolve(Algorithm *algorithm, Arena *arena, Result *result) {
  Namer namer = {algorithm, arena, result,
                 .scopes = ARENA_NEW(arena, Scope, algorithm->routine_count)};
  GHashTable **tables[] = {&namer.uses, &namer.globals, &namer.procedures, &namer.processes,
                           &namer.renamed};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    *tables[i] = g_hash_table_new(NULL, NULL);
  declare_all(&namer);
  if (!namer.has_failed)
    rename_all(&namer);
  for (Routine *routine = algorithm->routines; routine; routine = routine->next)
    resolve_routine(&namer, routine);
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    g_hash_table_unref(*tables[i]);
  VECTOR_FREE(&namer.entries);
  VECTOR_FREE(&namer.variables);
  return !namer.has_failed;
}
