#include "spec/pluscal/landmarks.h"

#include "spec/tla/lexer.h"

enum { MOST_MENTIONS = 64 };

// From the most likely to be the module's algorithm to the least.
typedef enum {
  STANDING_PLAIN,    // In a comment of the module.
  STANDING_ASIDE,    // In a comment within a comment, or outside the module.
  STANDING_MISSPELT, // Like the first, but its opening words are wrong.
  STANDING_PROSE,
} Standing;

typedef struct {
  int offset;
  int depth; // Of comments. It is 0 outside the module.
} Mention;

// What lies outside every module belongs to the one before it, or else to the first.
typedef struct {
  const Source *source;
  int start, parent;
  VECTOR(Mention) mentions;
  const char *begin_line, *end_line;
  const char *near_miss; // Such as `--algoritm`.
} Sighting;

typedef struct {
  const Source *source;
  Arena *arena;
  const char *next_module; // Of those that are not nested.
  int depth, open_modules;
  VECTOR(Sighting) modules;
  int current;
} Scan;

static bool begins(const char *text, const char *start) {
  return !strncmp(text, start, strlen(start));
}

static bool is_mention(const char *text) {
  if (begins(text, "--fair"))
    return begins(text + strlen("--fair") + strspn(text + strlen("--fair"), " \t\n"), "algorithm");
  return begins(text, "--algorithm") && !g_ascii_isalnum(text[strlen("--algorithm")]);
}

static bool is_near_miss(const char *text) {
  if (!begins(text, "--"))
    return false;
  text += strlen("--");
  text += strspn(text, " ");
  if (!g_ascii_strncasecmp(text, "fair", strlen("fair")))
    text += strlen("fair") + strspn(text + strlen("fair"), " ");
  return !g_ascii_strncasecmp(text, "alg", strlen("alg"));
}

static bool has_marker(const char *line, const char *word) {
  const char *end = strchrnul(line, '\n');
  for (const char *at = line; (at = memmem(at, end - at, word, strlen(word)));) {
    at += strlen(word);
    if (begins(at + strspn(at, " \t"), "TRANSLATION"))
      return true;
  }
  return false;
}

static const char *after_string(const char *at) {
  for (at++; *at && *at != '"' && *at != '\n'; at++)
    at += *at == '\\' && at[1] && at[1] != '\n';
  return at + (*at == '"');
}

static void open_module(Scan *scan, const char *at) {
  bool is_first = !scan->open_modules && scan->modules.items[0].start == at - scan->source->text;
  if (!is_first)
    ARENA_PUSH(scan->arena, &scan->modules,
               (Sighting){scan->source, (int)(at - scan->source->text), .parent = scan->current});
  scan->current = scan->modules.count - 1;
  scan->open_modules++;
}

// As for the parser, a file has another module only if that comes straight after.
static void close_module(Scan *scan, const char *after) {
  if (--scan->open_modules) {
    scan->current = scan->modules.items[scan->current].parent;
    return;
  }
  Lexer lexer = {scan->source, (int)(after - scan->source->text), .tab_width = LEXER_TAB_WIDTH};
  Token rule = lexer_next(&lexer), word = lexer_next(&lexer);
  if (token_is(&rule, "----") && token_is(&word, "MODULE"))
    scan->next_module = scan->source->text + rule.span.start;
}

// Passes over something in the module, outside comments.
static const char *pass_code(Scan *scan, const char *at) {
  if (*at == '"')
    return after_string(at);
  if (begins(at, "\\*"))
    return strchrnul(at, '\n');
  if (begins(at, "====")) {
    close_module(scan, at + strspn(at, "="));
    return at + strspn(at, "=");
  }
  if (!begins(at, "----"))
    return at + 1;
  const char *after = at + strspn(at, "-");
  if (begins(after + strspn(after, " \t"), "MODULE"))
    open_module(scan, at);
  return after;
}

