#include "spec/pluscal/conjuncts.h"

// A variable with a name up to this long is kept by `x' = x`, as in the official translation.
enum { LONGEST_REPEATED_NAME = 5 };

typedef struct {
  Page *page;
  const Algorithm *algorithm;
  const Phrase *self;
  Result *result;
  bool has_failed;
} Writer;

// In these functions `changed` tells, by index, which variables the step has assigned so far.
static void write_statement(Writer *writer, const Statement *statement, bool *changed);

static bool *copy_of(const Writer *writer, const bool *changed) {
  return g_memdup2(changed, writer->algorithm->variable_count * sizeof *changed);
}

static void mark_assigned(const Statement *statement, bool *changed) {
  for (const Assignment *part = statement->assignments; part; part = part->next)
    changed[part->variable->index] = true;
  for (const Branch *branch = statement->branches; branch; branch = branch->next)
    for (const Statement *inner = branch->first; inner; inner = inner->next)
      mark_assigned(inner, changed);
}

static void write_phrase(Writer *writer, const Phrase *phrase, const bool *changed) {
  page_set_origin(writer->page, phrase->first->line);
  phrase_write(writer->page, phrase, (Viewpoint){changed, writer->self});
}

void conjuncts_write_names(Page *page, Variable *const *variables, int count) {
  int column = page->column;
  for (int i = 0; i < count; i++) {
    if (i) {
      page_put(page, ",");
      page_space(page, strlen(variables[i]->name) + strlen(" >>"), column);
    }
    page_put(page, variables[i]->name);
  }
}

// Adds a conjunct that keeps what is in `wanted` but not in `changed`. NULL wants every variable.
static void write_unchanged(Writer *writer, const bool *changed, const bool *wanted, int column,
                            int line) {
  Page *page = writer->page;
  g_autofree Variable **kept = g_new(Variable *, writer->algorithm->variable_count);
  int count = 0;
  for (int i = 0; i < writer->algorithm->variable_count; i++)
    if (!changed[i] && (!wanted || wanted[i]))
      kept[count++] = writer->algorithm->variables[i];
  if (!count)
    return;
  page_break(page, column);
  page_set_origin(page, line);
  if (count > 1) {
    page_put(page, "/\\ UNCHANGED << ");
    conjuncts_write_names(page, kept, count);
    page_put(page, " >>");
  } else if (strlen(kept[0]->name) > LONGEST_REPEATED_NAME) {
    page_print(page, "/\\ UNCHANGED %s", kept[0]->name);
  } else {
    page_print(page, "/\\ %s' = %s", kept[0]->name, kept[0]->name);
  }
}

static void write_list(Writer *writer, const Statement *first, bool *changed) {
  int column = writer->page->column;
  if (!first)
    page_put(writer->page, "/\\ TRUE");
  for (const Statement *statement = first; statement && !page_is_full(writer->page);
       statement = statement->next) {
    if (statement != first)
      page_break(writer->page, column);
    page_put(writer->page, "/\\ ");
    write_statement(writer, statement, changed);
  }
}

// The parts all assign the same variable.
static void write_update(Writer *writer, const Assignment *const *parts, int count,
                         const bool *changed) {
  Page *page = writer->page;
  const Variable *variable = parts[0]->variable;
  Viewpoint viewpoint = {changed, writer->self};
  page_print(page, "%s' = ", variable->name);
  if (!variable->is_per_process && !parts[0]->path) {
    page_set_origin(page, parts[0]->value->first->line);
    phrase_write_operand(page, parts[0]->value, viewpoint);
    return;
  }
  page_print(page, "[%s EXCEPT ", variable->name);
  for (int i = 0, column = page->column; i < count; i++) {
    if (i)
      page_break(page, column);
    page_put(page, "!");
    if (variable->is_per_process)
      phrase_write_subscript(page, viewpoint);
    if (parts[i]->path)
      write_phrase(writer, parts[i]->path, changed);
    page_put(page, " = ");
    write_phrase(writer, parts[i]->value, changed);
    page_put(page, i + 1 < count ? "," : "]");
  }
}

static void check_once(Writer *writer, const Assignment *const *parts, int count,
                       const bool *changed) {
  bool overlaps = false;
  for (int i = 0; count > 1 && i < count; i++)
    overlaps |= !parts[i]->path;
  if (writer->has_failed || (!overlaps && !changed[parts[0]->variable->index]))
    return;
  writer->has_failed = true;
  result_error(writer->result, place_of(parts[count - 1]->span),
               "`%s` is assigned a second time in one step; put a label between the assignments",
               parts[0]->name);
}

static int by_variable(const void *left, const void *right) {
  return strcmp((*(const Assignment *const *)left)->variable->name,
                (*(const Assignment *const *)right)->variable->name);
}

