#include "spec/pluscal/jumps.h"

static Phrase *begin_phrase(Jump jump, const char *text) {
  return phrase_of_text(jump.arena, text, jump.start.span.line);
}

static void add_variable(Jump jump, Phrase *phrase, const Variable *variable) {
  Piece *piece = phrase_add_text(jump.arena, phrase, variable->name);
  piece->variable = variable;
  piece->is_subscripted = variable->is_per_process;
}

static void add_line(Jump jump, Phrase *phrase, const char *text) {
  Piece *piece = phrase_add_text(jump.arena, phrase, text);
  piece->breaks = 1;
  piece->column = 0;
}

static void add_of_stack(Jump jump, Phrase *phrase, const char *operation) {
  phrase_add_text(jump.arena, phrase, arena_print(jump.arena, "%s(", operation));
  add_variable(jump, phrase, jump.algorithm->stack);
  phrase_add_text(jump.arena, phrase, ")");
}

static Phrase *saved_value(Jump jump, const Variable *variable) {
  Phrase *phrase = begin_phrase(jump, "");
  add_of_stack(jump, phrase, "Head");
  phrase_add_text(jump.arena, phrase, arena_print(jump.arena, ".%s", variable->name));
  return phrase;
}

static Phrase *quoted(Jump jump, const char *label) {
  return begin_phrase(jump, arena_print(jump.arena, "\"%s\"", label));
}

static Assignment *assign(Jump jump, const Variable *variable, Phrase *value, Assignment *next) {
  Assignment assignment = {variable->name, jump.start.span, variable, NULL, value, next};
  return arena_copy(jump.arena, &assignment, sizeof assignment);
}

// Returns the new end of the list.
static Statement **add_statement(Jump jump, Statement **link, Assignment *assignments) {
  Statement statement = {STATEMENT_ASSIGN, jump.start, .assignments = assignments};
  *link = arena_copy(jump.arena, &statement, sizeof statement);
  return &(*link)->next;
}

Statement *jumps_goto(Jump jump, const char *label) {
  Statement *first;
  add_statement(jump, &first, assign(jump, jump.algorithm->pc, quoted(jump, label), NULL));
  return first;
}

Statement *jumps_guard(Jump jump, const char *label) {
  Statement statement = {STATEMENT_AWAIT, jump.start, .phrases = begin_phrase(jump, "")};
  add_variable(jump, statement.phrases, jump.algorithm->pc);
  phrase_add_text(jump.arena, statement.phrases, arena_print(jump.arena, " = \"%s\"", label));
  return arena_copy(jump.arena, &statement, sizeof statement);
}

static void add_field(Jump jump, Phrase *frame, const char *name) {
  phrase_add_text(jump.arena, frame, ",");
  add_line(jump, frame, arena_print(jump.arena, "     %s |-> ", name));
}

static void add_fields(Jump jump, Phrase *frame, const Variable *variable) {
  for (; variable; variable = variable->next) {
    add_field(jump, frame, variable->name);
    add_variable(jump, frame, variable);
  }
}

// The frame of a tail call takes the place of the caller's.
static Phrase *pushed_stack(Jump jump, const Statement *call, const char *next_label) {
  Phrase *stack =
      begin_phrase(jump, arena_print(jump.arena, "<< [ procedure |-> \"%s\"", call->callee->name));
  add_field(jump, stack, "pc");
  phrase_add_phrase(jump.arena, stack,
                    call->is_tail_call ? saved_value(jump, jump.algorithm->pc)
                                       : quoted(jump, next_label));
  add_fields(jump, stack, call->callee->variables);
  add_fields(jump, stack, call->callee->parameters);
  phrase_add_text(jump.arena, stack, " ] >>");
  add_line(jump, stack, "\\o ");
  if (call->is_tail_call)
    add_of_stack(jump, stack, "Tail");
  else
    add_variable(jump, stack, jump.algorithm->stack);
  return stack;
}

// A tail call of another procedure restores the caller's variables but, as in the official
// translation, not its parameters.
Statement *jumps_call(Jump jump, const Statement *call, const char *next_label) {
  const Routine *callee = call->callee;
  Assignment *at_once = NULL;
  if (!call->is_tail_call || callee != jump.routine) {
    at_once = assign(jump, jump.algorithm->stack, pushed_stack(jump, call, next_label), NULL);
    for (const Variable *own = call->is_tail_call ? jump.routine->variables : NULL; own;
         own = own->next)
      at_once = assign(jump, own, saved_value(jump, own), at_once);
  }
  Phrase *argument = call->phrases;
  for (const Variable *parameter = callee->parameters; parameter;
       parameter = parameter->next, argument = argument->next)
    at_once = assign(jump, parameter, argument, at_once);
  Statement *first, **link = at_once ? add_statement(jump, &first, at_once) : &first;
  for (const Variable *variable = callee->variables; variable; variable = variable->next)
    link = add_statement(jump, link, assign(jump, variable, variable->value, NULL));
  *link = jumps_goto(jump, callee->entry->name);
  return first;
}

static Statement **restore(Jump jump, Statement **link, const Variable *variable) {
  for (; variable; variable = variable->next)
    link = add_statement(jump, link, assign(jump, variable, saved_value(jump, variable), NULL));
  return link;
}

Statement *jumps_return(Jump jump) {
  Statement *first, **link = restore(jump, &first, jump.algorithm->pc);
  link = restore(jump, link, jump.routine->variables);
  link = restore(jump, link, jump.routine->parameters);
  Phrase *rest = begin_phrase(jump, "");
  add_of_stack(jump, rest, "Tail");
  add_statement(jump, link, assign(jump, jump.algorithm->stack, rest, NULL));
  return first;
}
