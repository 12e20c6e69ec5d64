// The rules give the p-syntax first and the c-syntax second.
#include "spec/pluscal/statements.h"

static Statement *parse_labeled(StatementParser *parser);

static Statement *new_statement(StatementParser *parser, StatementKind kind, Token start) {
  Statement *statement = ARENA_NEW(parser->cursor->arena, Statement, 1);
  statement->kind = kind;
  statement->start = start;
  return statement;
}

static Branch *new_branch(StatementParser *parser, Statement *first) {
  return arena_copy(parser->cursor->arena, &(Branch){first, NULL}, sizeof(Branch));
}

// Each call is paired with `parser->depth--`.
static bool descend(StatementParser *parser) {
  if (++parser->depth > ALGORITHM_DEEPEST_NESTING)
    cursor_fail(parser->cursor, parser->cursor->token.span,
                "this statement is nested deeper than the limit of %d levels",
                ALGORITHM_DEEPEST_NESTING);
  return !parser->cursor->has_failed;
}

static bool is_at_closer(const Cursor *cursor) {
  static const char *const closers[] = {"end", "else", "elsif", "or", "}", NULL};
  return cursor->token.kind == TOKEN_END || cursor_sees_any(cursor, closers);
}

// sequence := labeled+
Statement *statements_parse(StatementParser *parser) {
  Statement *first = NULL, **link = &first;
  do
    for (*link = parse_labeled(parser); *link;)
      link = &(*link)->next;
  while (!is_at_closer(parser->cursor));
  return first;
}

// branch := sequence | labeled
static Branch *parse_branch(StatementParser *parser) {
  return new_branch(parser,
                    parser->cursor->uses_braces ? parse_labeled(parser) : statements_parse(parser));
}

// ending := "end" keyword ";" | nothing
static void parse_ending(Cursor *cursor, const char *keyword) {
  if (cursor->uses_braces)
    return;
  if (!cursor_accept(cursor, "end") || !cursor_accept(cursor, keyword))
    cursor_want(cursor, arena_print(cursor->arena, "`end %s`", keyword));
  cursor_expect_semicolon(cursor);
}

// condition := expression keyword | "(" expression ")"
static Phrase *parse_condition(Cursor *cursor, const char *keyword) {
  if (cursor->uses_braces)
    cursor_expect(cursor, "(");
  Phrase *condition = cursor_expression(cursor);
  cursor_expect(cursor, cursor->uses_braces ? ")" : keyword);
  return condition;
}

// arm := branch?, where only the p-syntax may leave it out
static Branch *parse_arm(StatementParser *parser) {
  bool is_empty = !parser->cursor->uses_braces && is_at_closer(parser->cursor);
  return is_empty ? new_branch(parser, NULL) : parse_branch(parser);
}

// arms := condition arm ("elsif" arms | "else" arm)?
static void parse_arms(StatementParser *parser, Statement *statement) {
  Cursor *cursor = parser->cursor;
  statement->phrases = parse_condition(cursor, "then");
  statement->branches = parse_arm(parser);
  if (cursor->uses_braces || !cursor_accept(cursor, "elsif")) {
    statement->branches->next =
        cursor_accept(cursor, "else") ? parse_arm(parser) : new_branch(parser, NULL);
    return;
  }
  Statement *inner = new_statement(parser, STATEMENT_IF, cursor->previous);
  statement->branches->next = new_branch(parser, inner);
  if (descend(parser))
    parse_arms(parser, inner);
  parser->depth--;
}

// if := "if" arms ending
static void parse_if(StatementParser *parser, Statement *statement) {
  parse_arms(parser, statement);
  parse_ending(parser->cursor, "if");
}

// while := "while" condition branch ending
static void parse_while(StatementParser *parser, Statement *statement) {
  statement->phrases = parse_condition(parser->cursor, "do");
  statement->branches = parse_branch(parser);
  parse_ending(parser->cursor, "while");
}

// either := "either" branch ("or" branch)+ ending
static void parse_either(StatementParser *parser, Statement *statement) {
  Branch *last = statement->branches = parse_branch(parser);
  cursor_expect(parser->cursor, "or");
  do
    last = last->next = parse_branch(parser);
  while (cursor_accept(parser->cursor, "or"));
  parse_ending(parser->cursor, "either");
}

