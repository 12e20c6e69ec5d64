// reader.h: what the parsers of CSP#'s declarations, processes and expressions share. Each of them
// refuses its input at the first mistake.
#pragma once

#include "spec/csp/tree.h"
#include "spec/value/refuse.h"

enum { READER_MOST_DEPTH = 20000 };

typedef struct {
  Result *result;
  const Word *word; // The next one.
  int depth;
} Reader;

static inline bool word_is(const Word *word, const char *text) {
  return word->kind != WORD_STRING && !strcmp(word->text, text);
}

static inline bool reader_at(const Reader *reader, const char *text) {
  return word_is(reader->word, text);
}

// `texts` has a space before and after each.
bool word_is_among(const Word *word, const char *texts);
// The word after the bracket that closes this one, or the end.
const Word *word_after_brackets(const Word *open);

bool reader_accept(Reader *reader, const char *text);
void reader_expect(Reader *reader, const char *text, const char *purpose);
// Expects a `;`. One that is missing from the end of a line is reported there.
void reader_end(Reader *reader, const char *purpose);
void reader_close(Reader *reader, const char *text, const Word *open);
const char *reader_name(Reader *reader, const char *wanted);
_Noreturn void reader_fail(Reader *reader, const char *wanted);
// Counts one more level of nesting. The caller puts `depth` back.
void reader_descend(Reader *reader);

// A tree that begins at a word, with that word's text.
Tree *reader_begin(Reader *reader, TreeKind kind, const Word *first);
void reader_add(Reader *reader, Tree *tree, Tree *part);
Tree *reader_finish(Reader *reader, Tree *tree);

// read_expression.c
Tree *read_expression(Reader *reader);
Tree *read_sum(Reader *reader);
Tree *read_block(Reader *reader);
void read_arguments(Reader *reader, Tree *into);
void read_binders(Reader *reader, Tree *into);
Tree *read_variable(Reader *reader);

// read_process.c
Tree *read_process(Reader *reader);
Tree *read_reference(Reader *reader);
Tree *read_event(Reader *reader);
Tree *read_events(Reader *reader);

// read_claim.c
Tree *read_claim(Reader *reader);

// read_file.c: adds the declarations of a file and of those that it includes, and their paths.
void read_file(Result *result, const char *path, Trees *declarations, Words *files);
// For `N=5` on the command line.
Tree *read_replacement(Result *result, const char *text);
