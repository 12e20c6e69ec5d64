#include "spec/pluscal/strides.h"

#include "spec/pluscal/jumps.h"

typedef struct {
  Jump jump;
  Stride **end; // Of the routine's strides.
} Cutter;

// A list of statements, cut before its first label.
typedef struct {
  Statement **head;
  Statement *tail;
  const char *after; // Where control goes from the end of the tail.
} Parts;

static void add_strides(Cutter *cutter, Statement *first, const char *after);
static bool lower(Cutter *cutter, Statement **link, const char *next);

static Jump jump_at(const Cutter *cutter, const Statement *statement) {
  Jump jump = cutter->jump;
  jump.start = statement->start;
  return jump;
}

static Parts cut(Statement **head, const char *after) {
  Statement **link = head;
  while (*link && !(*link)->label)
    link = &(*link)->next;
  Parts parts = {head, *link, after};
  *link = NULL;
  return parts;
}

static const char *label_after_head(Parts parts) {
  return parts.tail ? parts.tail->label->name : parts.after;
}

// The jump stands for the list's last statement, or for `owner` if the list is empty.
static void append_goto(Cutter *cutter, Statement **link, const char *label,
                        const Statement *owner) {
  if (cutter->jump.algorithm->omits_pc)
    return;
  for (; *link; link = &(*link)->next)
    owner = *link;
  *link = jumps_goto(jump_at(cutter, owner), label);
}

static void finish_head(Cutter *cutter, Parts parts, const Statement *owner) {
  if (lower(cutter, parts.head, label_after_head(parts)))
    append_goto(cutter, parts.head, label_after_head(parts), owner);
}

static void lower_labeled_if(Cutter *cutter, Statement *statement, const char *next) {
  Parts yes = cut(&statement->branches->first, next);
  Parts no = cut(&statement->branches->next->first, next);
  add_strides(cutter, yes.tail, next);
  add_strides(cutter, no.tail, next);
  finish_head(cutter, yes, statement);
  finish_head(cutter, no, statement);
}

static void lower_labeled_either(Cutter *cutter, Statement *statement, const char *next) {
  for (Branch *branch = statement->branches; branch; branch = branch->next) {
    Parts parts = cut(&branch->first, next);
    finish_head(cutter, parts, statement);
    add_strides(cutter, parts.tail, next);
  }
}

// If any branch jumps, each sets `pc` for itself.
static bool lower_branches(Cutter *cutter, Statement *statement, const char *next) {
  g_autoptr(GPtrArray) falling = g_ptr_array_new();
  bool all_fall = true;
  for (Branch *branch = statement->branches; branch; branch = branch->next)
    if (lower(cutter, &branch->first, next))
      g_ptr_array_add(falling, branch);
    else
      all_fall = false;
  for (guint i = 0; !all_fall && i < falling->len; i++)
    append_goto(cutter, &((Branch *)falling->pdata[i])->first, next, statement);
  return all_fall;
}

// Only the last statement of a list without labels can jump. Returns whether the list falls off its
// end without having set `pc`.
static bool lower(Cutter *cutter, Statement **link, const char *next) {
  if (!*link)
    return true;
  while ((*link)->next)
    link = &(*link)->next;
  Statement *last = *link;
  Jump jump = jump_at(cutter, last);
  if (last->kind == STATEMENT_GOTO)
    *link = jumps_goto(jump, last->target.text);
  else if (last->kind == STATEMENT_CALL)
    *link = jumps_call(jump, last, last->target.text ? last->target.text : next);
  else if (last->kind == STATEMENT_RETURN)
    *link = jumps_return(jump);
  else if (!last->holds_label)
    return lower_branches(cutter, last, next);
  else if (last->kind == STATEMENT_IF)
    lower_labeled_if(cutter, last, next);
  else
    lower_labeled_either(cutter, last, next);
  return false;
}

static bool is_plainly_true(const Phrase *condition) {
  const Piece *piece = condition->first;
  if (piece->next && piece->next->next == condition->last && !strcmp(piece->text, "("))
    return !strcmp(piece->next->text, "TRUE");
  return !piece->next && !strcmp(piece->text, "TRUE");
}

// A loop becomes an `if`, whose `else` is the rest of the stride.
static void lower_loop(Cutter *cutter, Stride *stride, const char *next) {
  Statement *loop = stride->first;
  Parts body = cut(&loop->branches->first, stride->label->name);
  add_strides(cutter, body.tail, body.after);
  finish_head(cutter, body, loop);
  if (is_plainly_true(loop->phrases)) {
    stride->first = loop->branches->first;
    return;
  }
  Branch *rest = loop->branches->next = ARENA_NEW(cutter->jump.arena, Branch, 1);
  rest->first = loop->next;
  loop->kind = STATEMENT_IF;
  loop->next = NULL;
  finish_head(cutter, (Parts){&rest->first, NULL, next}, loop);
}

static void add_stride(Cutter *cutter, Statement *first, const char *next) {
  Stride *stride = *cutter->end = ARENA_NEW(cutter->jump.arena, Stride, 1);
  cutter->end = &stride->next;
  stride->label = first->label;
  stride->first = first;
  if (first->kind == STATEMENT_WHILE)
    lower_loop(cutter, stride, next);
  else
    finish_head(cutter, (Parts){&stride->first, NULL, next}, first);
  if (cutter->jump.algorithm->omits_pc)
    return;
  Jump jump = cutter->jump;
  jump.start.span = stride->label->span;
  Statement *guard = jumps_guard(jump, stride->label->name);
  guard->next = stride->first;
  stride->first = guard;
}

static void add_strides(Cutter *cutter, Statement *first, const char *after) {
  while (first) {
    Parts parts = cut(&first->next, after);
    add_stride(cutter, first, label_after_head(parts));
    first = parts.tail;
  }
}

void strides_cut(Algorithm *algorithm, Arena *arena) {
  for (Routine *routine = algorithm->routines; routine; routine = routine->next) {
    Cutter cutter = {{algorithm, routine, .arena = arena}, &routine->strides};
    add_strides(&cutter, routine->body, routine->kind == ROUTINE_PROCEDURE ? "Error" : "Done");
    routine->body = NULL;
  }
}
