#include "spec/pluscal/macro.h"

static bool may_grow(const MacroCall *call, int depth) {
  if (++*call->growth > MACRO_MOST_GROWTH)
    cursor_fail(call->cursor, call->name->span,
                "with this call, macros expand to more than the limit of %d tokens",
                MACRO_MOST_GROWTH);
  if (depth > ALGORITHM_DEEPEST_NESTING)
    cursor_fail(call->cursor, call->name->span,
                "this call of a macro is nested deeper than the limit of %d levels",
                ALGORITHM_DEEPEST_NESTING);
  return !call->cursor->has_failed;
}

static const Phrase *argument_for(const MacroCall *call, const char *name) {
  const Phrase *argument = call->arguments;
  for (const Phrase *parameter = call->macro->parameters;
       parameter && parameter->first->text != name; parameter = parameter->next)
    argument = argument->next;
  return argument;
}

// An argument is as it was read, so it has no inner phrases.
static Phrase *copy_from(const MacroCall *call, const Piece *piece) {
  Phrase *copy = ARENA_NEW(call->cursor->arena, Phrase, 1);
  do
    phrase_append(call->cursor->arena, copy, *piece);
  while ((piece = piece->next) && may_grow(call, 0));
  copy->first->breaks = 0;
  return copy;
}

static void replace_piece(const MacroCall *call, Piece *piece, const Phrase *argument) {
  bool is_one_token = !argument->first->next;
  piece->is_name = is_one_token && argument->first->is_name;
  piece->is_parenthesized = !is_one_token;
  if (is_one_token)
    piece->text = argument->first->text;
  else
    piece->inner = copy_from(call, argument->first);
}

static Phrase *substitute(const MacroCall *call, const Phrase *phrase, int depth) {
  const Piece *first = phrase->first;
  const Phrase *whole = first->is_name && !first->next ? argument_for(call, first->text) : NULL;
  if (whole)
    return copy_from(call, whole->first);
  Phrase *copy = ARENA_NEW(call->cursor->arena, Phrase, 1);
  for (const Piece *piece = first; piece; piece = piece->next) {
    Piece *added = phrase_append(call->cursor->arena, copy, *piece);
    if (!may_grow(call, depth))
      break;
    const Phrase *argument = piece->is_name ? argument_for(call, piece->text) : NULL;
    if (argument)
      replace_piece(call, added, argument);
    else if (piece->inner)
      added->inner = substitute(call, piece->inner, depth + 1);
  }
  return copy;
}

// With `a[i]` for `v`, the target `v.f` becomes `a[i].f`.
static void replace_target(const MacroCall *call, Assignment *assignment, const Phrase *argument) {
  const Piece *name = argument->first, *rest = name->next;
  if (!name->is_name || (rest && strcmp(rest->text, "[") != 0 && strcmp(rest->text, ".") != 0))
    cursor_fail(
        call->cursor, call->name->span,
        "the macro `%s` assigns to `%s`, so that argument must be a variable or part of one",
        call->name->text, assignment->name);
  assignment->name = name->text;
  assignment->span = call->name->span;
  if (!rest)
    return;
  Phrase *path = ARENA_NEW(call->cursor->arena, Phrase, 1);
  phrase_add_phrase(call->cursor->arena, path, copy_from(call, rest));
  if (assignment->path)
    phrase_add_phrase(call->cursor->arena, path, assignment->path);
  assignment->path = path;
}

static void expand_assignments(const MacroCall *call, Assignment **link) {
  for (; *link; link = &(*link)->next) {
    Assignment *copy = *link = arena_copy(call->cursor->arena, *link, sizeof **link);
    copy->value = substitute(call, copy->value, 0);
    if (copy->path)
      copy->path = substitute(call, copy->path, 0);
    const Phrase *argument = argument_for(call, copy->name);
    if (argument)
      replace_target(call, copy, argument);
  }
}

static void expand_phrases(const MacroCall *call, Phrase **link) {
  for (const Phrase *phrase = *link; phrase; phrase = phrase->next, link = &(*link)->next)
    *link = substitute(call, phrase, 0);
}

// Replaces the list by its copy.
static void expand_statements(const MacroCall *call, Statement **link, int depth) {
  Arena *arena = call->cursor->arena;
  for (; *link && may_grow(call, depth); link = &(*link)->next) {
    Statement *copy = *link = arena_copy(arena, *link, sizeof **link);
    copy->macro_call = call->name;
    expand_phrases(call, &copy->phrases);
    expand_assignments(call, &copy->assignments);
    for (Branch **branch = &copy->branches; *branch; branch = &(*branch)->next) {
      *branch = arena_copy(arena, *branch, sizeof **branch);
      expand_statements(call, &(*branch)->first, depth + 1);
    }
  }
}

static int count_phrases(const Phrase *phrase) {
  int count = 0;
  for (; phrase; phrase = phrase->next)
    count++;
  return count;
}

Statement *macro_expand(MacroCall call) {
  int wanted = count_phrases(call.macro->parameters), given = count_phrases(call.arguments);
  if (wanted != given)
    cursor_fail(call.cursor, call.name->span, "the macro `%s` takes %d argument%s, not %d",
                call.name->text, wanted, wanted == 1 ? "" : "s", given);
  Statement *body = call.macro->body;
  expand_statements(&call, &body, call.depth);
  return call.cursor->has_failed ? NULL : body;
}
