// parts.c: the names of subexpressions, such as Inv!2, Next!label and Lemma!:.
#include "spec/tla/resolver.h"

#include "spec/value/refuse.h"

static Expression *find_label(Expression *within, const char *name) {
  if (within->kind == EXPRESSION_LABEL)
    return within->text == name ? within : NULL;
  VECTOR_EACH(inner, &within->operands) {
    Expression *label = find_label(*inner, name);
    if (label)
      return label;
  }
  return NULL;
}

static Expression *operand_at(Expression *whole, const char *selector) {
  int domains = whole->binders.count, count = domains ? domains : whole->operands.count;
  long place = !strcmp(selector, "<<")   ? 1
               : !strcmp(selector, ">>") ? count
                                         : strtol(selector, NULL, 10);
  if (place < 1 || place > count || whole->kind == EXPRESSION_CASE ||
      whole->kind == EXPRESSION_RECORD || whole->kind == EXPRESSION_RECORDS ||
      whole->kind == EXPRESSION_EXCEPT || whole->kind == EXPRESSION_PART)
    return NULL;
  if (whole->kind == EXPRESSION_WEAK || whole->kind == EXPRESSION_STRONG)
    place = count + 1 - place;
  return domains ? whole->binders.items[place - 1].domain : operand(whole, (int)place - 1);
}

// Adds the names that the selector's arguments give values to.
static Expression *select_in(Arena *arena, Expression *whole, const char *selector,
                             Symbols *bound) {
  if (!strcmp(selector, ":"))
    return whole;
  if (!*selector && whole->binders.count) {
    VECTOR_EACH(binder, &whole->binders)
      VECTOR_EACH(name, &binder->names)
        ARENA_PUSH(arena, bound, *name);
    return operand(whole, 0);
  }
  Symbol *definition = module_find(&whole->definitions, selector);
  if (definition && definition->body && whole->kind == EXPRESSION_LET) {
    VECTOR_EACH(parameter, &definition->parameters)
      ARENA_PUSH(arena, bound, *parameter);
    return definition->body;
  }
  Expression *label = find_label(whole, selector);
  for (int i = 1; label && i < label->operands.count; i++)
    ARENA_PUSH(arena, bound, operand(label, i)->symbol);
  if (label)
    return operand(label, 0);
  return operand_at(whole->kind == EXPRESSION_LABEL ? operand(whole, 0) : whole, selector);
}

void resolver_select_part(Resolver *resolver, Expression *name) {
  const Expression *qualifier = name->qualifier;
  Expression *whole =
      qualifier->kind == EXPRESSION_PART ? qualifier->part : symbol_origin(qualifier->symbol)->body;
  name->kind = EXPRESSION_PART;
  name->part =
      whole ? select_in(&resolver->result->arena, whole, name->text, &name->definitions) : NULL;
  if (!name->part || name->definitions.count != name->operands.count)
    refuse(resolver->result, name->span, "`%s` names no part that can be evaluated",
           span_excerpt(name->span, &resolver->result->arena));
  for (int i = 0; i < name->operands.count; i++)
    resolver_resolve_argument(resolver, operand(name, i), name->definitions.items[i]->arity);
}
