#include "spec/tla/parser.h"

#include "spec/tla/habits.h"
#include "spec/value/value.h"

Parser parser_new(Lexer lexer, Result *result) {
  Parser parser = {result, &result->arena, .lexer = lexer};
  parser_advance(&parser);
  return parser;
}

Token parser_advance(Parser *parser) {
  Token taken = parser->token;
  // See order.h.
  if (parser->module && taken.kind != TOKEN_STRING && !taken.span.source->is_bundled)
    value_of_string(taken.text);
  parser->previous = taken.span;
  parser->token = lexer_next(&parser->lexer);
  return taken;
}

Token parser_peek(const Parser *parser) {
  Lexer ahead = parser->lexer;
  return lexer_next(&ahead);
}

bool parser_at_any(const Parser *parser, const char *const *symbols) {
  return parser->token.kind == TOKEN_SYMBOL && g_strv_contains(symbols, parser->token.text);
}

bool parser_accept(Parser *parser, const char *symbol) {
  bool is_there = parser_at(parser, symbol);
  if (is_there)
    parser_advance(parser);
  return is_there;
}

void parser_fail(Parser *parser, const char *wanted) {
  Token token = parser->token;
  if (token.kind == TOKEN_BAD)
    refuse(parser->result, token.span, "%s", token.text);
  if (token.kind == TOKEN_END)
    refuse(parser->result, parser->previous.source ? parser->previous : token.span,
           "wanted %s, but the text ends here", wanted);
  refuse(parser->result, token.span, "wanted %s, but found `%s`%s", wanted,
         span_excerpt(token.span, parser->arena),
         parser_is_fenced(parser) ? ", which is not to the right of the bullet above"
                                  : habits_advice(token.span));
}

void parser_expect(Parser *parser, const char *symbol, const char *purpose) {
  if (!parser_accept(parser, symbol))
    parser_fail(parser, arena_print(parser->arena, "`%s` %s", symbol, purpose));
}

void parser_close(Parser *parser, const char *symbol, Span open) {
  if (!parser_accept(parser, symbol))
    parser_fail(parser, arena_print(parser->arena, "`%s` to close the `%s` of line %d", symbol,
                                    span_excerpt(open, parser->arena), place_of(open).line));
}

Token parser_expect_name(Parser *parser, const char *wanted) {
  if (parser->token.kind != TOKEN_NAME)
    parser_fail(parser, wanted);
  return parser_advance(parser);
}

void parser_descend(Parser *parser) {
  workspace_poll();
  if (++parser->depth > PARSER_MOST_DEPTH)
    refuse(parser->result, parser->token.span, "this is nested more than %d deep",
           PARSER_MOST_DEPTH);
}

Expression *parser_new_expression(Parser *parser, ExpressionKind kind, Span span) {
  Expression *expression = ARENA_NEW(parser->arena, Expression, 1);
  *expression = (Expression){kind, .span = span};
  return expression;
}

Symbol *parser_new_symbol(Parser *parser, SymbolKind kind, const char *name, Span span) {
  Symbol *symbol = ARENA_NEW(parser->arena, Symbol, 1);
  *symbol = (Symbol){kind, name, span, parser->module, .ceiling = LEVEL_TEMPORAL};
  return symbol;
}

void parser_add_operand(Parser *parser, Expression *expression, Expression *operand) {
  ARENA_PUSH(parser->arena, &expression->operands, operand);
}

Expression *parser_finish(Parser *parser, Expression *expression) {
  expression->span = span_through(expression->span, parser->previous);
  return expression;
}