static const char *pass(Scan *scan, const char *at) {
  bool is_inside = scan->open_modules || at == scan->next_module;
  if (is_inside && (begins(at, "(*") || (scan->depth && begins(at, "*)")))) {
    scan->depth += *at == '(' ? 1 : -1;
    return at + 2;
  }
  if (is_inside && !scan->depth)
    return pass_code(scan, at);
  Sighting *module = &scan->modules.items[scan->current];
  if (scan->depth == 1 && !module->near_miss && is_near_miss(at) && !is_mention(at))
    module->near_miss = at;
  if (is_mention(at) && module->mentions.count < MOST_MENTIONS)
    ARENA_PUSH(scan->arena, &module->mentions,
               (Mention){(int)(at - scan->source->text), scan->depth});
  return at + 1;
}

// A marker counts only if what it encloses is part of the module, and not of a comment.
static void scan_lines(Scan *scan) {
  for (const char *at = scan->source->text; *at; at += *at == '\n') {
    const char *line = at;
    bool began_in_code = scan->open_modules && !scan->depth;
    while (*at && *at != '\n')
      at = pass(scan, at);
    Sighting *module = &scan->modules.items[scan->current];
    bool opens = has_marker(line, "BEGIN"), closes = has_marker(line, "END");
    if (module->end_line || opens == closes)
      continue;
    if (opens && scan->open_modules && !scan->depth)
      module->begin_line = line;
    else if (closes && began_in_code && module->begin_line)
      module->end_line = line;
  }
}

static Span span_at(const Source *source, const char *start, const char *end) {
  Lexer lexer = lexer_at(source, (int)(start - source->text));
  return (Span){source, lexer.offset, (int)(end - source->text), lexer.line, lexer.column};
}

static const char *comment_end(const char *at) {
  for (int depth = 1; *at; at++) {
    int change = begins(at, "(*") - begins(at, "*)");
    depth += change;
    if (!depth)
      break;
    at += change != 0;
  }
  return at;
}

static bool has_proper_opening(Span text) {
  static const char *const followers[] = {"{",         "variable", "variables", "define", "macro",
                                          "procedure", "process",  "fair",      "begin",  NULL};
  Lexer lexer = lexer_at(text.source, text.start + (int)strlen("--"));
  if (!strcmp(lexer_next(&lexer).text, "fair"))
    lexer_next(&lexer);
  lexer_next(&lexer);
  return g_strv_contains(followers, lexer_next(&lexer).text);
}

static bool opens_line_or_comment(Span text) {
  const char *start = text.source->text, *at = start + text.start;
  while (at > start && strchr(" \t*-", at[-1]))
    at--;
  return at == start || at[-1] == '\n' || (at[-1] == '(' && *at == '*');
}

static bool contains(Span text, const char *part) {
  return memmem(text.source->text + text.start, text.end - text.start, part, strlen(part));
}

static Standing standing_of(Span text, int depth, bool has_markers) {
  bool is_set_apart = opens_line_or_comment(text);
  bool has_code = contains(text, ":=") || contains(text, "≔") || contains(text, "end algorithm");
  if (depth != 1 && !has_markers)
    return STANDING_PROSE;
  if (has_proper_opening(text) && (is_set_apart || has_code))
    return depth == 1 ? STANDING_PLAIN : STANDING_ASIDE;
  return depth == 1 && is_set_apart && has_code ? STANDING_MISSPELT : STANDING_PROSE;
}

static void rank_mentions(const Sighting *module, Landmarks *landmarks) {
  Span texts[MOST_MENTIONS];
  Standing standings[MOST_MENTIONS];
  int plain = 0, count = module->mentions.count;
  for (int i = 0; i < count; i++) {
    const char *start = module->source->text + module->mentions.items[i].offset;
    texts[i] = span_at(module->source, start, comment_end(start));
    standings[i] = standing_of(texts[i], module->mentions.items[i].depth, module->begin_line);
    plain += standings[i] == STANDING_PLAIN;
  }
  landmarks->has_rivals = plain > 1;
  for (Standing standing = STANDING_PLAIN; standing < STANDING_PROSE; standing++)
    for (int i = 0; i < count; i++)
      if (standings[i] == standing && landmarks->algorithm_count < LANDMARKS_MOST_ALGORITHMS)
        landmarks->algorithms[landmarks->algorithm_count++] = texts[i];
}

