// parser.h: what the parsers of modules, proofs, expressions and configurations share. Each of them
// refuses its input at the first mistake.
#pragma once

#include "spec/tla/lexer.h"
#include "spec/tla/syntax.h"
#include "spec/value/refuse.h"

enum { PARSER_MOST_DEPTH = 20000 };

typedef struct {
  Result *result;
  Arena *arena;
  Lexer lexer;
  Token token;
  Span previous;
  Module *module, *outermost;
  int fence; // The column of the innermost bullet. Whatever is not to its right ends the item.
  int depth;
} Parser;

Parser parser_new(Lexer lexer, Result *result);
Token parser_advance(Parser *parser);
Token parser_peek(const Parser *parser);

static inline bool parser_at(const Parser *parser, const char *symbol) {
  return token_is(&parser->token, symbol);
}

// `symbols` ends in NULL.
bool parser_at_any(const Parser *parser, const char *const *symbols);
#define PARSER_AT_ANY(parser, ...) parser_at_any(parser, (const char *const[]){__VA_ARGS__, NULL})

static inline bool parser_is_fenced(const Parser *parser) {
  return parser->token.indent <= parser->fence;
}

bool parser_accept(Parser *parser, const char *symbol);
// `purpose` ends the sentence "wanted `symbol` ...".
void parser_expect(Parser *parser, const char *symbol, const char *purpose);
void parser_close(Parser *parser, const char *symbol, Span open);
Token parser_expect_name(Parser *parser, const char *wanted);
_Noreturn void parser_fail(Parser *parser, const char *wanted);

// Counts one more level of nesting. The caller puts `depth` back.
void parser_descend(Parser *parser);

Expression *parser_new_expression(Parser *parser, ExpressionKind kind, Span span);
Symbol *parser_new_symbol(Parser *parser, SymbolKind kind, const char *name, Span span);
void parser_add_operand(Parser *parser, Expression *expression, Expression *operand);
// Extends the expression's span to the last token that was taken.
Expression *parser_finish(Parser *parser, Expression *expression);

// expression.c
Expression *parse_expression(Parser *parser);
Expression *parse_argument(Parser *parser);
Expression *parse_name(Parser *parser);
Expression *parse_atom(Parser *parser);
Binders parse_binders(Parser *parser);
void parse_list(Parser *parser, Expression *into);

// brackets.c
Expression *parse_braces(Parser *parser);
Expression *parse_square_brackets(Parser *parser);
Expression *parse_angle_brackets(Parser *parser);
Expression *parse_keys(Parser *parser);
Expression *parse_field(Parser *parser);

// units.c
Module *parse_module(Parser *parser);
Symbol *parse_declaration(Parser *parser, SymbolKind kind);
void parse_definitions(Parser *parser, Symbols *into);

// proof.c
Expression *parse_statement(Parser *parser);
void parse_facts(Parser *parser);
void parse_proof(Parser *parser);
