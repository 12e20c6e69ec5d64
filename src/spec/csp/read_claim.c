// read_claim.c: parses assertions, with their temporal formulas.
#include "spec/csp/reader.h"

// Loosest first. All group to the right.
static const char *const LEVELS[] = {" <-> ", " -> ", " || \\/ ", " && /\\ ", " xor ", " U R V "};

static Tree *read_formula(Reader *reader, size_t level);

// An event in quotes, as "c!1".
static Tree *read_quoted(Reader *reader) {
  const Word *quoted = reader->word++;
  Source *source = ARENA_NEW(&reader->result->arena, Source, 1);
  int *origins = ARENA_NEW(&reader->result->arena, int, 1);
  *origins = -quoted->span.line;
  *source = (Source){quoted->span.source->path, quoted->text, .origins = origins};
  Reader inner = {reader->result, .word = scanner_scan(source, reader->result).items};
  Tree *event = read_event(&inner);
  if (inner.word->kind != WORD_END)
    reader_fail(&inner, "the end of the event");
  return event;
}

static Tree *read_atom(Reader *reader) {
  Tree *atom = reader->word->kind == WORD_STRING ? read_quoted(reader) : read_event(reader);
  if (word_is_among(reader->word, " == != < > <= >= + - * / % "))
    refuse(reader->result, reader->word->span,
           "a formula cannot hold an expression; name it, as in `#define ok x > 0;`");
  return atom;
}

// Exclusive or is the negation of `<->`.
static Tree *without_xor(Reader *reader, Tree *binary) {
  if (!tree_says(binary, "xor"))
    return binary;
  static const Word negation = {WORD_SYMBOL, .text = "!"},
                    equivalence = {WORD_SYMBOL, .text = "<->"};
  Tree *whole = reader_begin(reader, TREE_UNARY, &negation);
  whole->span = binary->span;
  binary->first = &equivalence;
  binary->text = equivalence.text;
  reader_add(reader, whole, binary);
  return whole;
}

static bool can_begin_formula(const Word *word) {
  return word->kind == WORD_STRING || word_is_among(word, " ( ! [] <> ") ||
         (word->kind == WORD_NAME && !word_is_among(word, " U R V xor "));
}

// unary := ("!" | "[]" | "<>" | "X" | "G" | "F") unary | "(" formula ")" | event | string
static Tree *read_unary(Reader *reader) {
  const Word *first = reader->word;
  reader_descend(reader);
  if (word_is_among(first, " ! [] <> X G F ") && can_begin_formula(first + 1)) {
    Tree *unary = reader_begin(reader, TREE_UNARY, reader->word++);
    reader_add(reader, unary, read_unary(reader));
    return reader_finish(reader, unary);
  }
  if (!reader_accept(reader, "("))
    return read_atom(reader);
  Tree *inner = read_formula(reader, 0);
  reader_close(reader, ")", first);
  return inner;
}

static Tree *read_formula(Reader *reader, size_t level) {
  int outer_depth = reader->depth;
  Tree *left = level == G_N_ELEMENTS(LEVELS) ? read_unary(reader) : read_formula(reader, level + 1);
  if (level < G_N_ELEMENTS(LEVELS) && word_is_among(reader->word, LEVELS[level])) {
    reader_descend(reader);
    Tree *binary = reader_begin(reader, TREE_BINARY, reader->word++);
    reader_add(reader, binary, left);
    reader_add(reader, binary, read_formula(reader, level));
    left = without_xor(reader, binary);
  }
  reader->depth = outer_depth;
  return left;
}

// reaches := expression ["with" ("min" | "max") arguments]
static void read_reaches(Reader *reader, Tree *claim) {
  reader_add(reader, claim, read_expression(reader));
  if (!reader_accept(reader, "with"))
    return;
  if (!word_is_among(reader->word, " min max "))
    reader_fail(reader, "`min` or `max`");
  claim->sign = reader->word++->text;
  read_arguments(reader, claim);
  if (claim->parts.count != 3)
    refuse(reader->result, reader->word[-1].span, "`%s` takes one expression", claim->sign);
}

// refines := ["<" ("F" | "FD") ">"] reference
static void read_refines(Reader *reader, Tree *claim) {
  if (reader_accept(reader, "<")) {
    if (reader_at(reader, "T"))
      refuse(reader->result, reader->word->span, "timed refinement is not supported");
    if (!word_is_among(reader->word, " F FD "))
      reader_fail(reader, "`F` or `FD`");
    claim->sign = reader->word++->text;
    reader_expect(reader, ">", "after the kind of refinement");
  }
  reader_add(reader, claim, read_reference(reader));
}

static bool is_followed_by_expectation(const Word *semicolon) {
  const char *rest = semicolon->span.source->text + semicolon->span.end;
  g_autofree char *line = g_strndup(rest, strcspn(rest, "\n"));
  return g_regex_match_simple("^\\s*//.*everyway:\\s*expect\\s+invalid", line, 0, 0);
}

// claim := reference ("deadlockfree" | ... | "reaches" reaches | "refines" refines | "|=" formula)
Tree *read_claim(Reader *reader) {
  Tree *claim = reader_begin(reader, TREE_CLAIM, reader->word);
  reader_add(reader, claim, read_reference(reader));
  if (!word_is_among(
          reader->word,
          " deadlockfree nonterminating divergencefree deterministic reaches refines |= "))
    reader_fail(reader, "deadlockfree, nonterminating, divergencefree, deterministic, reaches, "
                        "refines or |=");
  claim->text = reader->word++->text;
  if (tree_says(claim, "reaches"))
    read_reaches(reader, claim);
  else if (tree_says(claim, "refines"))
    read_refines(reader, claim);
  else if (tree_says(claim, "|="))
    reader_add(reader, claim, read_formula(reader, 0));
  if (reader_accept(reader, "with"))
    reader_fail(reader, "nothing more");
  claim->expects_invalid = reader_at(reader, ";") && is_followed_by_expectation(reader->word);
  return reader_finish(reader, claim);
}
