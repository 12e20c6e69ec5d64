// check: -n 2 -- rank
// expect: misuse says="invalid destination 2" line=39
// check: -n 2 -- tag
// expect: misuse says="invalid tag"
// check: -n 2 -- count
// expect: misuse says="negative count"
// check: -n 2 -- null
// expect: misuse says="null buffer"
// check: -n 2 -- uncommitted
// expect: misuse says="not committed"
// check: -n 2 -- freed
// expect: misuse says="already freed"
// check: -n 2 -- twice
// expect: misuse says="already completed"
// check: -n 2 -- operation
// expect: misuse says="MPI_BAND, which is not defined for MPI_DOUBLE"
// check: -n 2 -- aliased
// expect: misuse says=MPI_IN_PLACE
// check: -n 2 -- root
// expect: misuse says="with root"
// check: -n 2 -- counts
// expect: misuse says=truncated
// check: -n 2 -- finalized
// expect: misuse says="after MPI_Finalize"
// check: -n 2 -- unfinalized
// expect: misuse says="without calling MPI_Finalize"
// check: -n 2 -- overlap
// expect: misuse says="still uses"

#include "../case.h"

static void body(void) {
  double values[4] = {0};
  MPI_Datatype pair;
  MPI_Comm copy, stale;
  MPI_Request request, same;
  if (IS("rank") || IS("tag") || IS("count") || IS("null")) {
    void *buffer = IS("null") ? NULL : values;
    MPI_Send(buffer, IS("count") ? -1 : 1, MPI_INT, IS("rank") ? 2 : 0, IS("tag") ? -1 : 0, WORLD);
  } else if (IS("uncommitted")) {
    MPI_Type_contiguous(2, MPI_INT, &pair);
    MPI_Bcast(values, 1, pair, 0, WORLD);
  } else if (IS("freed")) {
    MPI_Comm_dup(WORLD, &copy);
    stale = copy;
    MPI_Comm_free(&copy);
    MPI_Barrier(stale);
  } else if (IS("twice") || IS("overlap")) {
    MPI_Irecv(values, 2, MPI_INT, 1 - rank, 0, WORLD, &request);
    same = request;
    MPI_Send(IS("overlap") ? values : values + 2, 1, MPI_INT, 1 - rank, 0, WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Wait(IS("twice") ? &same : &request, MPI_STATUS_IGNORE);
  } else if (IS("operation") || IS("aliased")) {
    MPI_Allreduce(values, values + !IS("aliased"), 1, MPI_DOUBLE,
                  IS("aliased") ? MPI_SUM : MPI_BAND, WORLD);
  } else if (IS("root") || IS("counts")) {
    MPI_Bcast(values, IS("counts") ? 2 - rank : 1, MPI_INT, IS("root") ? rank : 0, WORLD);
  } else if (IS("finalized")) {
    MPI_Finalize();
  } else {
    exit(0);
  }
}