// bindings := name ("=" | "\in") expression (("," | ";") bindings | ("do" | ")") branch)
static void parse_bindings(StatementParser *parser, Statement *statement) {
  Cursor *cursor = parser->cursor;
  const char *closer = cursor->uses_braces ? ")" : "do";
  statement->name = cursor_expect_name(cursor, "a name for `with` to bind");
  statement->is_member = cursor_expect_binding(cursor);
  statement->phrases = cursor_expression(cursor);
  bool is_separated = cursor_accept(cursor, ",") || cursor_accept(cursor, ";");
  if (!is_separated || cursor_sees(cursor, closer)) {
    cursor_expect(cursor, closer);
    statement->branches = parse_branch(parser);
    return;
  }
  Statement *inner = new_statement(parser, STATEMENT_WITH, cursor->token);
  statement->branches = new_branch(parser, inner);
  if (descend(parser))
    parse_bindings(parser, inner);
  parser->depth--;
}

// with := "with" "("? bindings ending
static void parse_with(StatementParser *parser, Statement *statement) {
  if (parser->cursor->uses_braces)
    cursor_expect(parser->cursor, "(");
  parse_bindings(parser, statement);
  parse_ending(parser->cursor, "with");
}

// valued := ("await" | "when" | "print" | "assert") expression ";"
static void parse_valued(StatementParser *parser, Statement *statement) {
  statement->phrases = cursor_expression(parser->cursor);
  cursor_expect_semicolon(parser->cursor);
}

// bare := ("skip" | "return") ";"
static void parse_bare(StatementParser *parser, G_GNUC_UNUSED Statement *statement) {
  cursor_expect_semicolon(parser->cursor);
}

// goto := "goto" (name | string) ";"
static void parse_goto(StatementParser *parser, Statement *statement) {
  Cursor *cursor = parser->cursor;
  statement->target = cursor->token.kind == TOKEN_STRING ? cursor_take(cursor)
                                                         : cursor_expect_name(cursor, "a label");
  parser->algorithm->has_goto = true;
  if (statement->kind == STATEMENT_GOTO && !strcmp(statement->target.text, "Done"))
    parser->algorithm->has_goto_done = true;
  cursor_expect_semicolon(cursor);
}

// arguments := "(" (expression ("," expression)*)? ")" ";"
static Phrase *parse_arguments(Cursor *cursor) {
  Phrase *first = NULL;
  cursor_expect(cursor, "(");
  if (!cursor_sees(cursor, ")"))
    for (Phrase *last = first = cursor_expression(cursor); cursor_accept(cursor, ",");)
      last = last->next = cursor_expression(cursor);
  cursor_expect(cursor, ")");
  cursor_expect_semicolon(cursor);
  return first;
}

// call := "call" name arguments ("return" ";" | goto)?
static void parse_call(StatementParser *parser, Statement *statement) {
  Cursor *cursor = parser->cursor;
  statement->name = cursor_expect_name(cursor, "the name of a procedure");
  statement->phrases = parse_arguments(cursor);
  if (parser->callees) {
    Callee *callee = *parser->callees = ARENA_NEW(cursor->arena, Callee, 1);
    callee->name = statement->name.text;
    parser->callees = &callee->next;
  }
  statement->is_tail_call = cursor_accept(cursor, "return");
  if (statement->is_tail_call)
    cursor_expect_semicolon(cursor);
  else if (cursor_accept(cursor, "goto"))
    parse_goto(parser, statement);
}

// assignment := name (("[" | ".") expression)? ":=" expression
static Assignment *parse_assignment(Cursor *cursor) {
  Assignment *assignment = ARENA_NEW(cursor->arena, Assignment, 1);
  Token name = cursor_expect_name(cursor, "a variable");
  assignment->name = name.text;
  assignment->span = name.span;
  if (cursor_sees(cursor, "[") || cursor_sees(cursor, "."))
    assignment->path = cursor_expression(cursor);
  cursor_expect(cursor, ":=");
  assignment->value = cursor_expression(cursor);
  return assignment;
}

// assignments := assignment ("||" assignment)* ";"
static Statement *parse_assignments(StatementParser *parser) {
  Statement *statement = new_statement(parser, STATEMENT_ASSIGN, parser->cursor->token);
  Assignment *last = statement->assignments = parse_assignment(parser->cursor);
  while (cursor_accept(parser->cursor, "||"))
    last = last->next = parse_assignment(parser->cursor);
  cursor_expect_semicolon(parser->cursor);
  return statement;
}

