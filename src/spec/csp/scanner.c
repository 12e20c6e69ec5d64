#include "spec/csp/scanner.h"

#include "spec/value/refuse.h"

typedef struct {
  Result *result;
  Span at; // It is empty.
} Scanner;

static const char *rest_of(const Scanner *scanner) {
  return scanner->at.source->text + scanner->at.start;
}

static Span take(Scanner *scanner, size_t length) {
  Span span = scanner->at;
  for (const char *byte = rest_of(scanner), *end = byte + length; byte < end; byte++) {
    scanner->at.line += *byte == '\n';
    scanner->at.column = *byte == '\n' ? 1 : scanner->at.column + ((*byte & 0xc0) != 0x80);
  }
  span.end = scanner->at.start = scanner->at.end = span.start + (int)length;
  return span;
}

static size_t blank_length(const Scanner *scanner) {
  const char *text = rest_of(scanner);
  if (text[0] == '/' && text[1] == '/')
    return strcspn(text, "\n");
  if (text[0] == '/' && text[1] == '*') {
    const char *end = strstr(text + 2, "*/");
    if (!end)
      refuse(scanner->result, scanner->at, "this comment is never closed; add `*/`");
    return end + 2 - text;
  }
  gunichar character = g_utf8_get_char(text);
  return g_unichar_isspace(character) || character == 0xfeff ? g_utf8_next_char(text) - text : 0;
}

static size_t symbol_length(const Scanner *scanner) {
  static const char *const long_ones[] = {
      "|||", "[*]", "<->", "||", "&&", "[]", "<>", "->",  "..",
      "==",  "!=",  "<=",  ">=", "++", "--", "|=", "/\\", "\\/"};
  const char *text = rest_of(scanner);
  for (size_t i = 0; i < G_N_ELEMENTS(long_ones); i++)
    if (!strncmp(text, long_ones[i], strlen(long_ones[i])))
      return strlen(long_ones[i]);
  if (!strchr("()[]{}<>=!?+-*/%&|^,;:.@#\\$", *text))
    refuse(scanner->result, scanner->at, "`%.*s` (U+%04X) has no meaning in CSP#",
           (int)(g_utf8_next_char(text) - text), text, g_utf8_get_char(text));
  return 1;
}

static Word next_word(Scanner *scanner) {
  for (size_t length; (length = blank_length(scanner));)
    take(scanner, length);
  const char *text = rest_of(scanner);
  WordKind kind = !*text                                   ? WORD_END
                  : g_ascii_isdigit(*text)                 ? WORD_NUMBER
                  : g_ascii_isalpha(*text) || *text == '_' ? WORD_NAME
                  : *text == '"'                           ? WORD_STRING
                                                           : WORD_SYMBOL;
  size_t length = kind == WORD_SYMBOL ? symbol_length(scanner) : 0, quotes = kind == WORD_STRING;
  while (kind == WORD_NAME ? g_ascii_isalnum(text[length]) || text[length] == '_'
                           : kind == WORD_NUMBER && g_ascii_isdigit(text[length]))
    length++;
  if (quotes && text[1 + (length = strcspn(text + 1, "\"\n"))] != '"')
    refuse(scanner->result, scanner->at, "this string is not closed on its line");
  g_autofree char *content = g_strndup(text + quotes, length);
  return (Word){kind, g_intern_string(content), take(scanner, length + 2 * quotes)};
}

WordList scanner_scan(const Source *source, Result *result) {
  Scanner scanner = {result, {source, 0, 0, 1, 1}};
  WordList words = {0};
  do
    ARENA_PUSH(&result->arena, &words, next_word(&scanner));
  while (VECTOR_LAST(&words)->kind != WORD_END);
  return words;
}
