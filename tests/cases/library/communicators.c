// check: -n 6
// expect: holds executions=1

// Groups, communicators, grids, attributes and error handlers.
#include "../case.h"

static int deletions, handled;

static int count_deletion(MPI_Comm comm, int key, void *value, void *extra) {
  deletions++;
  return MPI_SUCCESS;
}

static void note_error(MPI_Comm *comm, int *code, ...) {
  MPI_Error_class(*code, &handled);
}

static void test_groups(void) {
  MPI_Group all, odd, even, both;
  MPI_Comm team;
  int likeness, sum;
  MPI_Comm_group(WORLD, &all);
  MPI_Group_range_incl(all, 1, (int[][3]){{5, 1, -2}}, &odd);
  MPI_Group_difference(all, odd, &even);
  MPI_Group_union(odd, even, &both);
  MPI_Group_compare(all, both, &likeness);
  assert(likeness == MPI_SIMILAR);
  MPI_Comm_create_group(WORLD, rank % 2 ? odd : even, 0, &team);
  sum = rank;
  MPI_Bcast(&sum, 1, MPI_INT, 0, team);
  assert(sum == (rank % 2 ? 5 : 0));
  MPI_Comm_free(&team);
  MPI_Group_free(&all), MPI_Group_free(&odd), MPI_Group_free(&even), MPI_Group_free(&both);
}

static void test_grid(void) {
  int sizes[3] = {0, 0, 0}, before, after, row_size;
  MPI_Comm grid, row;
  MPI_Dims_create(5040, 3, sizes);
  assert(sizes[0] == 21 && sizes[1] == 16 && sizes[2] == 15);
  MPI_Cart_create(WORLD, 2, (int[]){3, 2}, (int[]){1, 0}, 0, &grid);
  MPI_Cart_shift(grid, 0, 1, &before, &after);
  assert(before == (rank + 4) % 6 && after == (rank + 2) % 6);
  MPI_Cart_shift(grid, 1, 1, &before, &after);
  assert((rank % 2 ? after : before) == MPI_PROC_NULL);
  int value = rank;
  MPI_Sendrecv_replace(&value, 1, MPI_INT, after, 0, before, 0, grid, MPI_STATUS_IGNORE);
  assert(value == rank / 2 * 2);
  MPI_Cart_sub(grid, (int[]){0, 1}, &row);
  MPI_Comm_size(row, &row_size);
  assert(row_size == 2);
  MPI_Comm_free(&row), MPI_Comm_free(&grid);
}

static void test_attributes(void) {
  int key, is_set, *value;
  MPI_Comm copy;
  MPI_Comm_create_keyval(MPI_COMM_DUP_FN, count_deletion, &key, NULL);
  MPI_Comm_set_attr(WORLD, key, &size);
  MPI_Comm_dup(WORLD, &copy);
  MPI_Comm_get_attr(copy, key, &value, &is_set);
  assert(is_set && value == &size);
  MPI_Comm_free(&copy);
  MPI_Comm_delete_attr(WORLD, key);
  MPI_Comm_free_keyval(&key);
  MPI_Comm_get_attr(WORLD, MPI_TAG_UB, &value, &is_set);
  assert(deletions == 2 && is_set && *value >= 32767);
}

static void test_error_handlers(void) {
  MPI_Errhandler handler;
  MPI_Comm_create_errhandler(note_error, &handler);
  MPI_Comm_set_errhandler(WORLD, handler);
  MPI_Errhandler_free(&handler);
  assert(MPI_Send(&rank, 1, MPI_INT, size, 0, WORLD) != MPI_SUCCESS && handled == MPI_ERR_RANK);
  int pair[2] = {1, 2}, one;
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  int code =
      MPI_Sendrecv(pair, 2, MPI_INT, rank, 0, &one, 1, MPI_INT, rank, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Error_class(code, &code);
  assert(code == MPI_ERR_TRUNCATE);
}

static void body(void) {
  test_groups();
  test_grid();
  test_attributes();
  test_error_handlers();
}
