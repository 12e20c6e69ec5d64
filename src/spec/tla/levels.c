// levels.c: checks that primes and temporal operators are used only where they have a meaning
// (Lamport, "Specifying Systems", section 17.2).
#include "spec/tla/resolver.h"

#include "spec/value/refuse.h"

static const char *const LEVEL_NAMES[] = {"a constant", "a state function", "an action",
                                          "a temporal formula"};

typedef struct {
  uint32_t number;
  Level ceiling;
  const Symbol *raised; // The definition whose level the walk is to explain, if any.
} Walk;

static const Symbol *parameter_for(const Expression *expression, int index) {
  const Symbol *symbol =
      expression->kind == EXPRESSION_NAME ? symbol_origin(expression->symbol) : NULL;
  return symbol && symbol->parameters.count && !symbol->is_being_resolved
             ? symbol->parameters.items[index]
             : NULL;
}

static bool operand_counts(const Expression *expression, int index) {
  const Symbol *parameter = parameter_for(expression, index);
  return parameter ? parameter->raises_level : !expression_is(expression, "ENABLED");
}

// Visits the parameters whose arguments would count in the expression's level.
static void walk(const Expression *expression, const Walk *how) {
  Symbol *symbol = expression->kind == EXPRESSION_NAME ? expression->symbol : NULL;
  if (symbol && symbol->visit != how->number) {
    symbol->visit = how->number;
    symbol->ceiling = MIN(symbol->ceiling, how->ceiling);
    if (how->raised && module_find(&how->raised->parameters, symbol->name) == symbol)
      symbol->raises_level = true;
    if (symbol->is_in_let && symbol->body && !symbol->is_being_resolved)
      walk(symbol->body, how);
  }
  VECTOR_EACH(binder, &expression->binders)
    if (binder->domain)
      walk(binder->domain, how);
  for (int i = 0; i < expression->operands.count; i++)
    if (operand_counts(expression, i))
      walk(operand(expression, i), how);
}

static void limit(Resolver *resolver, const Expression *expression, Level ceiling,
                  const char *rule) {
  if (expression->level > ceiling)
    refuse(resolver->result, expression->span, "this is %s, but %s", LEVEL_NAMES[expression->level],
           rule);
  if (ceiling <= LEVEL_STATE)
    walk(expression, &(Walk){++resolver->loader->visits, ceiling, NULL});
}

static bool is_connective(const Expression *expression) {
  static const char *const names[] = {"/\\", "\\/", "~", "=>", "<=>", "~>", "-+->", NULL};
  if (expression->kind == EXPRESSION_NAME)
    return expression->symbol->kind == SYMBOL_BUILTIN && g_strv_contains(names, expression->text);
  return expression->kind == EXPRESSION_AND || expression->kind == EXPRESSION_OR;
}

static bool may_hold_temporal(const Expression *expression) {
  ExpressionKind kind = expression->kind;
  if (kind == EXPRESSION_NAME)
    return expression->symbol->kind != SYMBOL_BUILTIN || is_connective(expression) ||
           expression_is(expression, "[]") || expression_is(expression, "<>");
  return kind <= EXPRESSION_HIDING;
}

static void check_temporal(Resolver *resolver, Expression *expression) {
  bool is_always = expression_is(expression, "[]"), is_eventually = expression_is(expression, "<>");
  if (is_always || is_eventually || expression_is(expression, "~>") ||
      expression_is(expression, "-+->") || expression->kind == EXPRESSION_HIDING)
    expression->level = LEVEL_TEMPORAL;
  if (expression->level != LEVEL_TEMPORAL ||
      !(is_always || is_eventually || is_connective(expression)))
    return;
  VECTOR_EACH(inner, &expression->operands)
    if ((*inner)->level == LEVEL_ACTION && (*inner)->kind != EXPRESSION_PART &&
        !(is_always && (*inner)->kind == EXPRESSION_SQUARE) &&
        !(is_eventually && (*inner)->kind == EXPRESSION_ANGLE))
      refuse(resolver->result, (*inner)->span,
             "in a temporal formula, an action must have the form [][A]_v or <><<A>>_v");
}

static void check_actions(Resolver *resolver, Expression *expression) {
  ExpressionKind kind = expression->kind;
  if (kind >= EXPRESSION_SQUARE) {
    limit(resolver, operand(expression, 1), LEVEL_STATE, "a subscript cannot have primes");
    expression->level = kind >= EXPRESSION_WEAK ? LEVEL_TEMPORAL : LEVEL_ACTION;
  } else if (expression_is(expression, "'") || expression_is(expression, "UNCHANGED")) {
    limit(resolver, operand(expression, 0), LEVEL_STATE, "only a state function can be primed");
    expression->level = LEVEL_ACTION;
  } else if (expression_is(expression, "ENABLED")) {
    expression->level = LEVEL_STATE;
  }
}

void levels_check(Resolver *resolver, Expression *expression) {
  Level level = expression->kind == EXPRESSION_PART   ? expression->part->level
                : expression->kind == EXPRESSION_NAME ? symbol_origin(expression->symbol)->level
                                                      : LEVEL_CONSTANT;
  VECTOR_EACH(binder, &expression->binders)
    if (binder->domain) {
      limit(resolver, binder->domain, LEVEL_ACTION, "a set is wanted");
      level = MAX(level, binder->domain->level);
    }
  for (int i = 0; i < expression->operands.count; i++) {
    const Expression *inner = operand(expression, i);
    const Symbol *parameter = parameter_for(expression, i);
    if (parameter)
      limit(resolver, inner, parameter->ceiling, "the operator primes this argument");
    else if (!may_hold_temporal(expression))
      limit(resolver, inner, LEVEL_ACTION, "a value is wanted");
    if (operand_counts(expression, i))
      level = MAX(level, inner->level);
  }
  expression->level = level;
  check_actions(resolver, expression);
  check_temporal(resolver, expression);
}

void levels_summarize(Resolver *resolver, Symbol *definition) {
  definition->level = definition->body->level;
  if (definition->parameters.count)
    walk(definition->body, &(Walk){++resolver->loader->visits, LEVEL_TEMPORAL, definition});
}

void levels_check_instance(Resolver *resolver, const Symbol *instance) {
  bool has_variables = false;
  VECTOR_EACH(substitution, &instance->substitutions)
    has_variables |= substitution->replaced->kind == SYMBOL_VARIABLE;
  VECTOR_EACH(substitution, &instance->substitutions)
    if (substitution->replaced->kind == SYMBOL_VARIABLE)
      limit(resolver, substitution->value, LEVEL_STATE, "it replaces a variable");
    else if (has_variables)
      limit(resolver, substitution->value, LEVEL_CONSTANT,
            "it replaces a constant of a module that has variables");
}
