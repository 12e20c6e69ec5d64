// The rules give the p-syntax first and the c-syntax second.
#include "spec/pluscal/outline.h"

#include "spec/pluscal/statements.h"

// variable := name (("=" | "\in") expression)?
static Variable *parse_variable(StatementParser *parser, bool may_be_member) {
  Cursor *cursor = parser->cursor;
  Variable *variable = ARENA_NEW(cursor->arena, Variable, 1);
  if (cursor_sees_keyword(cursor))
    cursor_want(cursor, "the name of a variable");
  Token name = cursor_expect_name(cursor, "the name of a variable");
  variable->name = name.text;
  variable->span = name.span;
  if (!may_be_member && cursor_sees(cursor, "\\in"))
    cursor_want(cursor, "`=`, as a procedure's variable has only one initial value");
  if (cursor_sees(cursor, "=") || cursor_sees(cursor, "\\in")) {
    variable->is_member = cursor_expect_binding(cursor);
    variable->value = cursor_expression(cursor);
  } else {
    variable->value = phrase_of_text(cursor->arena, "defaultInitValue", name.span.line);
    parser->algorithm->has_default_value = true;
  }
  return variable;
}

// variables := (("variable" | "variables") (variable ("," | ";"))*)?
static Variable *parse_variables(StatementParser *parser, bool may_be_members) {
  static const char *const followers[] = {"begin", "{",      "procedure", "process",
                                          "fair",  "define", "macro",     NULL};
  Cursor *cursor = parser->cursor;
  Variable *first = NULL;
  if (!cursor_accept(cursor, "variable") && !cursor_accept(cursor, "variables"))
    return NULL;
  for (Variable **link = &first; !cursor->has_failed && !cursor_sees_any(cursor, followers);
       link = &(*link)->next) {
    *link = parse_variable(parser, may_be_members);
    if (!cursor_accept(cursor, ","))
      cursor_expect_semicolon(cursor);
  }
  return first;
}

// closing := "end" keyword | "}"
static void parse_closing(Cursor *cursor, const char *keyword) {
  if (cursor->uses_braces)
    cursor_expect(cursor, "}");
  else if (!cursor_accept(cursor, "end") || !cursor_accept(cursor, keyword))
    cursor_want(cursor, arena_print(cursor->arena, "`end %s`", keyword));
}

// body := ("begin" | "{") sequence closing ";"?
static Statement *parse_body(StatementParser *parser, const char *keyword) {
  cursor_expect(parser->cursor, parser->cursor->uses_braces ? "{" : "begin");
  Statement *body = statements_parse(parser);
  parse_closing(parser->cursor, keyword);
  cursor_accept(parser->cursor, ";");
  return body;
}

// define := "define" "{"? definitions closing ";"
static Phrase *parse_define(Cursor *cursor) {
  if (cursor->uses_braces)
    cursor_expect(cursor, "{");
  Phrase *definitions = cursor_definitions(cursor);
  parse_closing(cursor, "define");
  cursor_expect_semicolon(cursor);
  return *definitions->first->text ? definitions : NULL;
}

// macro := "macro" name "(" (name ("," name)*)? ")" body
static void parse_macro(StatementParser *parser) {
  Cursor *cursor = parser->cursor;
  Macro *macro = ARENA_NEW(cursor->arena, Macro, 1);
  Token name = cursor_expect_name(cursor, "the name of the macro");
  if (g_hash_table_contains(parser->macros, name.text))
    cursor_fail(cursor, name.span, "there is a macro `%s` already", name.text);
  cursor_expect(cursor, "(");
  for (Phrase **link = &macro->parameters;
       link != &macro->parameters ? cursor_accept(cursor, ",") : !cursor_sees(cursor, ")");
       link = &(*link)->next)
    *link = phrase_of_text(cursor->arena, cursor_expect_name(cursor, "a parameter").text, 0);
  cursor_expect(cursor, ")");
  parser->macro_name = name.text;
  macro->body = parse_body(parser, "macro");
  parser->macro_name = NULL;
  g_hash_table_insert(parser->macros, (void *)name.text, macro);
}

static Routine *begin_routine(StatementParser *parser, RoutineKind kind, Token name) {
  Routine *routine = ARENA_NEW(parser->cursor->arena, Routine, 1);
  routine->kind = kind;
  routine->index = parser->algorithm->routine_count++;
  routine->name = kind == ROUTINE_MAIN ? "" : name.text;
  routine->span = name.span;
  parser->callees = &routine->callees;
  return routine;
}

