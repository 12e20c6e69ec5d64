// expression.c: parses operators, names, bullet lists and the forms that begin with a keyword.
#include "spec/tla/habits.h"
#include "spec/tla/parser.h"

static Expression *begin(Parser *parser, ExpressionKind kind) {
  Token token = parser_advance(parser);
  Expression *expression = parser_new_expression(parser, kind, token.span);
  expression->text = token.text;
  return expression;
}

static void add_parsed(Parser *parser, Expression *expression) {
  parser_add_operand(parser, expression, parse_expression(parser));
}

static Fixity fixity_of(const Token *token) {
  return token->notation ? token->notation->fixity : FIX_NONE;
}

static bool goes_on_with(const Parser *parser, const char *symbol) {
  return parser_at(parser, symbol) && !parser_is_fenced(parser);
}

// list := expression ("," expression)*
void parse_list(Parser *parser, Expression *into) {
  do
    add_parsed(parser, into);
  while (parser_accept(parser, ","));
}

static Symbol *parse_bound_name(Parser *parser) {
  Token name = parser_expect_name(parser, "a name to bind");
  return parser_new_symbol(parser, SYMBOL_BOUND, name.text, name.span);
}

// pattern := name | "<<" name ("," name)* ">>"
static Binder parse_pattern(Parser *parser) {
  Span open = parser->token.span;
  Binder binder = {.is_tuple = parser_accept(parser, "<<")};
  do
    ARENA_PUSH(parser->arena, &binder.names, parse_bound_name(parser));
  while (binder.is_tuple && parser_accept(parser, ","));
  if (binder.is_tuple)
    parser_close(parser, ">>", open);
  return binder;
}

// binders := pattern ["\in" expression] ("," binders)*
Binders parse_binders(Parser *parser) {
  Binders binders = {0};
  int bounded = 0;
  do {
    ARENA_PUSH(parser->arena, &binders, parse_pattern(parser));
    Expression *domain = parser_accept(parser, "\\in") ? parse_expression(parser) : NULL;
    while (domain && bounded < binders.count)
      binders.items[bounded++].domain = domain;
  } while (parser_accept(parser, ","));
  if (bounded && bounded < binders.count)
    parser_fail(parser, "`\\in` and a set");
  return binders;
}

// quantified := ("\A" | "\E" | "\AA" | "\EE" | "CHOOSE") binders ":" expression
static Expression *parse_quantified(Parser *parser, ExpressionKind kind) {
  Expression *quantified = begin(parser, kind);
  quantified->binders = parse_binders(parser);
  if (kind == EXPRESSION_CHOOSE && quantified->binders.count > 1)
    refuse(parser->result, quantified->span, "CHOOSE binds one name, or one tuple of names");
  parser_expect(parser, ":", "after the bound names");
  add_parsed(parser, quantified);
  return quantified;
}

// if := "IF" expression "THEN" expression "ELSE" expression
static Expression *parse_if(Parser *parser, ExpressionKind kind) {
  Expression *choice = begin(parser, kind);
  add_parsed(parser, choice);
  parser_expect(parser, "THEN", "after the condition of IF");
  add_parsed(parser, choice);
  parser_expect(parser, "ELSE", "and a value, which every IF needs");
  add_parsed(parser, choice);
  return choice;
}

// case := "CASE" expression "->" expression ("[]" expression "->" expression)*
//         ["[]" "OTHER" "->" expression]
static Expression *parse_case(Parser *parser, ExpressionKind kind) {
  Expression *choice = begin(parser, kind);
  bool is_other;
  do {
    is_other = choice->operands.count && parser_accept(parser, "OTHER");
    if (!is_other)
      add_parsed(parser, choice);
    parser_expect(parser, "->", "after the condition of a CASE arm");
    add_parsed(parser, choice);
  } while (!is_other && !parser_is_fenced(parser) && parser_accept(parser, "[]"));
  return choice;
}

// let := "LET" definitions "IN" expression
static Expression *parse_let(Parser *parser, ExpressionKind kind) {
  Expression *let = begin(parser, kind);
  do
    parse_definitions(parser, &let->definitions);
  while (parser->token.kind == TOKEN_NAME || parser_at(parser, "RECURSIVE") ||
         fixity_of(&parser->token) == FIX_PREFIX);
  parser_expect(parser, "IN", "or another definition");
  add_parsed(parser, let);
  return let;
}

// bullets := (bullet expression)+, with every bullet in one column
static Expression *parse_bullets(Parser *parser, ExpressionKind kind) {
  Token first = parser->token;
  Expression *list = parser_new_expression(parser, kind, first.span);
  int outer_fence = parser->fence;
  parser->fence = first.indent;
  while (parser->token.indent == first.indent && parser_accept(parser, first.text))
    add_parsed(parser, list);
  parser->fence = outer_fence;
  return list;
}

