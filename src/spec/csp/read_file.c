// read_file.c: parses the declarations of CSP#.
#include "spec/csp/reader.h"

typedef struct {
  Reader reader;
  Trees *declarations;
  Words *files;
} FileReader;

static void include(Result *result, const char *path, Span wanted_at, Trees *declarations,
                    Words *files);

static void declare(FileReader *file, Tree *declaration) {
  ARENA_PUSH(&file->reader.result->arena, file->declarations, declaration);
}

static _Noreturn void refuse_cspm(Reader *reader) {
  refuse(reader->result, reader->word->span,
         "this looks like CSPM, the language of FDR, which is not supported; a .csp file must be "
         "in CSP#, the language of PAT");
}

// In `#define ok (x);` and `#define ok(x > 0) && y;` the brackets belong to the body.
static bool has_parameters(const Word *open) {
  const Word *after = word_after_brackets(open);
  for (const Word *word = open + 1; word < after - 1; word++)
    if (word->kind != WORD_NAME && !word_is(word, ","))
      return false;
  return after->kind != WORD_SYMBOL
             ? !word_is(after, "xor")
             : word_is_among(after, " ( { ! [ ") ||
                   (open[-1].span.end == open->span.start && word_is_among(after, " - + && || "));
}

// heading := name ["(" [name ("," name)*] ")"]
static Tree *read_heading(Reader *reader, TreeKind kind) {
  Tree *heading = reader_begin(reader, kind, reader->word);
  reader_name(reader, kind == TREE_PROCESS ? "a declaration" : "a name");
  const Word *open = reader->word;
  if (!reader_at(reader, "(") || (kind != TREE_PROCESS && !has_parameters(open)))
    return heading;
  reader->word++;
  while (!reader_at(reader, ")")) {
    VECTOR_EACH(earlier, &heading->parts)
      if (reader_at(reader, (*earlier)->text))
        refuse(reader->result, reader->word->span, "`%s` is already a parameter", (*earlier)->text);
    reader_add(reader, heading, reader_begin(reader, TREE_NAME, reader->word));
    reader_name(reader, "a parameter's name");
    if (reader_accept(reader, ":"))
      reader->word = word_after_brackets(reader->word);
    if (!reader_accept(reader, ","))
      break;
  }
  reader_close(reader, ")", open);
  return heading;
}

// enum := "enum" "{" name ("," name)* "}"
static void read_enum(FileReader *file) {
  Reader *reader = &file->reader;
  const Word *open = reader->word;
  reader_expect(reader, "{", "after `enum`");
  int count = 0;
  do {
    Tree *define = reader_begin(reader, TREE_DEFINE, reader->word);
    Tree *number = reader_begin(reader, TREE_NUMBER, reader->word);
    reader_name(reader, "a name");
    number->text = arena_print(&reader->result->arena, "%d", count++);
    reader_add(reader, define, number);
    declare(file, define);
  } while (reader_accept(reader, ",") && !reader_at(reader, "}"));
  reader_close(reader, "}", open);
}

// channel := "channel" name ["[" expression "]"] expression
static Tree *read_channel(Reader *reader) {
  Tree *channel = reader_begin(reader, TREE_CHANNEL, reader->word);
  reader_name(reader, "the channel's name");
  const Word *open = reader->word;
  if (word_is_among(open, " , : "))
    refuse_cspm(reader);
  Tree *size = reader_accept(reader, "[") ? read_expression(reader) : NULL;
  if (size)
    reader_close(reader, "]", open);
  reader_add(reader, channel, read_expression(reader));
  if (size)
    reader_add(reader, channel, size);
  return channel;
}

// A full path is often from its author's machine. Failing that, the file may be beside this one.
static const char *path_of(Result *result, const Word *name) {
  char *path = g_strdelimit(arena_print(&result->arena, "%s", name->text), "\\", '/');
  bool is_full = *path == '/' || (g_ascii_isalpha(*path) && g_str_has_prefix(path + 1, ":/"));
  if (is_full && g_file_test(path, G_FILE_TEST_EXISTS))
    return path;
  const char *from = name->span.source->path, *slash = strrchr(from, '/');
  const char *beside = arena_print(&result->arena, "%.*s%s", slash ? (int)(slash + 1 - from) : 0,
                                   from, is_full ? strrchr(path, '/') + 1 : path);
  if (is_full && !g_file_test(beside, G_FILE_TEST_EXISTS))
    return path;
  if (is_full)
    result_assume(result, "an #include of a full path that is not there means the file of that "
                          "name beside the model");
  return beside;
}

