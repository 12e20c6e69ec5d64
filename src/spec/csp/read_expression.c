// read_expression.c: parses the expressions and statements of CSP#.
#include "spec/csp/reader.h"

static const char *const LEVELS[] = {" || ",    " && ",        " xor ", " & | ^ ",
                                     " == != ", " < > <= >= ", " + - ", " * / % "};
enum { SUM_LEVEL = 6 };

static Tree *read_statement(Reader *reader);

static Tree *begin_here(Reader *reader, TreeKind kind) {
  return reader_begin(reader, kind, reader->word++);
}

static Tree *around(Reader *reader, TreeKind kind, Tree *first) {
  reader_descend(reader);
  Tree *tree = reader_begin(reader, kind, first->first);
  tree->text = reader->word++->text;
  reader_add(reader, tree, first);
  return tree;
}

// arguments := "(" [expression ("," expression)*] ")"
void read_arguments(Reader *reader, Tree *into) {
  const Word *open = reader->word;
  reader_expect(reader, "(", "and the arguments");
  if (!reader_at(reader, ")"))
    do
      reader_add(reader, into, read_expression(reader));
    while (reader_accept(reader, ","));
  reader_close(reader, ")", open);
}

// items := (expression [".." expression | "(" expression ")"]) ("," items)*
static Tree *read_items(Reader *reader, TreeKind kind, const char *close) {
  Tree *list = begin_here(reader, kind);
  while (!reader_at(reader, close)) {
    Tree *item = read_expression(reader);
    if (item->kind == TREE_ARRAY && kind == TREE_ARRAY)
      refuse(reader->result, item->span, "arrays do not nest; list all the items, row by row");
    if (reader_at(reader, "..") || reader_at(reader, "(")) {
      item = around(reader, reader_at(reader, "(") ? TREE_REPEAT : TREE_RANGE, item);
      reader_add(reader, item, read_expression(reader));
      if (item->kind == TREE_REPEAT)
        reader_expect(reader, ")", "after the number of times");
      reader_finish(reader, item);
      reader->depth--;
    }
    reader_add(reader, list, item);
    if (!reader_accept(reader, ","))
      break;
  }
  reader_close(reader, close, list->first);
  return reader_finish(reader, list);
}

// binders := name ":" "{" items "}" (";" binders)* "@"
void read_binders(Reader *reader, Tree *into) {
  do {
    Tree *binder = reader_begin(reader, TREE_BINDER, reader->word);
    reader_name(reader, "a name to bind, as in i:{0..2}");
    reader_expect(reader, ":", "and a set, as in i:{0..2}");
    if (!reader_at(reader, "{"))
      reader_fail(reader, "a set such as {0..2}");
    reader_add(reader, binder, read_items(reader, TREE_SET, "}"));
    reader_add(reader, into, reader_finish(reader, binder));
  } while (reader_accept(reader, ";"));
  reader_expect(reader, "@", "after the bound names");
}

// call := "call" "(" name ("," expression)* ")"
static Tree *read_call(Reader *reader) {
  Tree *call = begin_here(reader, TREE_CALL);
  const Word *open = reader->word;
  reader_expect(reader, "(", "after `call`");
  call->text = reader_name(reader, "the name of a macro");
  while (reader_accept(reader, ","))
    reader_add(reader, call, read_expression(reader));
  reader_close(reader, ")", open);
  return reader_finish(reader, call);
}

// primary := number | name | call | "new" name arguments | "(" expression ")" | "[" items "]"
//          | ("&&" | "||") binders expression
static Tree *read_primary(Reader *reader) {
  const Word *first = reader->word;
  if (reader_at(reader, "call") && word_is(first + 1, "("))
    return read_call(reader);
  if (reader_at(reader, "["))
    return read_items(reader, TREE_ARRAY, "]");
  if (reader_accept(reader, "(")) {
    Tree *inner = read_expression(reader);
    reader_close(reader, ")", first);
    inner->first = first;
    inner->span = first->span;
    return reader_finish(reader, inner);
  }
  if (word_is_among(first, " && || ")) {
    Tree *fold = begin_here(reader, TREE_FOLD);
    read_binders(reader, fold);
    reader_add(reader, fold, read_expression(reader));
    return reader_finish(reader, fold);
  }
  if (reader_at(reader, "new") && first[1].kind == WORD_NAME) {
    Tree *object = begin_here(reader, TREE_NEW);
    object->text = reader->word++->text;
    read_arguments(reader, object);
    return reader_finish(reader, object);
  }
  if (first->kind != WORD_NUMBER && first->kind != WORD_NAME && !reader_at(reader, "[]"))
    reader_fail(reader, "an expression");
  return begin_here(reader, first->kind == WORD_NUMBER ? TREE_NUMBER
                            : first->kind == WORD_NAME ? TREE_NAME
                                                       : TREE_ARRAY);
}

static bool is_at_method(const Reader *reader, const Tree *left) {
  const Word *dot = reader->word;
  return (left->kind == TREE_NAME || left->kind == TREE_INDEX) && word_is(dot, ".") &&
         dot[1].kind == WORD_NAME && !word_is(dot + 1, "call") && word_is(dot + 2, "(");
}

