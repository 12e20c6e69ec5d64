#include "search/liveness/formula.h"

const Formula *formula_atom(Arena *arena, int atom) {
  return arena_copy(arena, &(Formula){.kind = FORMULA_ATOM, .atom = atom}, sizeof(Formula));
}

const Formula *formula_new(Arena *arena, FormulaKind kind, const Formula *left,
                           const Formula *right) {
  return arena_copy(arena, &(Formula){.kind = kind, .left = left, .right = right}, sizeof(Formula));
}
