// dimensions.c: MPI_Dims_create, which factors a number as evenly as it can.
#include "program/mpi/rank/entry.h"

#include <limits.h>

// An `int` has fewer prime factors than this.
enum { MOST_FACTORS = 32, ROOT_OF_INT_MAX = 46340 };

typedef struct {
  int count;
  int trial[MOST_FACTORS];
  int best[MOST_FACTORS];
  int best_spread;
} Factoring;

static void factor(Factoring *factoring, int done, int rest);

static void try_factor(Factoring *factoring, int done, int rest, int candidate) {
  bool may_be_better = !done || factoring->trial[0] - candidate <= factoring->best_spread;
  if (may_be_better && (!done || candidate <= factoring->trial[done - 1])) {
    factoring->trial[done] = candidate;
    factor(factoring, done + 1, rest / candidate);
  }
}

// Factors go from large to small, and each is tried in rising order.
static void factor(Factoring *factoring, int done, int rest) {
  if (done < factoring->count) {
    for (int small = 1; small <= rest / small; small++)
      if (rest % small == 0 && (small > 1 || rest == 1))
        try_factor(factoring, done, rest, small);
    for (int small = rest < ROOT_OF_INT_MAX ? rest : ROOT_OF_INT_MAX; small >= 1; small--)
      if (small < rest / small && rest % small == 0)
        try_factor(factoring, done, rest, rest / small);
    return;
  }
  int spread = factoring->trial[0] - factoring->trial[done - 1];
  if (rest == 1 && spread < factoring->best_spread) {
    factoring->best_spread = spread;
    memcpy(factoring->best, factoring->trial, sizeof factoring->best);
  }
}

int PMPI_Dims_create(int nnodes, int ndims, int dims[]) {
  ENTER(Dims_create);
  entry_need_not_negative(ndims, "number of dimensions", MPI_ERR_DIMS);
  if (nnodes < 1)
    entry_fail(MPI_ERR_ARG, "with %d nodes", nnodes);
  Factoring factoring = {.best_spread = INT_MAX};
  int rest = nnodes;
  for (int axis = 0; axis < ndims; axis++) {
    NEED(dims);
    entry_need_not_negative(dims[axis], "dimension", MPI_ERR_DIMS);
    if (dims[axis] && rest % dims[axis])
      entry_fail(MPI_ERR_DIMS, "with dimensions that do not divide %d nodes", nnodes);
    if (dims[axis])
      rest /= dims[axis];
    else if (factoring.count < MOST_FACTORS)
      factoring.count++;
  }
  if (!factoring.count && rest > 1)
    entry_fail(MPI_ERR_DIMS, "with dimensions that do not make up %d nodes", nnodes);
  if (factoring.count)
    factor(&factoring, 0, rest);
  for (int axis = 0, used = 0; axis < ndims; axis++)
    if (!dims[axis])
      dims[axis] = used < factoring.count ? factoring.best[used++] : 1;
  return MPI_SUCCESS;
}