// macro call := name arguments
static Statement *parse_macro_call(StatementParser *parser) {
  Cursor *cursor = parser->cursor;
  const Token *name = arena_copy(cursor->arena, &cursor->token, sizeof *name);
  cursor_take(cursor);
  const Macro *macro = g_hash_table_lookup(parser->macros, name->text);
  if (name->text == parser->macro_name)
    cursor_fail(cursor, name->span, "the macro `%s` is recursive; only a procedure can be",
                name->text);
  else if (!macro)
    cursor_fail(cursor, name->span,
                "no macro `%s` is defined before this point; a procedure needs `call`", name->text);
  const Phrase *arguments = parse_arguments(cursor);
  if (cursor->has_failed)
    return NULL;
  return macro_expand((MacroCall){cursor, macro, name, arguments, parser->depth, &parser->growth});
}

// block := "{" sequence "}" ";"
static Statement *parse_block(StatementParser *parser) {
  Statement *first = statements_parse(parser);
  cursor_expect(parser->cursor, "}");
  cursor_expect_semicolon(parser->cursor);
  return first;
}

static const struct {
  const char *keyword;
  StatementKind kind;
  void (*parse_rest)(StatementParser *, Statement *);
} forms[] = {
    {"if", STATEMENT_IF, parse_if},           {"either", STATEMENT_EITHER, parse_either},
    {"while", STATEMENT_WHILE, parse_while},  {"with", STATEMENT_WITH, parse_with},
    {"await", STATEMENT_AWAIT, parse_valued}, {"when", STATEMENT_AWAIT, parse_valued},
    {"print", STATEMENT_PRINT, parse_valued}, {"assert", STATEMENT_ASSERT, parse_valued},
    {"skip", STATEMENT_SKIP, parse_bare},     {"return", STATEMENT_RETURN, parse_bare},
    {"goto", STATEMENT_GOTO, parse_goto},     {"call", STATEMENT_CALL, parse_call},
};

// statement := if | either | while | with | valued | bare | goto | call | block | macro call
//            | assignments
static Statement *parse_statement(StatementParser *parser) {
  Cursor *cursor = parser->cursor;
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
    if (cursor_accept(cursor, forms[i].keyword)) {
      Statement *statement = new_statement(parser, forms[i].kind, cursor->previous);
      forms[i].parse_rest(parser, statement);
      return statement;
    }
  if (cursor->uses_braces && cursor_accept(cursor, "{"))
    return parse_block(parser);
  if (cursor->token.kind == TOKEN_NAME && !cursor_sees_keyword(cursor))
    return token_is(&cursor->following, "(") ? parse_macro_call(parser) : parse_assignments(parser);
  cursor_want(cursor, "a statement");
  return NULL;
}

// label := name ":" ("+" | "-")?
static Label *parse_label(StatementParser *parser) {
  Cursor *cursor = parser->cursor;
  if (cursor->token.kind != TOKEN_NAME || !token_is(&cursor->following, ":"))
    return NULL;
  Token name = cursor_take(cursor);
  cursor_take(cursor);
  if (parser->macro_name)
    cursor_fail(cursor, name.span, "a macro cannot have a label in it; label its call instead");
  if (!strcmp(name.text, "Done") || !strcmp(name.text, "Error"))
    cursor_fail(cursor, name.span, "the label `%s` is reserved; choose another name", name.text);
  Label label = {.name = name.text, .span = name.span};
  if (cursor_accept(cursor, "+") || cursor_accept(cursor, "-"))
    label.sign = *cursor->previous.text;
  parser->algorithm->has_labels = true;
  parser->algorithm->has_signs |= label.sign != 0;
  return arena_copy(cursor->arena, &label, sizeof label);
}

// labeled := label? statement
static Statement *parse_labeled(StatementParser *parser) {
  Label *label = parse_label(parser);
  Statement *first = descend(parser) ? parse_statement(parser) : NULL;
  parser->depth--;
  if (!first || !label)
    return first;
  if (first->label)
    cursor_fail(parser->cursor, first->label->span, "this statement has the label `%s` already",
                label->name);
  first->label = label;
  return first;
}
