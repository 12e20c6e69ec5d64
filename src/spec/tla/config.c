#include "spec/tla/config.h"

#include "base/suggest.h"
#include "spec/tla/order.h"
#include "spec/tla/parser.h"

#define AS_KEYWORDS(name, keywords) keywords,
static const char *const KEYWORDS[] = {EACH_SECTION(AS_KEYWORDS)};

// Returns SECTION_COUNT if the token is no keyword.
static Section section_of(const Token *token, Suggestion *suggestion) {
  for (Section section = 0; token->kind != TOKEN_STRING && section < SECTION_COUNT; section++) {
    g_auto(GStrv) keywords = g_strsplit(KEYWORDS[section], " ", -1);
    for (char **keyword = keywords; *keyword; keyword++) {
      if (!strcmp(*keyword, token->text))
        return section;
      if (suggestion)
        suggestion_consider(suggestion, g_intern_string(*keyword));
    }
  }
  return SECTION_COUNT;
}

static bool is_at_end(const Parser *parser) {
  return parser->token.kind == TOKEN_END || parser_at(parser, "====");
}

static bool ends_section(const Parser *parser) {
  return is_at_end(parser) || section_of(&parser->token, NULL) != SECTION_COUNT;
}

static bool is_at_module(const Parser *parser) {
  Lexer ahead = parser->lexer;
  Token name = lexer_next(&ahead), close = lexer_next(&ahead);
  return parser_at(parser, "[") && name.kind == TOKEN_NAME && token_is(&close, "]");
}

// assignment := name ("=" | "<-") ["[" module "]"] expression
static void parse_assignment(Parser *parser, Config *config) {
  int indent = parser->token.indent;
  if (parser->token.kind != TOKEN_NAME &&
      !(parser->token.notation && parser->token.notation->fixity))
    parser_fail(parser, "the name of a constant");
  Assignment assignment = {.name = parse_name(parser)};
  // In `N=<<1>>`, the `=<` is no operator.
  Span sign = parser->token.span;
  if (g_str_has_prefix(sign.source->text + sign.start, "=<<")) {
    parser->lexer = lexer_at(sign.source, sign.start + 1);
    parser_advance(parser);
    assignment.is_value = true;
  } else {
    assignment.is_value = parser_accept(parser, "=");
  }
  if (!assignment.is_value && !parser_accept(parser, "<-"))
    parser_fail(parser,
                arena_print(parser->arena, "`=` or `<-` after `%s`", assignment.name->text));
  if (is_at_module(parser)) {
    parser_advance(parser);
    assignment.module = parser_advance(parser).text;
    parser_advance(parser);
  }
  if (ends_section(parser))
    parser_fail(parser, "a value");
  // An operator at the start of a line is the next one to be replaced.
  parser->fence = MIN(indent, parser->token.indent - 1);
  assignment.value = parse_argument(parser);
  parser->fence = 0;
  if (assignment.is_value)
    order_meet_value(assignment.value);
  ARENA_PUSH(parser->arena, &config->assignments, assignment);
}

static void parse_names(Parser *parser, Expressions *names, Token keyword, bool takes_one) {
  if (takes_one && names->count)
    refuse(parser->result, keyword.span, "%s comes twice", keyword.text);
  if (!takes_one && ends_section(parser))
    result_note(parser->result, "%s is followed by no name, in line %d of the configuration",
                keyword.text, keyword.span.line);
  if (takes_one && ends_section(parser))
    parser_fail(parser, arena_print(parser->arena, "a name after %s", keyword.text));
  while (!ends_section(parser) && !(takes_one && names->count)) {
    if (parser->token.kind != TOKEN_NAME)
      parser_fail(parser, "the name of a definition");
    ARENA_PUSH(parser->arena, names, parse_name(parser));
    parser_accept(parser, ",");
  }
}

static void parse_section(Parser *parser, Config *config) {
  Suggestion suggestion = {.wanted = parser->token.text};
  Section section = section_of(&parser->token, &suggestion);
  if (section == SECTION_COUNT)
    parser_fail(parser,
                arena_print(parser->arena, "a keyword such as %s",
                            suggestion.best ? suggestion.best : "SPECIFICATION or INVARIANT"));
  Token keyword = parser_advance(parser);
  if (section == SECTION_UNSUPPORTED)
    refuse(parser->result, keyword.span, "%s is not supported", keyword.text);
  if (section != SECTION_CONSTANTS)
    parse_names(parser, &config->names[section], keyword, section < SECTION_INVARIANTS);
  while (section == SECTION_CONSTANTS && !ends_section(parser)) {
    parse_assignment(parser, config);
    parser_accept(parser, ",");
  }
}

// Returns -1 if there is none.
static int start_in_module(const Source *source) {
  g_autoptr(GRegex) heading =
      g_regex_new("^-{4,}\\s*CONFIG\\s+\\w+\\s*-{4,}", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int end = -1;
  if (g_regex_match(heading, source->text, 0, &match))
    g_match_info_fetch_pos(match, 0, NULL, &end);
  return end;
}

void config_parse(Config *config, const Source *source, Result *result) {
  int start = g_str_has_suffix(source->path, ".tla") ? start_in_module(source) : 0;
  if (start < 0)
    refuse(result, (Span){.source = source},
           "this file has no `---- CONFIG Name ----`, so it is no configuration");
  for (Parser parser = parser_new(lexer_at(source, start), result); !is_at_end(&parser);)
    parse_section(&parser, config);
}

void config_parse_assignment(Config *config, const char *text, Result *result) {
  Parser parser = parser_new(lexer_at(source_of_option("-D", text, &result->arena), 0), result);
  parse_assignment(&parser, config);
  if (!is_at_end(&parser))
    parser_fail(&parser, "nothing more");
}
