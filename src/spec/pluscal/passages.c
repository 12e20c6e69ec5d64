#include "spec/pluscal/passages.h"

#include "spec/tla/lexer.h"

#define IS_ANY(word, ...) g_strv_contains((const char *const[]){__VA_ARGS__, NULL}, word)

// The start of the first new line that is outside comments, or NULL.
static const char *line_between(const char *at, const char *end) {
  for (int depth = 0; at < end; at++) {
    if (!depth && !strncmp(at, "\\*", 2))
      at = strchrnul(at, '\n');
    if (!depth && *at == '\n')
      return at + 1;
    int change = !strncmp(at, "(*", 2) - !strncmp(at, "*)", 2);
    depth += change;
    at += change != 0;
  }
  return NULL;
}

// What is defined from `first` on, or NULL. A head is `f`, `f(x)`, `f[x \in S]` or `a + b`.
static const char *defined_name(Token first, Lexer lexer) {
  if (first.kind != TOKEN_NAME)
    return NULL;
  Token second = lexer_next(&lexer), token = second;
  for (int depth = 0; token.kind != TOKEN_END; token = lexer_next(&lexer)) {
    int change = (token_is(&token, "(") || token_is(&token, "[")) -
                 (token_is(&token, ")") || token_is(&token, "]"));
    if ((!depth && change <= 0) || token_is(&token, "'"))
      break;
    depth += change;
  }
  if (token_is(&token, "=="))
    return first.text;
  Token third = lexer_next(&lexer), fourth = lexer_next(&lexer);
  bool is_infix = token.span.start == second.span.start && third.kind == TOKEN_NAME &&
                  third.span.line == first.span.line && token_is(&fourth, "==");
  return is_infix ? second.text : NULL;
}

// The name of the passage that begins here, or NULL if none does.
static const char *name_at(Token token, Lexer lexer) {
  bool is_keyword = token.kind == TOKEN_SYMBOL &&
                    IS_ANY(token.text, "VARIABLE", "VARIABLES", "CONSTANT", "CONSTANTS",
                           "RECURSIVE", "LOCAL", "INSTANCE", "ASSUME", "ASSUMPTION", "AXIOM",
                           "THEOREM", "LEMMA", "COROLLARY", "PROPOSITION", "USE", "HIDE", "----");
  return is_keyword ? "" : defined_name(token, lexer);
}

static const char *word_of(Token token, Arena *arena) {
  return token.kind == TOKEN_STRING ? arena_print(arena, "\"%s\"", token.text) : token.text;
}

static Passages cut(const char *text, Arena *arena) {
  Passages passages = {0};
  Source source = {.text = text};
  Lexer lexer = lexer_at(&source, 0);
  const char *behind = text, *end = text + strlen(text);
  int open_lets = 0;
  for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
    const char *line = passages.count ? line_between(behind, text + token.span.start) : text;
    const char *name = line && open_lets <= 0 ? name_at(token, lexer) : NULL;
    if (name || !passages.count)
      ARENA_PUSH(arena, &passages, (Passage){line, .name = name ? name : ""});
    ARENA_PUSH(arena, &VECTOR_LAST(&passages)->words, word_of(token, arena));
    open_lets += token_is(&token, "LET") - token_is(&token, "IN");
    behind = text + token.span.end;
  }
  const char *rest = passages.count ? line_between(behind, end) : text;
  ARENA_PUSH(arena, &passages, (Passage){rest ? rest : end, .name = ""});
  for (int i = 0; i < passages.count; i++)
    passages.items[i].end = i + 1 < passages.count ? passages.items[i + 1].start : end;
  return passages;
}

static bool is_always_generated(const Passage *passage) {
  const Words *words = &passage->words;
  if (strcmp(passage->name, "Termination") != 0)
    return IS_ANY(passage->name, "ProcSet", "Init", "Terminating", "Next", "Spec");
  return words->count > 2 && !strcmp(words->items[words->count - 2], "\"Done\"");
}

// Up to `vars` come the declarations and the `define` block. After it, a translator writes only
// definitions with fixed names, and the actions that those use.
Passages passages_of(const char *text, Arena *arena) {
  Passages passages = cut(text, arena);
  g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
  for (int i = passages.count - 1; i >= 0 && strcmp(passages.items[i].name, "vars") != 0; i--) {
    Passage *passage = &passages.items[i];
    passage->is_added =
        !is_always_generated(passage) && !g_hash_table_contains(used, passage->name);
    for (int j = 0; !passage->is_added && j < passage->words.count; j++)
      g_hash_table_add(used, (char *)passage->words.items[j]);
  }
  return passages;
}

bool passages_disown(Passages *passages, const Passages *fresh) {
  g_autoptr(GHashTable) defined = g_hash_table_new(g_str_hash, g_str_equal);
  VECTOR_EACH(passage, fresh)
    if (*passage->name)
      g_hash_table_add(defined, (char *)passage->name);
  bool has_any = false;
  VECTOR_EACH(passage, passages)
    if (passage->is_added && g_hash_table_contains(defined, passage->name)) {
      passage->is_added = false;
      has_any = true;
    }
  return has_any;
}
