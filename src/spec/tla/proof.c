// proof.c: reads theorems and proofs just closely enough to find where they end.
#include "spec/tla/parser.h"

enum { MOST_LEVELS = 256 };

// premise := ["NEW"] [sort] declaration ["\in" expression] | statement
static void parse_premise(Parser *parser) {
  bool is_new = parser_accept(parser, "NEW");
  if (PARSER_AT_ANY(parser, "CONSTANT", "VARIABLE", "STATE", "ACTION", "TEMPORAL")) {
    parser_advance(parser);
  } else if (!is_new) {
    parse_statement(parser);
    return;
  }
  parse_declaration(parser, SYMBOL_BOUND);
  if (parser_accept(parser, "\\in"))
    parse_expression(parser);
}

static bool at_labelled_premises(const Parser *parser) {
  Lexer ahead = parser->lexer;
  Token second = lexer_next(&ahead), third = lexer_next(&ahead);
  return token_is(&second, "::") && token_is(&third, "ASSUME");
}

// statement := expression | [name "::"] "ASSUME" premise ("," premise)* "PROVE" expression
Expression *parse_statement(Parser *parser) {
  if (at_labelled_premises(parser)) {
    parser_advance(parser);
    parser_advance(parser);
  }
  if (!parser_accept(parser, "ASSUME"))
    return parse_expression(parser);
  parser_descend(parser);
  do
    parse_premise(parser);
  while (parser_accept(parser, ","));
  parser_expect(parser, "PROVE", "after the assumptions");
  parse_expression(parser);
  parser->depth--;
  return NULL;
}

static void parse_fact_list(Parser *parser) {
  do
    if (parser_accept(parser, "MODULE"))
      parser_expect_name(parser, "a module's name");
    else
      parse_argument(parser);
  while (parser_accept(parser, ","));
}

// facts := ["ONLY"] [list] [("DEF" | "DEFS") list]
void parse_facts(Parser *parser) {
  parser_accept(parser, "ONLY");
  if (!PARSER_AT_ANY(parser, "DEF", "DEFS"))
    parse_fact_list(parser);
  if (parser_accept(parser, "DEF") || parser_accept(parser, "DEFS"))
    parse_fact_list(parser);
}

// A step's number after one of these is a reference to that step.
static bool wants_operand(const Token *token) {
  return (token->notation && token->notation->fixity == FIX_INFIX) || token_is(token, ",") ||
         token_is(token, "BY") || token_is(token, "ONLY") || token_is(token, "USE") ||
         token_is(token, "HIDE") || token_is(token, "DEF");
}

// Passes over steps, up to the QED of the first one's level.
static void skip_steps(Parser *parser) {
  long levels[MOST_LEVELS + 1] = {-1};
  int depth = 0;
  Token before = {0};
  do {
    if (parser->token.kind == TOKEN_END || parser->token.kind == TOKEN_BAD ||
        parser_at(parser, "====") || depth == MOST_LEVELS)
      parser_fail(parser, "a QED step to end the proof");
    Token token = parser_advance(parser);
    if (token.kind == TOKEN_STEP && !wants_operand(&before)) {
      bool opens = token.text[1] == '+' || !depth || token_is(&before, "PROOF");
      long level =
          g_ascii_isdigit(token.text[1]) ? strtol(token.text + 1, NULL, 10) : levels[depth] + opens;
      if (level > levels[depth])
        levels[++depth] = level;
    }
    depth -= token_is(&token, "QED");
    before = token;
  } while (depth);
}

// proof := ["PROOF"] ("OBVIOUS" | "OMITTED" | "BY" facts | steps proof) | nothing
void parse_proof(Parser *parser) {
  parser_accept(parser, "PROOF");
  while (parser->token.kind == TOKEN_STEP) {
    skip_steps(parser);
    parser_accept(parser, "PROOF");
  }
  if (parser_accept(parser, "BY"))
    parse_facts(parser);
  else if (!parser_accept(parser, "OBVIOUS"))
    parser_accept(parser, "OMITTED");
}
