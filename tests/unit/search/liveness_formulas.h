// liveness_formulas.h: short ways to write formulas, which go into `arena` where they are used.
#pragma once

#include "search/liveness/formula.h"

#define TRUTH(value) formula_new(arena, (value) ? FORMULA_TRUE : FORMULA_FALSE, NULL, NULL)
#define ATOM(atom) formula_atom(arena, atom)
#define NOT(operand) formula_new(arena, FORMULA_NOT, operand, NULL)
#define AND(left, right) formula_new(arena, FORMULA_AND, left, right)
#define OR(left, right) formula_new(arena, FORMULA_OR, left, right)
#define ALWAYS(operand) formula_new(arena, FORMULA_ALWAYS, operand, NULL)
#define EVENTUALLY(operand) formula_new(arena, FORMULA_EVENTUALLY, operand, NULL)
#define UNTIL(left, right) formula_new(arena, FORMULA_UNTIL, left, right)
#define RELEASE(left, right) formula_new(arena, FORMULA_RELEASE, left, right)
#define NEXT(operand) formula_new(arena, FORMULA_NEXT, operand, NULL)
#define OFTEN(operand) ALWAYS(EVENTUALLY(operand))
#define AT_LAST(operand) EVENTUALLY(ALWAYS(operand))
#define WEAKLY_FAIR(enabled, taken) OR(OFTEN(NOT(enabled)), OFTEN(taken))
#define STRONGLY_FAIR(enabled, taken) OR(AT_LAST(NOT(enabled)), OFTEN(taken))
#define LEADS_TO(cause, effect) ALWAYS(OR(NOT(cause), EVENTUALLY(effect)))
