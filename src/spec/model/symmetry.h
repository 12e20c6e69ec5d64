// symmetry.h: picks one of the states that a group of permutations of model values maps onto each
// other.
#pragma once

#include "report/result.h"
#include "spec/ir/node.h"

typedef struct Symmetry Symmetry;
typedef struct SymmetryCache SymmetryCache;

// The group that a set of permutations generates, or NULL if that moves nothing.
Symmetry *symmetry_new(Result *result, const Node *permutations);
void symmetry_free(Symmetry *symmetry);

// For one thread.
SymmetryCache *symmetry_cache_new(const Symmetry *symmetry);
void symmetry_cache_free(SymmetryCache *cache);

// Writes the same variables for all states that map onto each other. They are the least such only
// if that is asked for, which takes longer.
void symmetry_choose(SymmetryCache *cache, const Value *variables, int count, bool wants_least,
                     Value *chosen);
