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

typedef struct {
  const Source *source;
  int depth, open_modules;
  Mention mentions[MOST_MENTIONS];
  int mention_count;
  const char *begin_line, *end_line;
} Scan;

static bool begins(const char *text, const char *start) {
  return !strncmp(text, start, strlen(start));
}

static bool is_mention(const char *text) {
  if (begins(text, "--fair"))
    return begins(text + strlen("--fair") + strspn(text + strlen("--fair"), " \t\n"), "algorithm");
  return begins(text, "--algorithm") && !g_ascii_isalnum(text[strlen("--algorithm")]);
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

// Passes over something in the module, outside comments.
static const char *pass_code(Scan *scan, const char *at) {
  if (*at == '"')
    return after_string(at);
  if (begins(at, "\\*"))
    return strchrnul(at, '\n');
  if (begins(at, "====")) {
    scan->open_modules--;
    return at + strspn(at, "=");
  }
  if (!begins(at, "----"))
    return at + 1;
  at += strspn(at, "-");
  scan->open_modules += begins(at + strspn(at, " \t"), "MODULE");
  return at;
}

static const char *pass(Scan *scan, const char *at, const char *module) {
  bool is_inside = scan->open_modules || at == module;
  if (is_inside && (begins(at, "(*") || (scan->depth && begins(at, "*)")))) {
    scan->depth += *at == '(' ? 1 : -1;
    return at + 2;
  }
  if (is_inside && !scan->depth)
    return pass_code(scan, at);
  if (is_mention(at) && scan->mention_count < MOST_MENTIONS)
    scan->mentions[scan->mention_count++] = (Mention){(int)(at - scan->source->text), scan->depth};
  return at + 1;
}

// A marker counts only if what it encloses is part of the module, and not of a comment.
static void scan_lines(Scan *scan, const char *module) {
  for (const char *at = scan->source->text; *at; at += *at == '\n') {
    const char *line = at;
    bool began_in_code = scan->open_modules && !scan->depth;
    while (*at && *at != '\n')
      at = pass(scan, at, module);
    bool opens = has_marker(line, "BEGIN"), closes = has_marker(line, "END");
    if (scan->end_line || opens == closes)
      continue;
    if (opens && scan->open_modules && !scan->depth)
      scan->begin_line = line;
    else if (closes && began_in_code && scan->begin_line)
      scan->end_line = line;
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

static void rank_mentions(const Scan *scan, Landmarks *landmarks) {
  Span texts[MOST_MENTIONS];
  Standing standings[MOST_MENTIONS];
  for (int i = 0; i < scan->mention_count; i++) {
    const char *start = scan->source->text + scan->mentions[i].offset;
    texts[i] = span_at(scan->source, start, comment_end(start));
    standings[i] = standing_of(texts[i], scan->mentions[i].depth, scan->begin_line);
  }
  for (Standing standing = STANDING_PLAIN; standing < STANDING_PROSE; standing++)
    for (int i = 0; i < scan->mention_count; i++)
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

static bool place_between_markers(const Scan *scan, Landmarks *landmarks, Result *result) {
  Place begin = place_of(span_at(scan->source, scan->begin_line, scan->begin_line));
  if (!scan->end_line)
    return result_error(result, begin, "expected a line `\\* END TRANSLATION` after this one");
  Span old = span_at(scan->source, strchr(scan->begin_line, '\n') + 1, scan->end_line);
  for (int i = 0; i < landmarks->algorithm_count; i++)
    if (old.start <= landmarks->algorithms[i].start && landmarks->algorithms[i].start < old.end)
      return result_error(result, begin,
                          "the translation would overwrite the algorithm; move this line below it");
  landmarks->has_markers = true;
  landmarks->translation = old;
  return true;
}

bool landmarks_find(const Source *source, Landmarks *landmarks, Result *result) {
  *landmarks = (Landmarks){0};
  int module = lexer_find_module(source);
  if (module < 0 || (!strstr(source->text, "--algorithm") && !strstr(source->text, "--fair")))
    return true;
  Scan scan = {.source = source};
  scan_lines(&scan, source->text + module);
  rank_mentions(&scan, landmarks);
  if (!landmarks->algorithm_count)
    return true;
  return scan.begin_line ? place_between_markers(&scan, landmarks, result)
                         : place_after_comment(landmarks, result);
}
