// syntax.h: TLA+ modules as trees. The parser builds them, and the resolver fills in what each name
// means. Everything lives in the result's arena, and names are interned by GLib.
#pragma once

#include "base/source.h"
#include "base/words.h"

#include <stdint.h>

typedef struct Expression Expression;
typedef struct Symbol Symbol;
typedef struct Module Module;
typedef VECTOR(Expression *) Expressions;
typedef VECTOR(Symbol *) Symbols;

typedef enum { LEVEL_CONSTANT, LEVEL_STATE, LEVEL_ACTION, LEVEL_TEMPORAL } Level;

// `x \in S` or `<<x, y>> \in S`. Those of `x, y \in S` share their domain.
typedef struct {
  Symbols names;
  bool is_tuple;
  Expression *domain; // NULL if it is unbounded.
} Binder;
typedef VECTOR(Binder) Binders;

typedef enum {
  EXPRESSION_NUMBER,
  EXPRESSION_STRING,
  EXPRESSION_NAME, // With its arguments. Prefix, infix and postfix operators are names too.
  EXPRESSION_PART, // A part of a definition, as Inv!2. The operands are the values of its binders.
  EXPRESSION_LABEL,
  EXPRESSION_LAMBDA,
  EXPRESSION_AND, // A list with bullets.
  EXPRESSION_OR,
  EXPRESSION_IF,
  EXPRESSION_CASE, // Conditions and results in turn, and then the result of OTHER.
  EXPRESSION_LET,
  EXPRESSION_FORALL,
  EXPRESSION_EXISTS,
  EXPRESSION_HIDING, // \EE or \AA.
  EXPRESSION_CHOOSE,
  EXPRESSION_SET,
  EXPRESSION_FILTER,
  EXPRESSION_MAP,
  EXPRESSION_TUPLE,
  EXPRESSION_PRODUCT,
  EXPRESSION_RECORD, // Fields and values in turn.
  EXPRESSION_RECORDS,
  EXPRESSION_FUNCTION,
  EXPRESSION_FUNCTIONS,
  EXPRESSION_APPLY,
  EXPRESSION_EXCEPT, // A function and then its updates.
  EXPRESSION_UPDATE, // The keys and then the value. Its symbol is `@`.
  EXPRESSION_SQUARE, // [A]_v
  EXPRESSION_ANGLE,  // <<A>>_v
  EXPRESSION_WEAK,   // WF_v(A). As with the two above, the action comes first.
  EXPRESSION_STRONG,
} ExpressionKind;

struct Expression {
  ExpressionKind kind;
  Span span;
  bool has_parentheses;
  Level level;
  const char *text;
  Expression *qualifier; // The I(x) of I(x)!Op.
  Symbol *symbol;        // What a name means, or the operator that a LAMBDA is.
  Expressions operands;
  Binders binders;
  Symbols definitions; // Of a LET, or what a part binds.
  Expression *part;
};

typedef enum {
  SYMBOL_BUILTIN,
  SYMBOL_MODEL_VALUE,
  SYMBOL_CONSTANT,
  SYMBOL_VARIABLE,
  SYMBOL_BOUND,     // By a quantifier or the like, or as a parameter.
  SYMBOL_ANNOUNCED, // By RECURSIVE, and not yet defined.
  SYMBOL_OPERATOR,
  SYMBOL_FUNCTION, // Its body is an EXPRESSION_FUNCTION.
  SYMBOL_INSTANCE, // It has no name if its definitions are imported as they are.
  SYMBOL_IMPORT,   // A definition that such an instance brought in.
  SYMBOL_ASSUMPTION,
  SYMBOL_THEOREM, // Or an axiom. It has no body if that is not a plain formula.
  SYMBOL_MODULE,
} SymbolKind;

typedef struct {
  const char *name;
  Span span;
  Symbol *replaced;
  Expression *value;
} Substitution;

struct Symbol {
  SymbolKind kind;
  const char *name;
  Span span;
  Module *home;
  bool is_local;  // LOCAL
  bool is_in_let; // Or a LAMBDA.
  bool is_recursive, is_being_resolved;
  int arity;
  Symbols parameters;
  Expression *body;

  const char *module_name; // Of an instance.
  Span module_span;
  Module *module;
  VECTOR(Substitution) substitutions; // Once resolved, one for each parameter of the module.

  Symbol *instance, *imported; // Of an import.

  Level level;
  Level ceiling;     // Of a parameter: the highest level that its argument may have.
  bool raises_level; // Of a parameter: whether its argument's level counts in the result's.
  uint32_t visit;

  // What the configuration puts in its place: a value, or another definition.
  Expression *replacement;
  bool is_replaced_in_instances; // Even where it is named as I!Op.
  Expressions table;             // For `F(0) = 1`: each application and its value in turn.
  // Of a recursive operator's parameter: how its body was seen to use it.
  bool is_used_primed, is_used_under_enabled;
};

struct Module {
  const char *name;
  Span span;
  Expressions extends;
  Words needs; // The modules that it, or one inside it, extends or instantiates.
  Symbols units;

  bool is_resolved, is_being_resolved, is_nested;
  Symbols exports;     // Its own and inherited declarations and definitions, but no LOCAL ones.
  Symbols visible;     // The same, with the LOCAL ones.
  Symbols assumptions; // Its own and inherited ones.
};

static inline Expression *operand(const Expression *expression, int index) {
  return expression->operands.items[index];
}

// The definition behind any imports.
static inline Symbol *symbol_origin(Symbol *symbol) {
  while (symbol->kind == SYMBOL_IMPORT)
    symbol = symbol->imported;
  return symbol;
}

static inline bool expression_is(const Expression *expression, const char *name) {
  return expression->kind == EXPRESSION_NAME && !expression->qualifier &&
         !strcmp(expression->text, name);
}
