// brackets.c: parses the many things that begin with a brace, a square bracket or `<<`.
#include "spec/tla/parser.h"

static bool is_plain_name(const Expression *expression) {
  return expression->kind == EXPRESSION_NAME && !expression->operands.count &&
         !expression->qualifier && !expression->has_parentheses;
}

// What was parsed as `x \in S` or `<<x, y>> \in S` may turn out to be a binder.
static bool take_as_binder(Parser *parser, const Expression *test, Expression *into) {
  if (!expression_is(test, "\\in") || test->has_parentheses)
    return false;
  Expression *pattern = operand(test, 0);
  Binder binder = {.is_tuple = pattern->kind == EXPRESSION_TUPLE, .domain = operand(test, 1)};
  Expressions names = binder.is_tuple ? pattern->operands : (Expressions){&pattern, 1, 1};
  VECTOR_EACH(name, &names) {
    if (!is_plain_name(*name))
      return false;
    ARENA_PUSH(parser->arena, &binder.names,
               parser_new_symbol(parser, SYMBOL_BOUND, (*name)->text, (*name)->span));
  }
  if (names.count)
    ARENA_PUSH(parser->arena, &into->binders, binder);
  return names.count;
}

static void add_binders(Parser *parser, Expression *into) {
  Binders more = parse_binders(parser);
  if (!more.items[0].domain)
    parser_fail(parser, "`\\in` and a set");
  VECTOR_EACH(binder, &more)
    ARENA_PUSH(parser->arena, &into->binders, *binder);
}

// braces := "{" [list | binder ":" expression | expression ":" binders] "}"
Expression *parse_braces(Parser *parser) {
  Span open = parser_advance(parser).span;
  Expression *set = parser_new_expression(parser, EXPRESSION_SET, open);
  if (!parser_at(parser, "}"))
    parse_list(parser, set);
  if (set->operands.count == 1 && parser_accept(parser, ":")) {
    set->kind = take_as_binder(parser, operand(set, 0), set) ? EXPRESSION_FILTER : EXPRESSION_MAP;
    if (set->kind == EXPRESSION_FILTER)
      set->operands.items[0] = parse_expression(parser);
    else
      add_binders(parser, set);
  }
  parser_close(parser, "}", open);
  return set;
}

// Some keywords, such as STATE and DEF, are fine as fields.
Expression *parse_field(Parser *parser) {
  bool is_keyword = parser->token.kind == TOKEN_SYMBOL && g_ascii_isalpha(*parser->token.text);
  Token name = is_keyword ? parser_advance(parser) : parser_expect_name(parser, "a field's name");
  Expression *field = parser_new_expression(parser, EXPRESSION_STRING, name.span);
  field->text = name.text;
  return field;
}

// keys := "[" list "]". Several keys are one tuple.
Expression *parse_keys(Parser *parser) {
  int outer_fence = parser->fence;
  parser->fence = 0;
  Span open = parser_advance(parser).span;
  Expression *keys = parser_new_expression(parser, EXPRESSION_TUPLE, open);
  parse_list(parser, keys);
  parser_close(parser, "]", open);
  parser->fence = outer_fence;
  return keys->operands.count == 1 ? operand(keys, 0) : parser_finish(parser, keys);
}

// fields := field arrow expression ("," fields)*
static void parse_fields(Parser *parser, Expression *record, const char *arrow) {
  do {
    Expression *field = parse_field(parser);
    for (int i = 0; i < record->operands.count; i += 2)
      if (operand(record, i)->text == field->text)
        refuse(parser->result, field->span, "the field `%s` comes twice", field->text);
    parser_add_operand(parser, record, field);
    parser_expect(parser, arrow, "after the field's name");
    parser_add_operand(parser, record, parse_expression(parser));
  } while (parser_accept(parser, ","));
}

// update := "!" ("." field | keys)+ "=" expression
static Expression *parse_update(Parser *parser) {
  Expression *update = parser_new_expression(parser, EXPRESSION_UPDATE, parser->token.span);
  update->symbol =
      parser_new_symbol(parser, SYMBOL_BOUND, g_intern_static_string("@"), update->span);
  parser_expect(parser, "!", "to begin a change, as in ![key] = value");
  if (!PARSER_AT_ANY(parser, ".", "["))
    parser_fail(parser, "`[` or `.` after `!`");
  while (PARSER_AT_ANY(parser, ".", "["))
    parser_add_operand(parser, update,
                       parser_accept(parser, ".") ? parse_field(parser) : parse_keys(parser));
  parser_expect(parser, "=", "and the new value");
  parser_add_operand(parser, update, parse_expression(parser));
  return parser_finish(parser, update);
}

// function := binders "|->" expression, where the first binder may have been taken already
static void parse_function(Parser *parser, Expression *function) {
  function->kind = EXPRESSION_FUNCTION;
  if (!function->binders.count || parser_accept(parser, ","))
    add_binders(parser, function);
  parser_expect(parser, "|->", "after the function's domain");
  function->operands.count = 0;
  parser_add_operand(parser, function, parse_expression(parser));
}

// rest := "->" expression | "EXCEPT" update ("," update)* | the rest of a function
static void parse_after_expression(Parser *parser, Expression *whole) {
  if (parser_accept(parser, "->")) {
    whole->kind = EXPRESSION_FUNCTIONS;
    parser_add_operand(parser, whole, parse_expression(parser));
  } else if (parser_accept(parser, "EXCEPT")) {
    whole->kind = EXPRESSION_EXCEPT;
    do
      parser_add_operand(parser, whole, parse_update(parser));
    while (parser_accept(parser, ","));
  } else if (take_as_binder(parser, operand(whole, 0), whole)) {
    parse_function(parser, whole);
  } else {
    parser_fail(parser, "`->`, `EXCEPT` or `]_` (a record is written [a |-> 1])");
  }
}

// square := "[" (fields | function | expression rest) "]" | "[" expression "]_" atom
Expression *parse_square_brackets(Parser *parser) {
  Span open = parser_advance(parser).span;
  Expression *whole = parser_new_expression(parser, EXPRESSION_SQUARE, open);
  Token next = parser_peek(parser);
  if (token_is(&next, "|->") || token_is(&next, ":")) {
    whole->kind = token_is(&next, ":") ? EXPRESSION_RECORDS : EXPRESSION_RECORD;
    parse_fields(parser, whole, next.text);
  } else if (token_is(&next, ",")) {
    parse_function(parser, whole);
  } else {
    parser_add_operand(parser, whole, parse_expression(parser));
    if (parser_accept(parser, "]_")) {
      parser_add_operand(parser, whole, parse_atom(parser));
      return whole;
    }
    parse_after_expression(parser, whole);
  }
  parser_close(parser, "]", open);
  return whole;
}

// angle := "<<" [list] ">>" | "<<" expression ">>_" atom
Expression *parse_angle_brackets(Parser *parser) {
  Span open = parser_advance(parser).span;
  Expression *whole = parser_new_expression(parser, EXPRESSION_TUPLE, open);
  if (!parser_at(parser, ">>"))
    parse_list(parser, whole);
  if (whole->operands.count == 1 && parser_accept(parser, ">>_")) {
    whole->kind = EXPRESSION_ANGLE;
    parser_add_operand(parser, whole, parse_atom(parser));
  } else {
    parser_close(parser, ">>", open);
  }
  return whole;
}