static void write_assignments(Writer *writer, const Statement *statement, bool *changed) {
  g_autoptr(GPtrArray) sorted = g_ptr_array_new();
  for (Assignment *part = statement->assignments; part; part = part->next)
    g_ptr_array_add(sorted, part);
  g_ptr_array_sort(sorted, by_variable); // Stable.
  const Assignment *const *parts = (const Assignment *const *)sorted->pdata;
  int count = (int)sorted->len, column = writer->page->column;
  for (int start = 0, end = 0; start < count; start = end) {
    while (end < count && parts[end]->variable == parts[start]->variable)
      end++;
    if (start)
      page_break(writer->page, column);
    if (end - start < count)
      page_put(writer->page, "/\\ ");
    check_once(writer, parts + start, end - start, changed);
    write_update(writer, parts + start, end - start, changed);
  }
  mark_assigned(statement, changed);
}

// Each branch keeps what only the others assign.
static void write_branches(Writer *writer, const Statement *statement, bool *changed,
                           const char *first_word, const char *later_word) {
  Page *page = writer->page;
  g_autofree bool *before = copy_of(writer, changed);
  mark_assigned(statement, changed);
  int column = page->column;
  for (const Branch *branch = statement->branches; branch; branch = branch->next) {
    if (branch != statement->branches)
      page_break(page, column);
    page_set_origin(page, statement->start.span.line);
    page_put(page, branch == statement->branches ? first_word : later_word);
    int inner_column = page->column;
    g_autofree bool *own = copy_of(writer, before);
    write_list(writer, branch->first, own);
    write_unchanged(writer, own, changed, inner_column, statement->start.span.line);
  }
}

static void write_either(Writer *writer, const Statement *statement, bool *changed) {
  write_branches(writer, statement, changed, "\\/ ", "\\/ ");
}

static void write_if(Writer *writer, const Statement *statement, bool *changed) {
  page_put(writer->page, "IF ");
  int column = writer->page->column;
  write_phrase(writer, statement->phrases, changed);
  page_break(writer->page, column);
  write_branches(writer, statement, changed, "THEN ", "ELSE ");
}

static void write_with(Writer *writer, const Statement *statement, bool *changed) {
  Page *page = writer->page;
  int column = page->column;
  page_print(page, statement->is_member ? "\\E %s \\in " : "LET %s == ", statement->name.text);
  write_phrase(writer, statement->phrases, changed);
  page_put(page, statement->is_member ? ":" : " IN");
  page_break(page, column + 2);
  const Statement *body = statement->branches->first;
  if (body->next)
    write_list(writer, body, changed);
  else
    write_statement(writer, body, changed);
}

static void write_await(Writer *writer, const Statement *statement, bool *changed) {
  write_phrase(writer, statement->phrases, changed);
}

static void write_print(Writer *writer, const Statement *statement, bool *changed) {
  page_put(writer->page, "PrintT(");
  write_phrase(writer, statement->phrases, changed);
  page_put(writer->page, ")");
}

static void write_assert(Writer *writer, const Statement *statement, bool *changed) {
  Page *page = writer->page;
  page_put(page, "Assert(");
  int column = page->column;
  write_phrase(writer, statement->phrases, changed);
  page_put(page, ",");
  page_break(page, column);
  page_set_origin(page, statement->start.span.line);
  page_print(page, "\"Failure of assertion at line %d, column %d", statement->start.span.line,
             statement->start.indent);
  if (statement->macro_call)
    page_print(page, " of macro called at line %d, column %d", statement->macro_call->span.line,
               statement->macro_call->indent);
  page_put(page, ".\")");
}

static void write_skip(Writer *writer, G_GNUC_UNUSED const Statement *statement,
                       G_GNUC_UNUSED bool *changed) {
  page_put(writer->page, "TRUE");
}

static void write_statement(Writer *writer, const Statement *statement, bool *changed) {
  static void (*const writers[])(Writer *, const Statement *, bool *) = {
      [STATEMENT_ASSIGN] = write_assignments, [STATEMENT_AWAIT] = write_await,
      [STATEMENT_PRINT] = write_print,        [STATEMENT_ASSERT] = write_assert,
      [STATEMENT_SKIP] = write_skip,          [STATEMENT_IF] = write_if,
      [STATEMENT_EITHER] = write_either,      [STATEMENT_WITH] = write_with,
  };
  g_assert(statement->kind < G_N_ELEMENTS(writers));
  page_set_origin(writer->page, statement->start.span.line);
  writers[statement->kind](writer, statement, changed);
}

static bool is_whole_action(const Writer *writer, const Statement *first) {
  int count = writer->algorithm->variable_count;
  g_autofree bool *changed = g_new0(bool, count);
  mark_assigned(first, changed);
  return !first->next && !memchr(changed, false, count);
}

bool conjuncts_write(Page *page, const Algorithm *algorithm, const Stride *stride,
                     const Phrase *self, Result *result) {
  Writer writer = {page, algorithm, self, result, false};
  g_autofree bool *changed = g_new0(bool, algorithm->variable_count);
  int column = page->column;
  if (is_whole_action(&writer, stride->first))
    write_statement(&writer, stride->first, changed);
  else
    write_list(&writer, stride->first, changed);
  write_unchanged(&writer, changed, NULL, column, stride->label->span.line);
  return !writer.has_failed;
}