static void read_library(FileReader *file, bool is_include) {
  Reader *reader = &file->reader;
  const Word *name = reader->word;
  if (name->kind != WORD_STRING)
    reader_fail(reader, "a name in quotes");
  reader->word++;
  if (is_include)
    include(reader->result, path_of(reader->result, name), name->span, file->declarations,
            file->files);
  else if (!g_regex_match_simple("(^|[/\\\\])PAT\\.(Math|Lib\\.(List|Set|Queue|Stack))(\\.dll)?$",
                                 name->text, 0, 0))
    refuse(reader->result, name->span,
           "the C# library \"%s\" is not supported; List, Set, Queue, Stack and Math are built in",
           name->text);
}

// directive := "#" ("define" heading (block | expression) | "assert" claim | "alphabet" name events
//                  | ("import" | "include") string)
static void read_directive(FileReader *file) {
  Reader *reader = &file->reader;
  if (reader_accept(reader, "define")) {
    Tree *define = read_heading(reader, TREE_DEFINE);
    reader_add(reader, define,
               reader_at(reader, "{") ? read_block(reader) : read_expression(reader));
    declare(file, define);
  } else if (reader_accept(reader, "assert")) {
    declare(file, read_claim(reader));
  } else if (reader_accept(reader, "alphabet")) {
    Tree *alphabet = reader_begin(reader, TREE_ALPHABET, reader->word);
    reader_name(reader, "a process");
    reader_add(reader, alphabet, read_events(reader));
    declare(file, alphabet);
  } else if (word_is_among(reader->word, " import include ")) {
    read_library(file, word_is(reader->word++, "include"));
  } else {
    reader_fail(reader, "define, assert, alphabet, import or include after `#`");
  }
}

// declaration := (directive | variable | channel | enum | heading "=" process) ";"
static void read_declaration(FileReader *file) {
  Reader *reader = &file->reader;
  if (reader_accept(reader, "#")) {
    read_directive(file);
  } else if (word_is_among(reader->word, " var hvar ")) {
    declare(file, read_variable(reader));
  } else if (reader_accept(reader, "channel")) {
    declare(file, read_channel(reader));
  } else if (reader_accept(reader, "enum")) {
    read_enum(file);
  } else if (word_is_among(reader->word, " -- datatype nametype ") &&
             !word_is_among(reader->word + 1, " = ( ")) {
    refuse_cspm(reader);
  } else if (!reader_at(reader, ";")) {
    Tree *process = read_heading(reader, TREE_PROCESS);
    reader_expect(reader, "=", "to define the process");
    reader_add(reader, process, read_process(reader));
    declare(file, process);
  }
  reader_end(reader, "to end the declaration");
}

static bool is_among(const Words *files, const char *path) {
  g_autofree char *real = realpath(path, NULL);
  VECTOR_EACH(file, files) {
    g_autofree char *other = realpath(*file, NULL);
    if (real && !g_strcmp0(real, other))
      return true;
  }
  return false;
}

static void include(Result *result, const char *path, Span wanted_at, Trees *declarations,
                    Words *files) {
  if (is_among(files, path))
    return;
  const Source *source = refuse_unless_read(result, path, wanted_at);
  ARENA_PUSH(&result->arena, files, source->path);
  FileReader file = {{result, .word = scanner_scan(source, result).items}, declarations, files};
  while (file.reader.word->kind != WORD_END)
    read_declaration(&file);
}

void read_file(Result *result, const char *path, Trees *declarations, Words *files) {
  include(result, path, (Span){0}, declarations, files);
}

Tree *read_replacement(Result *result, const char *text) {
  Reader reader = {
      result, .word = scanner_scan(source_of_option("-D", text, &result->arena), result).items};
  Tree *define = reader_begin(&reader, TREE_DEFINE, reader.word);
  reader_name(&reader, "a name, as in -DN=5");
  reader_expect(&reader, "=", "and a value, as in -DN=5");
  reader_add(&reader, define, read_expression(&reader));
  if (reader.word->kind != WORD_END)
    reader_fail(&reader, "nothing more");
  return define;
}
