// check: -n 2 -- freed
// expect: misuse says="frees it"
// check: -n 2 -- reused
// expect: misuse says="after freeing its request"
// check: -n 2 -- reused_after_reply
// expect: holds
// check: -n 2 -- corner
// expect: misuse says=MPI_Isend
// check: -n 2 -- collective
// expect: misuse says="MPI_Bcast on a buffer"

#include "../case.h"

static void share_a_corner(int *cells) {
  MPI_Request requests[2];
  MPI_Datatype column;
  MPI_Type_vector(2, 1, 2, MPI_INT, &column);
  MPI_Type_commit(&column);
  cells[2] = cells[3] = rank + 1;
  MPI_Isend(cells + 2, 2, MPI_INT, 1 - rank, 0, WORLD, &requests[0]);
  MPI_Irecv(cells, 1, column, 1 - rank, 0, WORLD, &requests[1]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

static void body(void) {
  int *cells = calloc(4, sizeof *cells);
  MPI_Request request;
  if (IS("corner")) {
    share_a_corner(cells);
  } else if (rank == 1) {
    get(0, 0);
    put(0, 0, 0);
  } else {
    MPI_Isend(cells, 1, MPI_INT, 1, 0, WORLD, &request);
    if (IS("freed"))
      free(cells);
    if (IS("collective"))
      MPI_Bcast(cells, 1, MPI_INT, 1, WORLD);
    if (strstr(variant, "reused"))
      MPI_Request_free(&request);
    if (IS("reused"))
      cells[0]++;
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    get(1, 0);
    cells[0]++;
  }
}
