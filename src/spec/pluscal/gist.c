#include "spec/pluscal/gist.h"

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

static void close_gaps(Words *unit) {
  int count = 0;
  VECTOR_EACH(word, unit)
    if (**word)
      unit->items[count++] = *word;
  unit->count = count;
}

// Leaves only the connectives that stand between two things.
static void drop_grouping(Words *unit) {
  VECTOR_EACH(word, unit)
    if (IS_ANY(*word, "(", ")"))
      *word = "";
  close_gaps(unit);
  for (int i = unit->count - 1; i > 0; i--)
    if (IS_ANY(unit->items[i], "/\\", "\\/") &&
        IS_ANY(unit->items[i - 1], "==", "/\\", "\\/", ":", "IN"))
      unit->items[i] = "";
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
  int start = FIND(unit, "\\/", "Terminating"), end = start + 2;
  if (start < 0) {
    start = FIND(unit, "\\/", "\\A", "self", "\\in", "ProcSet");
    start = start < 0 ? FIND(unit, "\\/", "pc", "=", "\"Done\"") : start;
    end = FIND(unit, "\"Done\"", "/\\", "UNCHANGED", "vars") + 4;
  }
  for (int i = start; start >= 0 && i < end; i++)
    unit->items[i] = "";
  return start >= 0;
}

static void simplify(Words *unit) {
  if (IS_ANY(word_at(unit, 0), "VARIABLE", "VARIABLES")) {
    sort_names(unit, 1);
  } else if (is(unit, 0, "vars")) {
    sort_names(unit, 3);
  } else {
    drop_lone_case(unit);
    drop_outer_parentheses(unit);
    even_out_unchanged(unit);
    drop_first_bullets(unit);
  }
}

static const char *text_of(const Words *unit, Arena *arena) {
  g_autoptr(GString) text = g_string_new("");
  VECTOR_EACH(word, unit)
    if (g_str_has_prefix(*word, "\"Failure of assertion at "))
      g_string_append(text, "\"Failure\" ");
    else if (**word)
      g_string_append_c(g_string_append(text, *word), ' ');
  return arena_copy(arena, text->str, text->len + 1);
}

// Returns whether this is a `Next` with a step for when all is done.
static bool add_passage(Gist *gist, const Passage *passage, Arena *arena) {
  Words unit = passage->words;
  unit.items = arena_copy(arena, unit.items, unit.count * sizeof *unit.items);
  bool lists_actions =
      is(&unit, 0, "Next") &&
      (FIND(&unit, "'") < 0 || FIND(&unit, "Terminating") >= 0 || FIND(&unit, "\"Done\"") >= 0);
  if (lists_actions || is(&unit, 0, "Spec")) {
    drop_grouping(&unit);
    close_gaps(&unit);
  }
  bool has_terminating = lists_actions && drop_terminating(&unit);
  simplify(&unit);
  const char *text = text_of(&unit, arena);
  if (is(&unit, 0, "Spec")) {
    gist->spec = text;
    gist->has_fairness = FIND(&unit, "WF_") >= 0 || FIND(&unit, "SF_") >= 0;
  } else if (is(&unit, 0, "Terminating")) {
    gist->terminating = text;
  } else if (is(&unit, 0, "Termination")) {
    gist->termination = text;
  } else {
    ARENA_PUSH(arena, &gist->others, (Summary){passage->name, text});
  }
  return has_terminating;
}

Gist gist_of(const Passages *passages, Arena *arena) {
  Gist gist = {.spec = "", .is_empty = true};
  bool has_terminating = false;
  VECTOR_EACH(passage, passages)
    if (!passage->is_added && passage->words.count) {
      gist.is_empty = false;
      has_terminating |= add_passage(&gist, passage, arena);
    }
  gist.omits_terminating = gist.termination && !has_terminating;
  return gist;
}

static bool disagree(const char *old, const char *fresh) {
  return old && fresh && strcmp(old, fresh) != 0;
}

const char *gist_difference(const Gist *old, const Gist *fresh) {
  for (int i = 0; i < MAX(old->others.count, fresh->others.count); i++) {
    if (i == old->others.count)
      return fresh->others.items[i].name;
    if (i == fresh->others.count ||
        disagree(old->others.items[i].text, fresh->others.items[i].text))
      return old->others.items[i].name;
  }
  if (disagree(old->terminating, fresh->terminating))
    return "Terminating";
  return disagree(old->termination, fresh->termination) ? "Termination" : NULL;
}
