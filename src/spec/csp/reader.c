#include "spec/csp/reader.h"

#include "spec/value/workspace.h"

static const char OTHER_MODULES[] =
    " Wait timeout deadline within waituntil pcase prob pmin pmax reward ";

bool word_is_among(const Word *word, const char *texts) {
  size_t length = strlen(word->text);
  bool may_be = word->kind == WORD_NAME || word->kind == WORD_SYMBOL;
  for (const char *at = texts; may_be && (at = strstr(at, word->text)); at++)
    if (at[-1] == ' ' && at[length] == ' ')
      return true;
  return false;
}

const Word *word_after_brackets(const Word *word) {
  for (int depth = 0; word->kind != WORD_END;) {
    depth += word_is_among(word, " ( [ { ") - word_is_among(word, " ) ] } ");
    word++;
    if (depth <= 0)
      break;
  }
  return word;
}

bool reader_accept(Reader *reader, const char *text) {
  bool is_there = reader_at(reader, text);
  reader->word += is_there;
  return is_there;
}

void reader_fail(Reader *reader, const char *wanted) {
  const Word *word = reader->word;
  if (word->kind == WORD_END)
    refuse(reader->result, word->span, "wanted %s, but the text ends here", wanted);
  if (word_is_among(word, OTHER_MODULES))
    refuse(reader->result, word->span,
           "`%s` is not supported: it is for timed or probabilistic models", word->text);
  if (word_is(word, "$"))
    refuse(reader->result, word->span, "the fields of C# objects are not supported");
  refuse(reader->result, word->span, "wanted %s, but found `%s`", wanted, word->text);
}

void reader_expect(Reader *reader, const char *text, const char *purpose) {
  if (!reader_accept(reader, text))
    reader_fail(reader, arena_print(&reader->result->arena, "`%s` %s", text, purpose));
}

void reader_end(Reader *reader, const char *purpose) {
  const Word *last = reader->word - 1;
  if (last->span.line < reader->word->span.line &&
      (reader->word->kind != WORD_SYMBOL || reader_at(reader, "#")) &&
      !word_is_among(reader->word, OTHER_MODULES))
    refuse(reader->result, last->span, "wanted `;` after `%s`, %s", last->text, purpose);
  reader_expect(reader, ";", purpose);
}

void reader_close(Reader *reader, const char *text, const Word *open) {
  if (!reader_accept(reader, text))
    reader_fail(reader, arena_print(&reader->result->arena, "`%s` to close the `%s` of line %d",
                                    text, open->text, open->span.line));
}

const char *reader_name(Reader *reader, const char *wanted) {
  if (reader->word->kind != WORD_NAME)
    reader_fail(reader, wanted);
  return reader->word++->text;
}

void reader_descend(Reader *reader) {
  workspace_poll();
  if (++reader->depth > READER_MOST_DEPTH)
    refuse(reader->result, reader->word->span, "this is nested more than %d deep",
           READER_MOST_DEPTH);
}

Tree *reader_begin(Reader *reader, TreeKind kind, const Word *first) {
  Tree *tree = ARENA_NEW(&reader->result->arena, Tree, 1);
  *tree = (Tree){kind, first->text, first->span, first, .end = first + 1};
  return tree;
}

void reader_add(Reader *reader, Tree *tree, Tree *part) {
  ARENA_PUSH(&reader->result->arena, &tree->parts, part);
}

Tree *reader_finish(Reader *reader, Tree *tree) {
  tree->end = reader->word;
  tree->span = span_through(tree->span, reader->word[-1].span);
  return tree;
}
