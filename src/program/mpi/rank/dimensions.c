// dimensions.c: MPI_Dims_create, which factors a number as evenly as it can.
#include "base/vector.h"
#include "program/mpi/rank/entry.h"

#include <limits.h>

// An `int` has fewer prime factors than this.
enum { MOST_FACTORS = 32 };

typedef struct {
  VECTOR(int) divisors; // In rising order.
  int count;
  int trial[MOST_FACTORS];
  int best[MOST_FACTORS];
  int best_spread;
} Factoring;

static void list_divisors(Factoring *factoring, int number) {
  for (int small = 1; small <= number / small; small++)
    if (number % small == 0)
      VECTOR_PUSH(&factoring->divisors, small);
  for (int i = factoring->divisors.count - 1; i >= 0; i--)
    if (number / factoring->divisors.items[i] != factoring->divisors.items[i])
      VECTOR_PUSH(&factoring->divisors, number / factoring->divisors.items[i]);
}

static bool can_make_up(long factor, int times, int rest) {
  long product = 1;
  for (; times && product < rest; times--)
    product *= factor;
  return product >= rest;
}

// Factors go from large to small. Of equally even ways the last one wins, as in MPICH.
static void factor(Factoring *factoring, int done, int rest) {
  int *trial = factoring->trial;
  if (done == factoring->count) {
    factoring->best_spread = trial[0] - trial[done - 1];
    memcpy(factoring->best, trial, sizeof factoring->best);
    return;
  }
  VECTOR_EACH(divisor, &factoring->divisors) {
    trial[done] = *divisor;
    if (*divisor > rest || (done && *divisor > trial[done - 1]))
      return;
    if (rest % *divisor == 0 && can_make_up(*divisor, factoring->count - done, rest) &&
        trial[0] - *divisor <= factoring->best_spread)
      factor(factoring, done + 1, rest / *divisor);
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
  list_divisors(&factoring, rest);
  if (factoring.count)
    factor(&factoring, 0, rest);
  VECTOR_FREE(&factoring.divisors);
  for (int axis = 0, used = 0; axis < ndims; axis++)
    if (!dims[axis])
      dims[axis] = used < factoring.count ? factoring.best[used++] : 1;
  return MPI_SUCCESS;
}
