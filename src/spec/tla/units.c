// units.c: parses a module, and its declarations and definitions.
#include "spec/tla/parser.h"

static bool is_operator(const Token *token, Fixity fixity) {
  return token->notation && token->notation->fixity == fixity;
}

static Symbol *take_symbol(Parser *parser, SymbolKind kind, int arity) {
  Token token = parser_advance(parser);
  const char *name =
      token_is(&token, "-") && arity == 1 ? g_intern_static_string("-.") : token.text;
  Symbol *symbol = parser_new_symbol(parser, kind, name, token.span);
  symbol->arity = arity;
  return symbol;
}

// declaration := name ["(" "_" ("," "_")* ")"] | prefix "_" | "_" infix "_" | "_" postfix
Symbol *parse_declaration(Parser *parser, SymbolKind kind) {
  bool has_left = parser_accept(parser, "_");
  if (has_left && is_operator(&parser->token, FIX_POSTFIX))
    return take_symbol(parser, kind, 1);
  if (has_left ? is_operator(&parser->token, FIX_INFIX)
               : is_operator(&parser->token, FIX_PREFIX) || parser_at(parser, "-")) {
    Symbol *symbol = take_symbol(parser, kind, 1 + has_left);
    parser_expect(parser, "_", "for the operand");
    return symbol;
  }
  if (has_left || parser->token.kind != TOKEN_NAME)
    parser_fail(parser, has_left ? "an operator" : "a name to declare");
  Symbol *symbol = take_symbol(parser, kind, 0);
  Span open = parser->token.span;
  if (kind != SYMBOL_VARIABLE && parser_accept(parser, "(")) {
    do {
      parser_expect(parser, "_", "for each argument");
      symbol->arity++;
    } while (parser_accept(parser, ","));
    parser_close(parser, ")", open);
  }
  return symbol;
}

static void parse_declarations(Parser *parser, SymbolKind kind, Symbols *into) {
  do
    ARENA_PUSH(parser->arena, into, parse_declaration(parser, kind));
  while (parser_accept(parser, ","));
}

// instance := "INSTANCE" name ["WITH" (name | operator) "<-" argument ("," ...)*]
static Symbol *parse_instance(Parser *parser, Symbol *instance) {
  Token module = parser_expect_name(parser, "a module's name");
  ARENA_PUSH(parser->arena, &parser->outermost->needs, module.text);
  instance->kind = SYMBOL_INSTANCE;
  instance->module_name = module.text;
  instance->module_span = module.span;
  if (parser_accept(parser, "WITH"))
    do {
      bool is_symbolic = parser->token.notation && parser->token.notation->fixity != FIX_NONE;
      Token name = is_symbolic ? parser_advance(parser)
                               : parser_expect_name(parser, "a constant or variable to replace");
      parser_expect(parser, "<-", "and what replaces it");
      ARENA_PUSH(parser->arena, &instance->substitutions,
                 (Substitution){name.text, name.span, NULL, parse_argument(parser)});
    } while (parser_accept(parser, ","));
  return instance;
}

static Symbol *parse_parameter(Parser *parser) {
  if (parser->token.kind != TOKEN_NAME)
    parser_fail(parser, "a parameter's name");
  return take_symbol(parser, SYMBOL_BOUND, 0);
}

// heading := name ["(" declarations ")"] | prefix name | name infix name | name postfix
static Symbol *parse_heading(Parser *parser) {
  Token next = parser_peek(parser);
  Symbols parameters = {0};
  Symbol *symbol;
  if (parser->token.kind != TOKEN_NAME) {
    if (!is_operator(&parser->token, FIX_PREFIX) && !parser_at(parser, "-"))
      parser_fail(parser, "a definition");
    symbol = take_symbol(parser, SYMBOL_OPERATOR, 1);
    ARENA_PUSH(parser->arena, &parameters, parse_parameter(parser));
  } else if ((is_operator(&next, FIX_INFIX) && !token_is(&next, "=")) ||
             is_operator(&next, FIX_POSTFIX)) {
    ARENA_PUSH(parser->arena, &parameters, parse_parameter(parser));
    symbol = take_symbol(parser, SYMBOL_OPERATOR, 0);
    if (is_operator(&next, FIX_INFIX))
      ARENA_PUSH(parser->arena, &parameters, parse_parameter(parser));
  } else {
    symbol = take_symbol(parser, SYMBOL_OPERATOR, 0);
    if (parser_accept(parser, "(")) {
      parse_declarations(parser, SYMBOL_BOUND, &parameters);
      parser_close(parser, ")", next.span);
    }
  }
  symbol->parameters = parameters;
  symbol->arity = parameters.count;
  return symbol;
}

// function := "[" binders "]" "==" expression
static Symbol *parse_function_definition(Parser *parser, Symbol *symbol) {
  Span open = parser_advance(parser).span;
  symbol->kind = SYMBOL_FUNCTION;
  symbol->body = parser_new_expression(parser, EXPRESSION_FUNCTION, symbol->span);
  symbol->body->binders = parse_binders(parser);
  if (!symbol->body->binders.items[0].domain)
    parser_fail(parser, "`\\in` and a set");
  parser_close(parser, "]", open);
  parser_expect(parser, "==", "to define the function");
  parser_add_operand(parser, symbol->body, parse_expression(parser));
  parser_finish(parser, symbol->body);
  return symbol;
}

