#include "spec/pluscal/cursor.h"

// What is known of an expression so far.
typedef struct {
  Phrase *phrase;
  int depth;
  Token opener;       // The outermost bracket that is open.
  bool in_quantifier; // Before its colon, where a comma does not end the expression.
  bool has_definitions;
  bool is_define_block;
} Reading;

static const char *const openers[] = {"(", "[", "{", "<<", NULL};
static const char *const closers[] = {")", "]", "}", ">>", "]_", ">>_", NULL};

static bool is_any(const Token *token, const char *const *texts) {
  return (token->kind == TOKEN_NAME || token->kind == TOKEN_SYMBOL) &&
         g_strv_contains(texts, token->text);
}

#define IS_ANY(token, ...) is_any(token, (const char *const[]){__VA_ARGS__, NULL})

static Token read_token(Cursor *cursor) {
  Token token = lexer_next(&cursor->lexer);
  if (token.span.start >= cursor->end)
    token.kind = TOKEN_END;
  return token;
}

Cursor cursor_over(Span text, Arena *arena, Result *result) {
  Cursor cursor = {result, arena, lexer_at(text.source, text.start), .end = text.end};
  cursor.token = read_token(&cursor);
  cursor.following = read_token(&cursor);
  return cursor;
}

Token cursor_take(Cursor *cursor) {
  cursor->previous = cursor->token;
  if (cursor->token.kind != TOKEN_END) {
    cursor->token = cursor->following;
    cursor->following = read_token(cursor);
  }
  return cursor->previous;
}

void cursor_fail(Cursor *cursor, Span span, const char *format, ...) {
  if (cursor->has_failed)
    return;
  va_list arguments;
  va_start(arguments, format);
  result_error(cursor->result, place_of(span), "%s",
               arena_print_list(cursor->arena, format, arguments));
  va_end(arguments);
  cursor->has_failed = true;
  cursor->token.kind = cursor->following.kind = TOKEN_END;
}

void cursor_want(Cursor *cursor, const char *wanted) {
  Token found = cursor->token;
  if (found.kind == TOKEN_BAD)
    cursor_fail(cursor, found.span, "%s", found.text);
  else if (found.kind == TOKEN_END)
    cursor_fail(cursor, found.span, "expected %s, but the algorithm's comment ends here", wanted);
  else
    cursor_fail(cursor, found.span, "expected %s, but found `%s`", wanted,
                span_excerpt(found.span, cursor->arena));
}

bool cursor_sees(const Cursor *cursor, const char *text) {
  return IS_ANY(&cursor->token, text);
}

bool cursor_sees_any(const Cursor *cursor, const char *const *texts) {
  return is_any(&cursor->token, texts);
}

bool cursor_sees_keyword(const Cursor *cursor) {
  return IS_ANY(&cursor->token, "assert", "begin", "call", "define", "do", "either", "else",
                "elsif", "end", "fair", "goto", "if", "or", "print", "procedure", "process",
                "return", "skip", "then", "variable", "variables", "while", "with");
}

bool cursor_accept(Cursor *cursor, const char *text) {
  if (!cursor_sees(cursor, text))
    return false;
  cursor_take(cursor);
  return true;
}

void cursor_expect(Cursor *cursor, const char *text) {
  if (!cursor_accept(cursor, text))
    cursor_want(cursor, arena_print(cursor->arena, "`%s`", text));
}

Token cursor_expect_name(Cursor *cursor, const char *wanted) {
  if (cursor->token.kind != TOKEN_NAME)
    cursor_want(cursor, wanted);
  return cursor_take(cursor);
}

void cursor_expect_semicolon(Cursor *cursor) {
  if (!IS_ANY(&cursor->token, "end", "begin", "else", "elsif", "or", "do", "macro", "procedure",
              "process", "fair", "define", "}", "{"))
    cursor_expect(cursor, ";");
}

bool cursor_expect_binding(Cursor *cursor) {
  if (cursor_accept(cursor, "\\in"))
    return true;
  if (!cursor_accept(cursor, "="))
    cursor_want(cursor, "`=` or `\\in`");
  return false;
}