// fairness := ("WF_" | "SF_") atom "(" expression ")"
static Expression *parse_fairness(Parser *parser, ExpressionKind kind) {
  Expression *fairness = begin(parser, kind), *subscript = parse_atom(parser);
  if (parser_at(parser, "("))
    parser_add_operand(parser, fairness, parse_atom(parser));
  else if (subscript->kind == EXPRESSION_NAME && subscript->operands.count == 1)
    parser_add_operand(parser, fairness, operand(subscript, --subscript->operands.count));
  else
    parser_fail(parser, "an action in parentheses, as in WF_vars(Next)");
  parser_add_operand(parser, fairness, subscript);
  return fairness;
}

// lambda := "LAMBDA" name ("," name)* ":" expression
static Expression *parse_lambda(Parser *parser) {
  Expression *lambda = begin(parser, EXPRESSION_LAMBDA);
  Symbol *symbol = parser_new_symbol(parser, SYMBOL_OPERATOR, lambda->text, lambda->span);
  do
    ARENA_PUSH(parser->arena, &symbol->parameters, parse_bound_name(parser));
  while (parser_accept(parser, ","));
  parser_expect(parser, ":", "after the parameters of LAMBDA");
  symbol->arity = symbol->parameters.count;
  symbol->body = parse_expression(parser);
  lambda->symbol = symbol;
  return parser_finish(parser, lambda);
}

// argument := lambda | operator | expression
Expression *parse_argument(Parser *parser) {
  if (parser_at(parser, "LAMBDA"))
    return parse_lambda(parser);
  Fixity fixity = fixity_of(&parser->token);
  if (fixity == FIX_NONE)
    return parse_expression(parser);
  Token next = parser_peek(parser);
  bool can_begin = (fixity == FIX_PREFIX && !parser_at(parser, "-.")) ||
                   PARSER_AT_ANY(parser, "-", "/\\", "\\/") || token_is(&next, "(");
  bool is_alone = token_is(&next, ",") || token_is(&next, ")") || token_is(&next, "====");
  return can_begin && !is_alone ? parse_expression(parser) : begin(parser, EXPRESSION_NAME);
}

// arguments := "(" argument ("," argument)* ")"
static void parse_arguments(Parser *parser, Expression *name) {
  int outer_fence = parser->fence;
  parser->fence = 0;
  Span open = parser_advance(parser).span;
  do
    parser_add_operand(parser, name, parse_argument(parser));
  while (parser_accept(parser, ","));
  parser_close(parser, ")", open);
  parser->fence = outer_fence;
}

// selector := name | operator | number | "<<" | ">>" | ":" | "@" | nothing, before arguments
static Expression *parse_selector(Parser *parser, Expression *qualifier) {
  bool is_empty = parser_at(parser, "(");
  if (!is_empty && parser->token.kind != TOKEN_NAME && parser->token.kind != TOKEN_NUMBER &&
      fixity_of(&parser->token) == FIX_NONE && !PARSER_AT_ANY(parser, "<<", ">>", ":", "@"))
    parser_fail(parser, "a name after `!`");
  Expression *name = parser_new_expression(parser, EXPRESSION_NAME, qualifier->span);
  name->text = is_empty ? g_intern_static_string("") : parser_advance(parser).text;
  name->qualifier = qualifier;
  return name;
}

// name := (identifier | operator) [arguments] ("!" selector [arguments])*
Expression *parse_name(Parser *parser) {
  Expression *name = begin(parser, EXPRESSION_NAME);
  for (;; name = parse_selector(parser, name)) {
    if (goes_on_with(parser, "("))
      parse_arguments(parser, name);
    parser_finish(parser, name);
    if (parser_is_fenced(parser) || !parser_accept(parser, "!"))
      return name;
    parser_descend(parser);
  }
}

static Expression *parse_parentheses(Parser *parser) {
  Span open = parser_advance(parser).span;
  Expression *inner = parse_expression(parser);
  parser_close(parser, ")", open);
  inner->has_parentheses = true;
  inner->span = span_through(open, parser->previous);
  return inner;
}

// atom := number | string | name | "@" | anything in brackets
Expression *parse_atom(Parser *parser) {
  TokenKind kind = parser->token.kind;
  if (kind == TOKEN_NUMBER || kind == TOKEN_STRING)
    return begin(parser, kind == TOKEN_NUMBER ? EXPRESSION_NUMBER : EXPRESSION_STRING);
  if (kind == TOKEN_NAME || kind == TOKEN_STEP || parser_at(parser, "@"))
    return parse_name(parser);
  if (!PARSER_AT_ANY(parser, "(", "{", "[", "<<")) {
    Token next = parser_peek(parser);
    if (fixity_of(&parser->token) == FIX_NONE || !token_is(&next, "("))
      parser_fail(parser, "an expression");
    return parse_name(parser);
  }
  int outer_fence = parser->fence;
  parser->fence = 0;
  Expression *atom = parser_at(parser, "(")   ? parse_parentheses(parser)
                     : parser_at(parser, "{") ? parse_braces(parser)
                     : parser_at(parser, "[") ? parse_square_brackets(parser)
                                              : parse_angle_brackets(parser);
  parser->fence = outer_fence;
  return parser_finish(parser, atom);
}

