#include "spec/tla/lexer.h"

#define DIGITS "0123456789"
#define WORD_CHARACTERS DIGITS "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static const char *rest_of(const Lexer *lexer) {
  return lexer->source->text + lexer->offset;
}

static void advance(Lexer *lexer, size_t bytes) {
  for (; bytes; bytes--) {
    char byte = lexer->source->text[lexer->offset++];
    if (byte == '\n') {
      lexer->line++;
      lexer->column = lexer->indent = 1;
    } else if ((byte & 0xc0) != 0x80) {
      lexer->column++;
      lexer->indent += byte == '\t' ? lexer->tab_width - (lexer->indent - 1) % lexer->tab_width : 1;
    }
  }
}

Lexer lexer_at(const Source *source, int offset) {
  Lexer lexer = {source, 0, 1, 1, 1, LEXER_TAB_WIDTH};
  advance(&lexer, offset);
  return lexer;
}

static bool begins(const char *text, const char *start) {
  return !strncmp(text, start, strlen(start));
}

// Returns 0 if the comment is never closed.
static size_t block_comment_length(const char *text) {
  int depth = 0;
  for (const char *at = text; *at; at++) {
    int change = begins(at, "(*") - begins(at, "*)");
    at += change != 0;
    depth += change;
    if (!depth)
      return at + 1 - text;
  }
  return 0;
}

static size_t blank_length(const char *text) {
  gunichar character = g_utf8_get_char(text);
  if (g_unichar_isspace(character) || character == 0xfeff)
    return g_utf8_next_char(text) - text;
  if (begins(text, "\\*"))
    return strcspn(text, "\n");
  return begins(text, "(*") ? block_comment_length(text) : 0;
}

static Token take(Lexer *lexer, TokenKind kind, size_t length, const char *text) {
  g_autofree char *written = text ? NULL : g_strndup(rest_of(lexer), length);
  Span span = {lexer->source, lexer->offset, lexer->offset + (int)length, lexer->line,
               lexer->column};
  Token token = {kind, g_intern_string(text ? text : written), NULL, span, lexer->indent};
  advance(lexer, length);
  return token;
}

static Token take_string(Lexer *lexer) {
  static const char escapes[] = "\"\\tnfr", meanings[] = "\"\\\t\n\f\r";
  g_autoptr(GString) content = g_string_new("");
  const char *text = rest_of(lexer), *at = text + 1;
  for (; *at != '"'; at++) {
    if (!*at || *at == '\n')
      return take(lexer, TOKEN_BAD, 1, "this string is not closed on its line");
    if (begins(at, "\uFFFD"))
      return take(lexer, TOKEN_BAD, 1, "this string is not in UTF-8; save the file as UTF-8");
    const char *escape = *at == '\\' && at[1] ? strchr(escapes, at[1]) : NULL;
    if (*at == '\\' && !escape)
      return take(lexer, TOKEN_BAD, 1, "in a string, a backslash is written `\\\\`");
    g_string_append_c(content, escape ? meanings[escape - escapes] : *at);
    at += escape != NULL;
  }
  return take(lexer, TOKEN_STRING, at + 1 - text, content->str);
}

static Token take_word(Lexer *lexer, size_t length) {
  const char *text = rest_of(lexer);
  if (begins(text, "WF_") || begins(text, "SF_"))
    return take(lexer, TOKEN_SYMBOL, strlen("WF_"), NULL);
  if (strspn(text, DIGITS) == length) {
    size_t fraction = text[length] == '.' ? strspn(text + length + 1, DIGITS) : 0;
    return take(lexer, TOKEN_NUMBER, length + (fraction ? fraction + 1 : 0), NULL);
  }
  Token token = take(lexer, TOKEN_NAME, length, NULL);
  if (symbols_is_keyword(token.text)) {
    token.kind = TOKEN_SYMBOL;
    token.notation = symbols_find(token.text);
  }
  return token;
}

// As in \b101, \o17 and \h1F.
static size_t based_number_length(const char *text) {
  int base = *text == '\\' ? g_ascii_tolower(text[1]) : 0;
  size_t digits = base == 'b'   ? strspn(text + 2, "01")
                  : base == 'o' ? strspn(text + 2, "01234567")
                  : base == 'h' ? strspn(text + 2, DIGITS "abcdefABCDEF")
                                : 0;
  return digits ? digits + 2 : 0;
}

static size_t step_length(const char *text) {
  if (*text != '<')
    return 0;
  size_t length = 1 + (text[1] == '*' || text[1] == '+' ? 1 : strspn(text + 1, DIGITS));
  if (length == 1 || text[length] != '>' || text[length + 1] == '>')
    return 0;
  length += 1 + strspn(text + length + 1, WORD_CHARACTERS "*-");
  return length + strspn(text + length, ".");
}

static Token take_symbol(Lexer *lexer) {
  static const char *const number_sets[][2] = {{"ℕ", "Nat"}, {"ℤ", "Int"}, {"ℝ", "Real"}};
  const char *text = rest_of(lexer);
  for (size_t i = 0; i < G_N_ELEMENTS(number_sets); i++)
    if (begins(text, number_sets[i][0]))
      return take(lexer, TOKEN_NAME, strlen(number_sets[i][0]), number_sets[i][1]);
  size_t length;
  const Notation *notation = symbols_match(text, &length);
  if (notation) {
    Token token = take(lexer, TOKEN_SYMBOL, length, notation->spellings[0]);
    token.notation = notation;
    return token;
  }
  int size = (int)(g_utf8_next_char(text) - text);
  g_autofree char *message =
      begins(text, "\uFFFD") ? g_strdup("this character is not in UTF-8; save the file as UTF-8")
                             : g_strdup_printf("`%.*s` (U+%04X) has no meaning in TLA+", size, text,
                                               g_utf8_get_char(text));
  return take(lexer, TOKEN_BAD, size, message);
}

Token lexer_next(Lexer *lexer) {
  for (size_t length; (length = blank_length(rest_of(lexer)));)
    advance(lexer, length);
  const char *text = rest_of(lexer);
  if (!*text)
    return take(lexer, TOKEN_END, 0, "the end of the file");
  if (begins(text, "(*"))
    return take(lexer, TOKEN_BAD, strlen(text), "this comment is never closed; add `*)`");
  if (*text == '"')
    return take_string(lexer);
  if (begins(text, "----"))
    return take(lexer, TOKEN_SYMBOL, strspn(text, "-"), "----");
  if (begins(text, "===="))
    return take(lexer, TOKEN_SYMBOL, strspn(text, "="), "====");
  if (g_ascii_isalnum(*text) || *text == '_')
    return take_word(lexer, strspn(text, WORD_CHARACTERS));
  if (based_number_length(text))
    return take(lexer, TOKEN_NUMBER, based_number_length(text), NULL);
  return step_length(text) ? take(lexer, TOKEN_STEP, step_length(text), NULL) : take_symbol(lexer);
}

int lexer_find_module(const Source *source) {
  for (const char *at = source->text; (at = strstr(at, "----"));) {
    const char *rule = at;
    at += strspn(at, "-");
    if (begins(at + strspn(at, " \t"), "MODULE"))
      return (int)(rule - source->text);
  }
  return -1;
}
