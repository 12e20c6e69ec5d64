// formula.h: linear temporal logic, over numbered atoms. An atom is true or false of
// a step; one that speaks of a state is taken in the step's first state.
#pragma once

#include "base/arena.h"

typedef enum {
  FORMULA_TRUE,
  FORMULA_FALSE,
  FORMULA_ATOM,
  FORMULA_NOT,
  FORMULA_AND,
  FORMULA_OR,
  FORMULA_ALWAYS,
  FORMULA_EVENTUALLY,
  FORMULA_UNTIL,   // The right holds at some step, and the left at every step before it.
  FORMULA_RELEASE, // The right holds up to and at the first step where the left does, if any.
  FORMULA_NEXT,
} FormulaKind;

typedef struct Formula Formula;
struct Formula {
  FormulaKind kind;
  int atom;
  const Formula *left, *right; // An operator with one operand has it on the left.
};

const Formula *formula_atom(Arena *arena, int atom);
const Formula *formula_new(Arena *arena, FormulaKind kind, const Formula *left,
                           const Formula *right);
