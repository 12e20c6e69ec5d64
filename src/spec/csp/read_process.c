// read_process.c: parses the processes of CSP#.
#include "spec/csp/reader.h"

// Loosest first. Hiding comes between the last two.
static const char *const OPERATORS[] = {"|||", "||", "[]", "<>", "[*]", "interrupt", "\\", ";"};

static Tree *read_guarded(Reader *reader);

static Tree *begin_here(Reader *reader, TreeKind kind) {
  return reader_begin(reader, kind, reader->word++);
}

// event := name ("." sum)*
//        | name ["[" expression "]"] ("!" | "?" ["[" expression "]"]) sum ("." sum)*
Tree *read_event(Reader *reader) {
  Tree *event = reader_begin(reader, TREE_EVENT, reader->word);
  reader_name(reader, "an event");
  const Word *open = reader->word;
  if (reader_accept(reader, "[")) {
    event->index = read_expression(reader);
    reader_close(reader, "]", open);
  }
  if (word_is_among(reader->word, " ! ? ")) {
    event->sign = reader->word++->text;
    open = reader->word;
    if (*event->sign == '?' && reader_accept(reader, "[")) {
      event->guard = read_expression(reader);
      reader_close(reader, "]", open);
    }
    if (!word_is_among(reader->word, " -> { "))
      reader_add(reader, event, read_sum(reader));
  }
  while (reader_accept(reader, "."))
    reader_add(reader, event, read_sum(reader));
  return reader_finish(reader, event);
}

// events := "{" [[binders] event ("," [binders] event)*] "}"
Tree *read_events(Reader *reader) {
  Tree *events = reader_begin(reader, TREE_EVENTS, reader->word);
  reader_expect(reader, "{", "and a list of events");
  while (!reader_at(reader, "}")) {
    Tree *indexed = reader_begin(reader, TREE_INDEXED, reader->word);
    if (reader->word->kind == WORD_NAME && word_is(reader->word + 1, ":"))
      read_binders(reader, indexed);
    reader_add(reader, indexed, read_event(reader));
    reader_add(reader, events, reader_finish(reader, indexed));
    if (!reader_accept(reader, ","))
      break;
  }
  reader_close(reader, "}", events->first);
  return reader_finish(reader, events);
}

// reference := name [arguments]. In a `case`, the brackets may begin the next condition.
Tree *read_reference(Reader *reader) {
  Tree *reference = reader_begin(reader, TREE_REFERENCE, reader->word);
  reader_name(reader, "a process");
  if (reader_at(reader, "(") &&
      !word_is_among(word_after_brackets(reader->word), " : && == != < > <= >= "))
    read_arguments(reader, reference);
  return reader_finish(reader, reference);
}

// prefix := event [block] "->" guarded
static Tree *read_prefix(Reader *reader) {
  Tree *prefix = reader_begin(reader, TREE_PREFIX, reader->word);
  if (reader_at(reader, "{")) {
    reader_add(reader, prefix, reader_begin(reader, TREE_EVENT, reader->word));
    part_of(prefix, 0)->text = g_intern_static_string("tau");
  } else {
    reader_add(reader, prefix, read_event(reader));
  }
  Tree *program = reader_at(reader, "{") ? read_block(reader) : NULL;
  reader_expect(reader, "->", "after the event");
  reader_add(reader, prefix, read_guarded(reader));
  if (program)
    reader_add(reader, prefix, program);
  return reader_finish(reader, prefix);
}

static Tree *read_between(Reader *reader, const char *open, const char *close,
                          Tree *(*read)(Reader *)) {
  const Word *first = reader->word;
  reader_expect(reader, open, "here");
  Tree *inner = read(reader);
  if (read == read_process)
    reader_accept(reader, ";");
  reader_close(reader, close, first);
  return inner;
}

// if := ("if" | "ifa" | "ifb") "(" expression ")" "{" process "}" ["else" (if | "{" process "}")]
static Tree *read_if(Reader *reader) {
  reader_descend(reader);
  Tree *choice = begin_here(reader, reader_at(reader, "if")    ? TREE_IF
                                    : reader_at(reader, "ifa") ? TREE_IFA
                                                               : TREE_IFB);
  reader_add(reader, choice, read_between(reader, "(", ")", read_expression));
  reader_add(reader, choice, read_between(reader, "{", "}", read_process));
  if (choice->kind != TREE_IFB && reader_accept(reader, "else"))
    reader_add(reader, choice,
               word_is_among(reader->word, " if ifa ifb ")
                   ? read_if(reader)
                   : read_between(reader, "{", "}", read_process));
  reader->depth--;
  return reader_finish(reader, choice);
}

// case := "case" "{" (expression ":" process)+ ["default" ":" process] "}"
static Tree *read_case(Reader *reader) {
  Tree *choice = begin_here(reader, TREE_IF);
  const Word *open = reader->word;
  reader_expect(reader, "{", "after `case`");
  for (bool is_default = false; !is_default && !(choice->parts.count && reader_at(reader, "}"));) {
    if (!(is_default = reader_accept(reader, "default")))
      reader_add(reader, choice, read_expression(reader));
    reader_expect(reader, ":", "after the condition");
    reader_add(reader, choice, read_process(reader));
    reader_accept(reader, ";");
  }
  reader_close(reader, "}", open);
  return reader_finish(reader, choice);
}