static bool place_after_comment(Landmarks *landmarks, Result *result) {
  Span algorithm = landmarks->algorithms[0];
  const char *at = algorithm.source->text + algorithm.end;
  if (!*at)
    return result_error(result, place_of(algorithm),
                        "the comment around this algorithm is never closed; add `*)`");
  at += strlen("*)");
  at += strspn(at, " \t");
  const char *end = strchrnul(at, '\n');
  if (!*end || (at != end && !begins(at, "\\*")))
    return result_error(result, place_of(span_at(algorithm.source, at, end)),
                        "expected a new line after the algorithm's comment, for its translation");
  landmarks->translation = span_at(algorithm.source, end + 1, end + 1);
  return true;
}

static bool place_between_markers(const Sighting *module, Landmarks *landmarks, Result *result) {
  Place begin = place_of(span_at(module->source, module->begin_line, module->begin_line));
  if (!module->end_line)
    return result_error(result, begin, "expected a line `\\* END TRANSLATION` after this one");
  Span old = span_at(module->source, strchr(module->begin_line, '\n') + 1, module->end_line);
  for (int i = 0; i < landmarks->algorithm_count; i++)
    if (old.start <= landmarks->algorithms[i].start && landmarks->algorithms[i].start < old.end)
      return result_error(result, begin,
                          "the translation would overwrite the algorithm; move this line below it");
  landmarks->has_markers = true;
  landmarks->translation = old;
  return true;
}

static void note_absence(const Sighting *module, Result *result) {
  const Source *source = module->source;
  if (module->end_line)
    result_note(result,
                "%s:%d: no `--algorithm` was found for this translation, so it stands as it is",
                source->path, span_at(source, module->begin_line, module->begin_line).line);
  if (module->end_line || !module->near_miss)
    return;
  Span text = span_at(source, module->near_miss, comment_end(module->near_miss));
  if (opens_line_or_comment(text))
    result_note(result, "%s:%d: this is only a comment; an algorithm begins with `--algorithm`",
                source->path, text.line);
}

static bool add_module(const Sighting *module, LandmarksList *list, Result *result) {
  const Source *source = module->source;
  Landmarks landmarks = {.scope = {source, .start = list->count ? module->start : 0}};
  rank_mentions(module, &landmarks);
  if (!landmarks.algorithm_count) {
    note_absence(module, result);
    return true;
  }
  if (!(module->begin_line ? place_between_markers(module, &landmarks, result)
                           : place_after_comment(&landmarks, result)))
    return false;
  landmarks.scope.end = (int)strlen(source->text);
  if (list->count)
    VECTOR_LAST(list)->scope.end = module->start;
  ARENA_PUSH(&result->arena, list, landmarks);
  return true;
}

static int by_translation(const void *left, const void *right) {
  return ((const Landmarks *)left)->translation.start -
         ((const Landmarks *)right)->translation.start;
}

bool landmarks_find(const Source *source, LandmarksList *list, Result *result) {
  const char *text = source->text;
  int first = lexer_find_module(source);
  if (first < 0)
    return true;
  Scan scan = {source, &result->arena, .next_module = text + first};
  ARENA_PUSH(scan.arena, &scan.modules, (Sighting){source, .start = first});
  scan_lines(&scan);
  VECTOR_EACH(module, &scan.modules)
    if (!add_module(module, list, result))
      return false;
  if (list->count)
    qsort(list->items, list->count, sizeof *list->items, by_translation);
  for (int i = 1; i < list->count; i++)
    if (list->items[i].translation.start < list->items[i - 1].translation.end)
      return result_error(result, place_of(list->items[i].algorithms[0]),
                          "this algorithm is inside another's translation; move its module out");
  return true;
}
