// lexer.h: the tokens of TLA+. Configurations and PlusCal are made of the same ones.
#pragma once

#include "base/source.h"
#include "spec/tla/symbols.h"

typedef enum {
  TOKEN_END,
  TOKEN_BAD, // Its text says what is wrong.
  TOKEN_NAME,
  TOKEN_NUMBER, // Its text is as written: 12, \h1F or 1.5.
  TOKEN_STRING, // Its text is the content, with the escapes undone.
  TOKEN_SYMBOL, // Also keywords, `WF_`, `SF_`, `----` and `====`. Its text is the first spelling.
  TOKEN_STEP,   // The number of a proof step, such as <2>a.
} TokenKind;

enum { LEXER_TAB_WIDTH = 8 }; // As for TLC.

typedef struct {
  TokenKind kind;
  const char *text; // Interned by GLib, so equal texts are one pointer.
  const Notation *notation;
  Span span;
  int indent; // The column with tabs expanded, which is what aligns bullets.
} Token;

// A copy goes on independently, which is how to look ahead.
typedef struct {
  const Source *source;
  int offset, line, column, indent;
  int tab_width;
} Lexer;

Lexer lexer_at(const Source *source, int offset);

// Passes over comments.
Token lexer_next(Lexer *lexer);

// The offset of the first `---- MODULE`, or -1.
int lexer_find_module(const Source *source);

static inline bool token_is(const Token *token, const char *symbol) {
  return token->kind == TOKEN_SYMBOL && !strcmp(token->text, symbol);
}