static bool ends_operand(const Token *token) {
  return token->kind != TOKEN_SYMBOL || IS_ANY(token, ")", "]", "}", ">>");
}

static bool is_at_end(const Cursor *cursor, const Reading *reading) {
  const Token *token = &cursor->token;
  bool has_begun = reading->phrase->first;
  if (token->kind == TOKEN_END || token->kind == TOKEN_BAD || IS_ANY(token, ";", ":="))
    return true;
  if (cursor_sees_keyword(cursor))
    return !has_begun || !IS_ANY(&cursor->previous, ".", "[", ",");
  if (reading->depth)
    return false;
  if (is_any(token, closers))
    return true;
  if (reading->is_define_block)
    return false;
  // Outside definitions, a name never follows an operand: a semicolon is missing.
  if (token->kind == TOKEN_NAME)
    return has_begun && !reading->has_definitions && ends_operand(&cursor->previous);
  return token_is(token, "||") || (token_is(token, ",") && !reading->in_quantifier);
}

static bool is_at_field(const Cursor *cursor, const Reading *reading) {
  return reading->phrase->first &&
         (token_is(&cursor->previous, ".") ||
          (IS_ANY(&cursor->previous, "[", ",") && IS_ANY(&cursor->following, ":", "|->")));
}

static bool binds_loosely(const Token *token) {
  const Notation *notation = token->notation;
  return notation && notation->fixity != FIX_NONE && notation->low <= symbols_find("=")->high;
}

static void take_piece(Cursor *cursor, Reading *reading) {
  Token token = cursor->token;
  g_autofree char *spelling =
      g_strndup(token.span.source->text + token.span.start, token.span.end - token.span.start);
  const Piece *last = reading->phrase->last;
  Piece piece = {
      .text = g_intern_string(spelling),
      .is_name = token.kind == TOKEN_NAME && !is_at_field(cursor, reading),
      .is_loose = !reading->depth && binds_loosely(&token),
      .breaks = last ? MIN(token.span.line - last->line, 2) : 0,
      .line = token.span.line,
      .column = token.indent,
      .width = (int)g_utf8_strlen(spelling, -1),
  };
  phrase_append(cursor->arena, reading->phrase, piece);
  if (!reading->depth) {
    reading->opener = token;
    reading->has_definitions |= token_is(&token, "LET");
    if (IS_ANY(&token, "\\A", "\\E", ":"))
      reading->in_quantifier = !token_is(&token, ":");
  }
  reading->depth += is_any(&token, openers) - is_any(&token, closers);
  cursor_take(cursor);
}

// An operator on its own may be the argument of a macro.
static bool lacks_operand(const Cursor *cursor, const Reading *reading) {
  const Notation *notation = cursor->previous.notation;
  return !reading->phrase->first || (reading->phrase->first != reading->phrase->last &&
                                     !reading->depth && notation && notation->fixity == FIX_INFIX);
}

static Phrase *read_phrase(Cursor *cursor, bool is_define_block) {
  Reading reading = {ARENA_NEW(cursor->arena, Phrase, 1), .is_define_block = is_define_block};
  while (!is_at_end(cursor, &reading))
    take_piece(cursor, &reading);
  if (cursor->token.kind == TOKEN_BAD || (!is_define_block && lacks_operand(cursor, &reading)))
    cursor_want(cursor, "an expression");
  if (reading.depth)
    cursor_fail(cursor, reading.opener.span, "this `%s` is not closed before the `%s` on line %d",
                reading.opener.text, span_excerpt(cursor->token.span, cursor->arena),
                cursor->token.span.line);
  return reading.phrase->first ? reading.phrase
                               : phrase_of_text(cursor->arena, "", cursor->token.span.line);
}

Phrase *cursor_expression(Cursor *cursor) {
  return read_phrase(cursor, false);
}

Phrase *cursor_definitions(Cursor *cursor) {
  return read_phrase(cursor, true);
}
