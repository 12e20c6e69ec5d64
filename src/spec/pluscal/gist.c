#include "spec/pluscal/gist.h"

#include "base/words.h"
#include "spec/tla/lexer.h"

// A unit is the words of one declaration or definition. A word that is dropped becomes empty.

#define IS_ANY(word, ...) g_strv_contains((const char *const[]){__VA_ARGS__, NULL}, word)

static const char *word_at(const Words *unit, int index) {
  return 0 <= index && index < unit->count ? unit->items[index] : "";
}

static bool is(const Words *unit, int index, const char *word) {
  return !strcmp(word_at(unit, index), word);
}

// The index at which the words occur in a row, or -1.
static int find(const Words *unit, const char *const *words) {
  for (int start = 0; start < unit->count; start++) {
    int length = 0;
    while (words[length] && is(unit, start + length, words[length]))
      length++;
    if (!words[length])
      return start;
  }
  return -1;
}

#define FIND(unit, ...) find(unit, (const char *const[]){__VA_ARGS__, NULL})

static int by_text(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

// Sorts the list of names that begins at `start`, and drops its punctuation.
static void sort_names(Words *unit, int start) {
  int end = start;
  while (is(unit, end + 1, ","))
    end += 2;
  if (end >= unit->count)
    return;
  for (int i = start + 1; i < end; i += 2)
    unit->items[i] = "";
  qsort(unit->items + start, end + 1 - start, sizeof *unit->items, by_text);
}

static bool ends_conjunct(const Words *unit, int index) {
  return index == unit->count || IS_ANY(unit->items[index], "/\\", "\\/", "ELSE");
}

static void even_out_unchanged(Words *unit) {
  for (int i = 0; i < unit->count; i++)
    if (is(unit, i, "UNCHANGED") && is(unit, i + 1, "<<")) {
      sort_names(unit, i + 2);
    } else if (is(unit, i + 1, "'") && is(unit, i + 2, "=") && is(unit, i + 3, unit->items[i]) &&
               ends_conjunct(unit, i + 4)) {
      unit->items[i] = "UNCHANGED";
      unit->items[i + 1] = unit->items[i + 2] = "";
    }
}

// Drops those around the whole of an assigned or initial value.
static void drop_outer_parentheses(Words *unit) {
  VECTOR(int) open = {0};
  for (int i = 0; i < unit->count; i++)
    if (is(unit, i, "(")) {
      VECTOR_PUSH(&open, i);
    } else if (is(unit, i, ")") && open.count) {
      int start = open.items[--open.count];
      if (IS_ANY(word_at(unit, start - 1), "=", "\\in") && ends_conjunct(unit, i + 1))
        unit->items[start] = unit->items[i] = "";
    }
  VECTOR_FREE(&open);
}

static void drop_first_bullets(Words *unit) {
  for (int i = unit->count - 1; i > 0; i--)
    if (is(unit, i, "/\\") && IS_ANY(unit->items[i - 1], "==", "/\\", "\\/", ":", "IN"))
      unit->items[i] = "";
}

static void drop_connectives(Words *unit) {
  VECTOR_EACH(word, unit)
    if (IS_ANY(*word, "(", ")", "/\\", "\\/"))
      *word = "";
}

// Old versions have a CASE even for one process.
static void drop_lone_case(Words *unit) {
  int start = FIND(unit, "pc", "=", "[", "self", "\\in", "ProcSet", "|->", "CASE");
  for (int i = start; start >= 0 && i < unit->count; i++)
    if (is(unit, i, "[]"))
      return;
  for (int i = start + 7; start >= 0 && i < unit->count - 2; i++)
    unit->items[i] = "";
}

// Drops the disjunct for when all is done, which old versions write in place.
static bool drop_terminating(Words *unit) {
  int start = FIND(unit, "Terminating");
  if (start < 0)
    start = FIND(unit, "\\A", "self", "\\in", "ProcSet");
  if (start < 0)
    start = FIND(unit, "pc", "=", "\"Done\"");
  if (start >= 0)
    unit->count = start;
  return start >= 0;
}

typedef struct {
  GString *spec, *other;
  bool has_fairness, has_termination, has_terminating;
} Summary;

// Returns false if the whole unit is to be left out.
static bool simplify(Summary *summary, Words *unit) {
  summary->has_termination |= is(unit, 0, "Termination");
  if (IS_ANY(word_at(unit, 0), "vars", "Terminating", "Termination"))
    return false;
  if (IS_ANY(word_at(unit, 0), "VARIABLE", "VARIABLES")) {
    sort_names(unit, 1);
    return true;
  }
  bool lists_actions = is(unit, 0, "Next") && FIND(unit, "'") < 0;
  if (lists_actions)
    summary->has_terminating = drop_terminating(unit);
  if (is(unit, 0, "Spec"))
    summary->has_fairness = FIND(unit, "WF_") >= 0 || FIND(unit, "SF_") >= 0;
  if (lists_actions || is(unit, 0, "Spec"))
    drop_connectives(unit);
  drop_lone_case(unit);
  drop_outer_parentheses(unit);
  even_out_unchanged(unit);
  drop_first_bullets(unit);
  return true;
}

static void add_unit(Summary *summary, Words *unit) {
  GString *text = is(unit, 0, "Spec") ? summary->spec : summary->other;
  if (simplify(summary, unit))
    VECTOR_EACH(word, unit)
      if (**word)
        g_string_append_c(g_string_append(text, *word), ' ');
  unit->count = 0;
}

static const char *word_of(Token token, Arena *arena) {
  if (token.kind != TOKEN_STRING)
    return token.text;
  return g_str_has_prefix(token.text, "Failure of assertion at ")
             ? "\"Failure\""
             : arena_print(arena, "\"%s\"", token.text);
}

Gist gist_of(const char *translation, Arena *arena) {
  g_autoptr(GString) spec = g_string_new("");
  g_autoptr(GString) other = g_string_new("");
  Summary summary = {spec, .other = other};
  Lexer lexer = lexer_at(&(Source){.text = translation}, 0);
  Words unit = {0};
  Token token = lexer_next(&lexer);
  for (int margin = token.indent; token.kind != TOKEN_END; token = lexer_next(&lexer)) {
    if (token.indent <= margin)
      add_unit(&summary, &unit);
    VECTOR_PUSH(&unit, word_of(token, arena));
  }
  add_unit(&summary, &unit);
  VECTOR_FREE(&unit);
  return (Gist){arena_copy(arena, spec->str, spec->len + 1),
                arena_copy(arena, other->str, other->len + 1), !spec->len && !other->len,
                summary.has_fairness, summary.has_termination && !summary.has_terminating};
}