// indexed := operator binders process | "|||" "{" expression "}" "@" process
static Tree *read_indexed(Reader *reader) {
  Tree *indexed = begin_here(reader, TREE_INDEXED);
  if (tree_says(indexed, "|||") && reader_at(reader, "{")) {
    if (word_is(reader->word + 1, ".."))
      refuse(reader->result, reader->word->span, "endlessly many copies, {..}, are not supported");
    indexed->kind = TREE_COPIES;
    reader_add(reader, indexed, read_between(reader, "{", "}", read_expression));
    reader_expect(reader, "@", "after the number of copies");
  } else {
    read_binders(reader, indexed);
  }
  reader_add(reader, indexed, read_process(reader));
  return reader_finish(reader, indexed);
}

static bool is_at_event(const Reader *reader) {
  const Word *after = reader->word + (reader->word->kind == WORD_NAME);
  if (word_is(after, "[") && after > reader->word)
    return word_is_among(word_after_brackets(after), " ! ? ");
  return after > reader->word ? word_is_among(after, " . { -> ! ? ") : word_is(after, "{");
}

static Tree *read_keyword(Reader *reader) {
  Tree *tree = begin_here(reader, reader_at(reader, "Stop")     ? TREE_STOP
                                  : reader_at(reader, "Skip")   ? TREE_SKIP
                                  : reader_at(reader, "atomic") ? TREE_ATOMIC
                                                                : TREE_ASSERT);
  if (tree->kind == TREE_ATOMIC)
    reader_add(reader, tree, read_between(reader, "{", "}", read_process));
  else if (tree->kind == TREE_ASSERT)
    reader_add(reader, tree, read_between(reader, "(", ")", read_expression));
  else if (reader_at(reader, "(") && word_is(reader->word + 1, ")"))
    reader->word += 2;
  return reader_finish(reader, tree);
}

static Tree *read_primary(Reader *reader) {
  const Word *first = reader->word;
  if (reader_at(reader, "("))
    return read_between(reader, "(", ")", read_process);
  if (word_is_among(first, " ||| || [] <> [*] "))
    return read_indexed(reader);
  if (word_is_among(first, " if ifa ifb "))
    return read_if(reader);
  if (reader_at(reader, "case"))
    return read_case(reader);
  if (word_is_among(first, " Stop Skip atomic assert "))
    return read_keyword(reader);
  if (reader_at(reader, "pcase") || (reader_at(reader, "Wait") && word_is(first + 1, "[")))
    reader_fail(reader, "a process");
  if (word_is_among(first, " wf sf wl sl f ") && word_is(first + 1, "(") &&
      word_is_among(word_after_brackets(first + 1), " -> { "))
    refuse(reader->result, first->span,
           "fairness on single events is not supported; see --fairness");
  return is_at_event(reader) ? read_prefix(reader) : read_reference(reader);
}

// guarded := "[" expression "]" guarded | primary
static Tree *read_guarded(Reader *reader) {
  reader_descend(reader);
  Tree *tree = reader_at(reader, "[") ? reader_begin(reader, TREE_GUARD, reader->word) : NULL;
  if (tree) {
    reader_add(reader, tree, read_between(reader, "[", "]", read_expression));
    reader_add(reader, tree, read_guarded(reader));
  }
  tree = tree ? reader_finish(reader, tree) : read_primary(reader);
  reader->depth--;
  return tree;
}

// A semicolon may also end the definition, or an arm of a `case`.
static bool continues_sequence(const Word *next) {
  if (next->kind == WORD_END || word_is_among(next, " # var hvar channel enum default } ) ; "))
    return false;
  const Word *after = next->kind == WORD_NAME ? next + 1 : next;
  return !word_is_among(word_is(after, "(") ? word_after_brackets(after) : after,
                        " = : == != < > <= >= && ");
}

static Tree *read_level(Reader *reader, size_t level) {
  if (level == G_N_ELEMENTS(OPERATORS))
    return read_guarded(reader);
  const Word *first = reader->word;
  const char *symbol = OPERATORS[level];
  Tree *left = read_level(reader, level + 1), *whole = NULL;
  int outer_depth = reader->depth;
  while (reader_at(reader, symbol) && (*symbol != ';' || continues_sequence(reader->word + 1))) {
    if (*symbol == '\\')
      reader_descend(reader);
    if (!whole || *symbol == '\\') {
      whole = reader_begin(reader, *symbol == '\\' ? TREE_HIDE : TREE_OPERATION, first);
      whole->text = reader->word->text;
      reader_add(reader, whole, left);
    }
    reader->word++;
    reader_add(reader, whole,
               *symbol == '\\' ? read_events(reader) : read_level(reader, level + 1));
    left = reader_finish(reader, whole);
  }
  reader->depth = outer_depth;
  return left;
}

Tree *read_process(Reader *reader) {
  return read_level(reader, 0);
}
