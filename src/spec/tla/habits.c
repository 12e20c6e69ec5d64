#include "spec/tla/habits.h"

#include "spec/tla/lexer.h"

static const char *advice_for(const Token *token, const Token *next, int equals_signs) {
  static const char *const rows[][3] = {
      {"!", "=", "; \"not equal\" is written `#` or `/=`"},
      {"&&", NULL, "; \"and\" is written `/\\`"},
      {"||", NULL, "; \"or\" is written `\\/`"},
      {"//", NULL, "; a comment begins with `\\*`"},
      {":=", NULL, "; an action sets a variable as in x' = 1"},
      {"[]", "ELSE", "; the last arm of a CASE begins with OTHER"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
    if (token_is(token, rows[i][0]) && (!rows[i][1] || token_is(next, rows[i][1])))
      return rows[i][2];
  if (token_is(token, "\\") && next->kind == TOKEN_NAME && next->span.start == token->span.end)
    return "; check the spelling of the word after the backslash, such as \\in or \\subseteq";
  return equals_signs > 1 ? "; `==` defines, and `=` compares" : NULL;
}

const char *habits_advice(Span span) {
  int start = span.start, equals_signs = 0;
  while (start && span.source->text[start - 1] != '\n')
    start--;
  Lexer lexer = lexer_at(span.source, start);
  Token token = lexer_next(&lexer);
  while (token.kind != TOKEN_END && token.span.start <= span.end) {
    Token next = lexer_next(&lexer);
    equals_signs = token_is(&token, "LET") ? 0 : equals_signs + token_is(&token, "==");
    const char *advice = advice_for(&token, &next, equals_signs);
    if (advice)
      return advice;
    token = next;
  }
  return "";
}