// procedure := "procedure" name "(" (variable ("," variable)*)? ")" variables body
static Routine *parse_procedure(StatementParser *parser) {
  Cursor *cursor = parser->cursor;
  Token name = cursor_expect_name(cursor, "the name of the procedure");
  Routine *procedure = begin_routine(parser, ROUTINE_PROCEDURE, name);
  cursor_expect(cursor, "(");
  for (Variable **link = &procedure->parameters;
       link != &procedure->parameters ? cursor_accept(cursor, ",") : !cursor_sees(cursor, ")");
       link = &(*link)->next)
    *link = parse_variable(parser, false);
  cursor_expect(cursor, ")");
  procedure->variables = parse_variables(parser, false);
  procedure->body = parse_body(parser, "procedure");
  parser->algorithm->has_procedures = true;
  return procedure;
}

// fairness := ("fair" "+"?)?
static Strength parse_fairness(Cursor *cursor) {
  if (!cursor_accept(cursor, "fair"))
    return STRENGTH_NONE;
  return cursor_accept(cursor, "+") ? STRENGTH_STRONG : STRENGTH_WEAK;
}

// process := "process" "("? name ("=" | "\in") expression ")"? variables body
static Routine *parse_process(StatementParser *parser, Strength fairness) {
  Cursor *cursor = parser->cursor;
  cursor_expect(cursor, "process");
  if (cursor->uses_braces)
    cursor_expect(cursor, "(");
  Token name = cursor_expect_name(cursor, "the name of the process");
  Routine *process = begin_routine(parser, ROUTINE_PROCESS, name);
  process->fairness = fairness;
  process->is_set = cursor_expect_binding(cursor);
  process->identity = cursor_expression(cursor);
  if (cursor->uses_braces)
    cursor_expect(cursor, ")");
  process->variables = parse_variables(parser, true);
  process->body = parse_body(parser, "process");
  return process;
}

// main := fairness body "}"? | (fairness process)+ closing
static Routine *parse_main(StatementParser *parser) {
  Cursor *cursor = parser->cursor;
  Strength fairness = parse_fairness(cursor);
  if (!cursor_sees(cursor, "process")) {
    Routine *routine = begin_routine(parser, ROUTINE_MAIN, cursor->token);
    parser->algorithm->is_fair |= fairness != STRENGTH_NONE;
    routine->body = parse_body(parser, "algorithm");
    if (cursor->uses_braces)
      cursor_expect(cursor, "}");
    return routine;
  }
  parser->algorithm->has_processes = true;
  Routine *first = parse_process(parser, fairness);
  for (Routine *last = first; cursor_sees(cursor, "fair") || cursor_sees(cursor, "process");)
    last = last->next = parse_process(parser, parse_fairness(cursor));
  parse_closing(cursor, "algorithm");
  return first;
}

// algorithm := "--" "fair"? "algorithm" name "{"? variables define? macro* procedure* main
static void parse_algorithm(StatementParser *parser) {
  Cursor *cursor = parser->cursor;
  Algorithm *algorithm = parser->algorithm;
  algorithm->span = cursor_take(cursor).span;
  algorithm->is_fair = cursor_accept(cursor, "fair");
  cursor_expect(cursor, "algorithm");
  if (cursor_sees(cursor, "{") || cursor_sees_keyword(cursor))
    cursor_want(cursor, "the name of the algorithm");
  cursor_take(cursor);
  cursor->uses_braces = cursor_accept(cursor, "{");
  algorithm->globals = parse_variables(parser, true);
  if (cursor_accept(cursor, "define"))
    algorithm->definitions = parse_define(cursor);
  while (cursor_accept(cursor, "macro"))
    parse_macro(parser);
  Routine **link = &algorithm->routines;
  for (; cursor_accept(cursor, "procedure"); link = &(*link)->next)
    *link = parse_procedure(parser);
  *link = parse_main(parser);
}

Algorithm *outline_parse(Span text, Arena *arena, Result *result) {
  Cursor cursor = cursor_over(text, arena, result);
  g_autoptr(GHashTable) macros = g_hash_table_new(NULL, NULL);
  StatementParser parser = {&cursor, ARENA_NEW(arena, Algorithm, 1), .macros = macros};
  parse_algorithm(&parser);
  return cursor.has_failed ? NULL : parser.algorithm;
}
