// cursor.h: reads the tokens and expressions of an algorithm. Only the first error is reported, and
// after it every token is the end, so a rule need not test for failure to come to a stop.
#pragma once

#include "spec/pluscal/algorithm.h"

typedef struct {
  Result *result;
  Arena *arena;
  Lexer lexer;
  int end; // The offset at which the algorithm's comment closes.
  Token previous, token, following;
  bool has_failed;
  bool uses_braces; // The c-syntax.
} Cursor;

Cursor cursor_over(Span text, Arena *arena, Result *result);

Token cursor_take(Cursor *cursor);

// Whether the next token is this word or symbol.
bool cursor_sees(const Cursor *cursor, const char *text);
// The list ends in NULL.
bool cursor_sees_any(const Cursor *cursor, const char *const *texts);
bool cursor_sees_keyword(const Cursor *cursor);
bool cursor_accept(Cursor *cursor, const char *text);
void cursor_expect(Cursor *cursor, const char *text);
Token cursor_expect_name(Cursor *cursor, const char *wanted);

// It may be left out before a word or brace that ends or begins a part of the algorithm.
void cursor_expect_semicolon(Cursor *cursor);

// Takes `=` or `\in`, and tells whether it was `\in`.
bool cursor_expect_binding(Cursor *cursor);

// These never return NULL or an empty phrase.
Phrase *cursor_expression(Cursor *cursor);
Phrase *cursor_definitions(Cursor *cursor);

void cursor_fail(Cursor *cursor, Span span, const char *format, ...) PRINTS(3);
// Says that this was wanted in place of the next token.
void cursor_want(Cursor *cursor, const char *wanted);
