// check: -n 1
// expect: holds
// check: -n 5
// expect: holds executions=1
// check: -n 4 -- in_place
// expect: holds executions=1

// Each collective gives the values that the standard defines.
#include "../case.h"

enum { MOST = 8 };

static int counts[MOST], offsets[MOST], total;

static const void *from(const void *buffer, int may_be_in_place) {
  return IS("in_place") && may_be_in_place ? MPI_IN_PLACE : buffer;
}

// Rank r has r + 1 copies of its rank, and the slots lie in reverse order.
static void test_gathering(void) {
  int own[MOST], all[MOST * MOST] = {0}, root = size - 1;
  for (int i = 0; i <= rank; i++)
    own[i] = all[offsets[rank] + i] = rank;
  MPI_Gatherv(from(own, rank == root), rank + 1, MPI_INT, all, counts, offsets, MPI_INT, root,
              WORLD);
  MPI_Scatterv(all, counts, offsets, MPI_INT, (void *)from(own, rank == root), rank + 1, MPI_INT,
               root, WORLD);
  assert(own[rank] == rank);
  MPI_Allgatherv(from(own, 1), rank + 1, MPI_INT, all, counts, offsets, MPI_INT, WORLD);
  for (int other = 0; other < size; other++)
    assert(all[offsets[other] + other] == other);
  all[rank] = own[0] = 10 + rank;
  MPI_Allgather(from(own, 1), 1, MPI_INT, all, 1, MPI_INT, WORLD);
  MPI_Scatter(all, 1, MPI_INT, own, 1, MPI_INT, 0, WORLD);
  MPI_Gather(own, 1, MPI_INT, all + MOST, 1, MPI_INT, 0, WORLD);
  assert(all[size - 1] == 9 + size && own[0] == 10 + rank &&
         (rank || all[MOST + root] == 10 + root));
}

static void test_transposing(void) {
  int sent[MOST], got[MOST], ones[MOST], places[MOST], bytes[MOST];
  MPI_Datatype types[MOST];
  for (int i = 0; i < size; i++) {
    sent[i] = got[i] = 10 * rank + i;
    ones[i] = 1, places[i] = i, bytes[i] = i * sizeof(int), types[i] = MPI_INT;
  }
  MPI_Alltoall(from(sent, 1), 1, MPI_INT, got, 1, MPI_INT, WORLD);
  assert(got[size - 1] == 10 * (size - 1) + rank);
  memcpy(sent, got, sizeof got);
  MPI_Alltoallv(from(sent, 1), ones, places, MPI_INT, got, ones, places, MPI_INT, WORLD);
  assert(got[size - 1] == 10 * rank + size - 1);
  memcpy(sent, got, sizeof got);
  MPI_Alltoallw(from(sent, 1), ones, bytes, types, got, ones, bytes, types, WORLD);
  assert(got[0] == rank);
}

static void test_reducing(void) {
  int own = rank + 1, result = own, sent[MOST * MOST], got[MOST * MOST];
  MPI_Scan(from(&own, 1), &result, 1, MPI_INT, MPI_SUM, WORLD);
  assert(result == own * (own + 1) / 2);
  result = own;
  MPI_Exscan(from(&own, 1), &result, 1, MPI_INT, MPI_MAX, WORLD);
  assert(rank == 0 || result == rank);
  struct {
    double value;
    int index;
  } pair = {rank / 2, rank}, best = pair;
  MPI_Allreduce(from(&pair, 1), &best, 1, MPI_DOUBLE_INT, MPI_MAXLOC, WORLD);
  assert(best.index == (size - 1) / 2 * 2);
  for (int i = 0; i < total; i++)
    sent[i] = got[i] = i;
  MPI_Reduce_scatter(from(sent, 1), got, counts, MPI_INT, MPI_SUM, WORLD);
  assert(got[rank] == size * (rank * (rank + 1) / 2 + rank));
  memcpy(got, sent, sizeof got);
  MPI_Reduce_scatter_block(from(sent, 1), got, 1, MPI_INT, MPI_BXOR, WORLD);
  assert(got[0] == size % 2 * rank);
}

static void body(void) {
  for (int other = size - 1; other >= 0; other--) {
    counts[other] = other + 1;
    offsets[other] = total;
    total += counts[other];
  }
  test_gathering();
  test_transposing();
  test_reducing();
}