// suffixed := atom ("[" list "]" | "." name | postfix)*
static Expression *parse_suffixes(Parser *parser, Expression *left) {
  while (!parser_is_fenced(parser) &&
         (PARSER_AT_ANY(parser, "[", ".") || fixity_of(&parser->token) == FIX_POSTFIX)) {
    parser_descend(parser);
    bool is_postfix = fixity_of(&parser->token) == FIX_POSTFIX;
    Expression *outer = is_postfix ? begin(parser, EXPRESSION_NAME)
                                   : parser_new_expression(parser, EXPRESSION_APPLY, left->span);
    outer->span = left->span;
    parser_add_operand(parser, outer, left);
    if (!is_postfix)
      parser_add_operand(parser, outer,
                         parser_accept(parser, ".") ? parse_field(parser) : parse_keys(parser));
    left = parser_finish(parser, outer);
  }
  return left;
}

// labelled := name "::" expression. The label's parameters come after its formula.
static Expression *parse_labelled(Parser *parser, const Expression *name) {
  Expression *label = parser_new_expression(parser, EXPRESSION_LABEL, name->span);
  label->text = name->text;
  add_parsed(parser, label);
  VECTOR_EACH(parameter, &name->operands)
    parser_add_operand(parser, label, *parameter);
  return parser_finish(parser, label);
}

static Expression *parse_operations(Parser *parser, const Notation *before);

static Expression *parse_prefixed(Parser *parser) {
  Expression *prefixed = begin(parser, EXPRESSION_NAME);
  if (!strcmp(prefixed->text, "-"))
    prefixed->text = g_intern_static_string("-.");
  parser_add_operand(parser, prefixed, parse_operations(parser, symbols_find(prefixed->text)));
  return parser_finish(parser, prefixed);
}

static Expression *parse_operand(Parser *parser) {
  static const struct {
    const char *keyword;
    Expression *(*parse)(Parser *, ExpressionKind);
    ExpressionKind kind;
  } forms[] = {
      {"/\\", parse_bullets, EXPRESSION_AND},
      {"\\/", parse_bullets, EXPRESSION_OR},
      {"IF", parse_if, EXPRESSION_IF},
      {"CASE", parse_case, EXPRESSION_CASE},
      {"LET", parse_let, EXPRESSION_LET},
      {"\\A", parse_quantified, EXPRESSION_FORALL},
      {"\\E", parse_quantified, EXPRESSION_EXISTS},
      {"\\AA", parse_quantified, EXPRESSION_HIDING},
      {"\\EE", parse_quantified, EXPRESSION_HIDING},
      {"CHOOSE", parse_quantified, EXPRESSION_CHOOSE},
      {"WF_", parse_fairness, EXPRESSION_WEAK},
      {"SF_", parse_fairness, EXPRESSION_STRONG},
  };
  if (parser_is_fenced(parser))
    parser_fail(parser, "an expression");
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
    if (parser_at(parser, forms[i].keyword))
      return parse_suffixes(parser, parser_finish(parser, forms[i].parse(parser, forms[i].kind)));
  if (fixity_of(&parser->token) == FIX_PREFIX || parser_at(parser, "-"))
    return parse_prefixed(parser);
  Expression *atom = parse_atom(parser);
  if (atom->kind == EXPRESSION_NAME && parser_accept(parser, "::"))
    return parse_labelled(parser, atom);
  return parse_suffixes(parser, atom);
}

// Whether the operator at hand takes the operand that it shares with the one before.
static bool binds_tighter(Parser *parser, const Notation *before) {
  const Notation *after = parser->token.notation;
  if (!before || after->low > before->high)
    return true;
  if (before->low > after->high || (before == after && after->associates))
    return false;
  const char *advice = habits_advice(parser->token.span);
  refuse(parser->result, parser->token.span,
         "neither of `%s` and `%s` binds tighter than the other%s", before->spellings[0],
         after->spellings[0], *advice ? advice : "; add parentheses");
}

// operations := operand (infix operand)*
static Expression *parse_operations(Parser *parser, const Notation *before) {
  int outer_depth = parser->depth;
  parser_descend(parser);
  Expression *left = parse_operand(parser);
  while (fixity_of(&parser->token) == FIX_INFIX && !parser_is_fenced(parser) &&
         binds_tighter(parser, before)) {
    parser_descend(parser);
    const Notation *notation = parser->token.notation;
    bool is_product = parser_at(parser, "\\X");
    Expression *operation = begin(parser, is_product ? EXPRESSION_PRODUCT : EXPRESSION_NAME);
    operation->span = left->span;
    parser_add_operand(parser, operation, left);
    do
      parser_add_operand(parser, operation, parse_operations(parser, notation));
    while (is_product && !parser_is_fenced(parser) && parser_accept(parser, "\\X"));
    left = parser_finish(parser, operation);
  }
  parser->depth = outer_depth;
  return left;
}

Expression *parse_expression(Parser *parser) {
  return parse_operations(parser, NULL);
}