// definition := heading "==" (instance | expression) | name function
static Symbol *parse_definition(Parser *parser) {
  Symbol *symbol = parse_heading(parser);
  if (!symbol->arity && parser_at(parser, "["))
    return parse_function_definition(parser, symbol);
  if (!parser_accept(parser, "=="))
    parser_fail(parser, arena_print(parser->arena, "`==` to define `%s`", symbol->name));
  if (parser_accept(parser, "INSTANCE"))
    return parse_instance(parser, symbol);
  symbol->body = parse_expression(parser);
  return symbol;
}

// definitions := "RECURSIVE" declarations | definition
void parse_definitions(Parser *parser, Symbols *into) {
  if (parser_accept(parser, "RECURSIVE"))
    parse_declarations(parser, SYMBOL_ANNOUNCED, into);
  else
    ARENA_PUSH(parser->arena, into, parse_definition(parser));
}

// claim := keyword [name "=="] statement proof
static Symbol *parse_claim(Parser *parser, SymbolKind kind) {
  Symbol *claim = parser_new_symbol(parser, kind, NULL, parser_advance(parser).span);
  Token next = parser_peek(parser);
  if (parser->token.kind == TOKEN_NAME && token_is(&next, "==")) {
    claim->name = parser_advance(parser).text;
    parser_advance(parser);
  }
  claim->body = kind == SYMBOL_THEOREM ? parse_statement(parser) : parse_expression(parser);
  if (kind == SYMBOL_THEOREM)
    parse_proof(parser);
  return claim;
}

// exportable := ["LOCAL"] (instance | definition)
static Symbol *parse_exportable(Parser *parser) {
  bool is_local = parser_accept(parser, "LOCAL");
  Symbol *unit = parser_accept(parser, "INSTANCE")
                     ? parse_instance(parser, parser_new_symbol(parser, SYMBOL_INSTANCE, NULL,
                                                                parser->previous))
                     : parse_definition(parser);
  unit->is_local = is_local;
  return unit;
}

// rule := "----" | module
static void parse_rule(Parser *parser, Symbols *units) {
  Token next = parser_peek(parser);
  if (!token_is(&next, "MODULE")) {
    parser_advance(parser);
    return;
  }
  Module *inner = parse_module(parser);
  inner->is_nested = true;
  Symbol *unit = parser_new_symbol(parser, SYMBOL_MODULE, inner->name, inner->span);
  unit->module = inner;
  ARENA_PUSH(parser->arena, units, unit);
}

static void parse_unit(Parser *parser, Symbols *units) {
  if (parser_at(parser, "----"))
    parse_rule(parser, units);
  else if (parser_accept(parser, "VARIABLE") || parser_accept(parser, "VARIABLES"))
    parse_declarations(parser, SYMBOL_VARIABLE, units);
  else if (parser_accept(parser, "CONSTANT") || parser_accept(parser, "CONSTANTS"))
    parse_declarations(parser, SYMBOL_CONSTANT, units);
  else if (parser_accept(parser, "USE") || parser_accept(parser, "HIDE"))
    parse_facts(parser);
  else if (PARSER_AT_ANY(parser, "ASSUME", "ASSUMPTION"))
    ARENA_PUSH(parser->arena, units, parse_claim(parser, SYMBOL_ASSUMPTION));
  else if (PARSER_AT_ANY(parser, "AXIOM", "THEOREM", "LEMMA", "PROPOSITION", "COROLLARY"))
    ARENA_PUSH(parser->arena, units, parse_claim(parser, SYMBOL_THEOREM));
  else if (parser_at(parser, "RECURSIVE"))
    parse_definitions(parser, units);
  else if (parser->token.kind == TOKEN_END)
    parser_fail(parser, "a line of `====` to end the module");
  else if (parser_at(parser, "EXTENDS"))
    refuse(parser->result, parser->token.span, "EXTENDS must come right after the module's name");
  else
    ARENA_PUSH(parser->arena, units, parse_exportable(parser));
}

// module := "----" "MODULE" name "----" ["EXTENDS" name ("," name)*] unit* "===="
Module *parse_module(Parser *parser) {
  parser_descend(parser);
  Module *module = ARENA_NEW(parser->arena, Module, 1), *outer = parser->module;
  parser->module = module;
  parser->outermost = outer ? parser->outermost : module;
  parser_expect(parser, "----", "to begin a module");
  parser_expect(parser, "MODULE", "to begin a module");
  Token name = parser_expect_name(parser, "the module's name");
  parser_expect(parser, "----", "after the module's name");
  *module = (Module){name.text, .span = name.span};
  if (parser_accept(parser, "EXTENDS"))
    do {
      Token base = parser_expect_name(parser, "a module's name");
      Expression *extended = parser_new_expression(parser, EXPRESSION_NAME, base.span);
      extended->text = base.text;
      ARENA_PUSH(parser->arena, &parser->outermost->needs, base.text);
      ARENA_PUSH(parser->arena, &module->extends, extended);
    } while (parser_accept(parser, ","));
  while (!parser_accept(parser, "===="))
    parse_unit(parser, &module->units);
  parser->module = outer;
  parser->depth--;
  return module;
}