// suffixed := primary ("[" expression "]" | "." name arguments | "++" | "--")*
static Tree *read_suffixed(Reader *reader) {
  for (Tree *left = read_primary(reader);; reader_finish(reader, left)) {
    const Word *open = reader->word;
    if (reader_at(reader, "[") && left->kind != TREE_NUMBER) {
      left = left->kind == TREE_INDEX ? (reader->word++, left) : around(reader, TREE_INDEX, left);
      reader_add(reader, left, read_expression(reader));
      reader_close(reader, "]", open);
    } else if (is_at_method(reader, left)) {
      left = around(reader, TREE_METHOD, left);
      left->text = reader->word++->text;
      read_arguments(reader, left);
    } else if (word_is_among(open, " ++ -- ")) {
      left = around(reader, TREE_STEP, left);
    } else {
      return left;
    }
  }
}

// unary := ("!" | "-" | "+") unary | suffixed
static Tree *read_unary(Reader *reader) {
  reader_descend(reader);
  if (!word_is_among(reader->word, " ! - + "))
    return read_suffixed(reader);
  Tree *unary = begin_here(reader, TREE_UNARY);
  reader_add(reader, unary, read_unary(reader));
  return reader_finish(reader, unary);
}

static Tree *read_level(Reader *reader, size_t level) {
  int outer_depth = reader->depth;
  bool is_last = level + 1 == G_N_ELEMENTS(LEVELS);
  Tree *left = is_last ? read_unary(reader) : read_level(reader, level + 1);
  while (word_is_among(reader->word, LEVELS[level])) {
    left = around(reader, TREE_BINARY, left);
    if (reader_at(reader, "=") && level >= SUM_LEVEL)
      refuse(reader->result, reader->word[-1].span, "CSP# has no `%s=`; write x = x %s y",
             left->text, left->text);
    reader_add(reader, left, is_last ? read_unary(reader) : read_level(reader, level + 1));
    reader_finish(reader, left);
  }
  reader->depth = outer_depth;
  return left;
}

Tree *read_sum(Reader *reader) {
  return read_level(reader, SUM_LEVEL);
}

// expression := operations ["=" expression]
Tree *read_expression(Reader *reader) {
  Tree *left = read_level(reader, 0);
  if (!reader_at(reader, "="))
    return left;
  Tree *assignment = around(reader, TREE_ASSIGN, left);
  reader_add(reader, assignment, read_expression(reader));
  reader->depth--;
  return reader_finish(reader, assignment);
}

// range := ":" "{" [expression] ".." [expression] "}"
static void read_range(Reader *reader, Tree *variable) {
  const Word *open = reader->word;
  reader_expect(reader, "{", "and a range, as in {0..9}");
  variable->least = reader_at(reader, "..") ? NULL : read_expression(reader);
  reader_expect(reader, "..", "in the range");
  variable->greatest = reader_at(reader, "}") ? NULL : read_expression(reader);
  reader_close(reader, "}", open);
}

// variable := ("var" | "hvar") ["<" name ">"] name ("[" expression "]")* [range] ["=" expression]
Tree *read_variable(Reader *reader) {
  bool is_hidden = word_is(reader->word++, "hvar");
  const char *type = reader_accept(reader, "<") ? reader_name(reader, "a type") : NULL;
  if (type)
    reader_expect(reader, ">", "after the type");
  Tree *variable = reader_begin(reader, TREE_VARIABLE, reader->word);
  reader_name(reader, "the variable's name");
  variable->is_hidden = is_hidden;
  variable->sign = type;
  for (const Word *open = reader->word; reader_accept(reader, "["); open = reader->word) {
    reader_add(reader, variable, read_expression(reader));
    reader_close(reader, "]", open);
  }
  if (reader_accept(reader, ":"))
    read_range(reader, variable);
  if (reader_accept(reader, "=") && reader_at(reader, "*"))
    refuse(reader->result, reader->word->span, "an arbitrary initial value, `*`, is not supported");
  if (word_is(reader->word - 1, "="))
    variable->initial = read_expression(reader);
  return reader_finish(reader, variable);
}

// control := ("if" | "while") "(" expression ")" statement ["else" statement]
static Tree *read_control(Reader *reader) {
  Tree *control = begin_here(reader, reader_at(reader, "if") ? TREE_BRANCH : TREE_WHILE);
  const Word *open = reader->word;
  reader_expect(reader, "(", "and a condition");
  reader_add(reader, control, read_expression(reader));
  reader_close(reader, ")", open);
  reader_add(reader, control, read_statement(reader));
  if (control->kind == TREE_BRANCH && reader_accept(reader, "else"))
    reader_add(reader, control, read_statement(reader));
  return reader_finish(reader, control);
}

// statement := block | control | (variable | expression | nothing) ";", which the last may lack
static Tree *read_statement(Reader *reader) {
  reader_descend(reader);
  if (reader_at(reader, "for") && word_is(reader->word + 1, "("))
    refuse(reader->result, reader->word->span, "CSP# has no `for`; write a `while`");
  Tree *statement = reader_at(reader, "{")                      ? read_block(reader)
                    : word_is_among(reader->word, " if while ") ? read_control(reader)
                    : reader_at(reader, ";")                    ? begin_here(reader, TREE_BLOCK)
                    : reader_at(reader, "var")                  ? read_variable(reader)
                                                                : read_expression(reader);
  bool is_simple = statement->kind < TREE_BLOCK || statement->kind == TREE_VARIABLE;
  if (is_simple && !reader_at(reader, "}"))
    reader_end(reader, "to end the statement");
  reader->depth--;
  return statement;
}

// block := "{" statement* "}"
Tree *read_block(Reader *reader) {
  Tree *block = begin_here(reader, TREE_BLOCK);
  while (!reader_at(reader, "}") && reader->word->kind != WORD_END)
    reader_add(reader, block, read_statement(reader));
  reader_close(reader, "}", block->first);
  return reader_finish(reader, block);
}
