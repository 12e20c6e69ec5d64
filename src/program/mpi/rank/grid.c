// grid.c: Cartesian topologies. Ranks are never reordered.
#include "program/mpi/rank/communicator.h"
#include "program/mpi/rank/exchange.h"

typedef struct {
  int size;
  int is_periodic;
} Axis;

struct Grid {
  int count;
  Axis axes[];
};

static const Grid *grid_of(const Communicator *communicator) {
  if (!communicator->grid)
    entry_fail(MPI_ERR_TOPOLOGY, "on a communicator that has no Cartesian topology");
  return communicator->grid;
}

// How far apart neighbours on the axis are in rank. Axis -1 gives the size of the grid.
static int stride_of(const Grid *grid, int axis) {
  int stride = 1;
  for (int later = axis + 1; later < grid->count; later++)
    stride *= grid->axes[later].size;
  return stride;
}

static int coordinate_of(const Grid *grid, int rank, int axis) {
  return rank / stride_of(grid, axis) % grid->axes[axis].size;
}

// Returns -1 past the edge of an axis that is not periodic.
static int wrapped(Axis axis, long coordinate) {
  if (axis.is_periodic)
    return (int)((coordinate % axis.size + axis.size) % axis.size);
  return coordinate >= 0 && coordinate < axis.size ? (int)coordinate : -1;
}

static Grid *grid_from(const Communicator *parent, int ndims, const int dims[],
                       const int periods[]) {
  entry_need_not_negative(ndims, "number of dimensions", MPI_ERR_DIMS);
  if (ndims)
    NEED(dims), NEED(periods);
  long size = 1;
  for (int axis = 0; axis < ndims; axis++) {
    if (dims[axis] <= 0)
      entry_fail(MPI_ERR_DIMS, "with a dimension of size %d", dims[axis]);
    if ((size *= dims[axis]) > parent->members.count)
      entry_fail(MPI_ERR_ARG, "with a grid that is larger than its %d ranks",
                 parent->members.count);
  }
  Grid *grid = calloc(1, sizeof *grid + ndims * sizeof(Axis));
  for (; grid->count < ndims; grid->count++)
    grid->axes[grid->count] = (Axis){dims[grid->count], periods[grid->count] != 0};
  return grid;
}

static MPI_Comm derive(Communicator *parent, Members members, const Grid *grid, uint64_t seed) {
  exchange_nothing(parent, hash_bytes(grid->axes, grid->count * sizeof(Axis), seed));
  Communicator *child = communicator_derive(parent, members);
  if (child)
    child->grid = grid;
  return communicator_handle(child);
}

int PMPI_Cart_create(MPI_Comm comm_old, int ndims, const int dims[], const int periods[],
                     int reorder, MPI_Comm *comm_cart) {
  ENTER(Cart_create);
  Communicator *parent = communicator_from(comm_old);
  const Grid *grid = grid_from(parent, ndims, dims, periods);
  if (reorder)
    trouble_assumption("MPI_Cart_create keeps the order of the ranks");
  Members members = parent->members;
  members.count = stride_of(grid, -1);
  return GIVE(comm_cart, derive(parent, members, grid, 0));
}

int PMPI_Cart_map(MPI_Comm comm, int ndims, const int dims[], const int periods[], int *newrank) {
  ENTER(Cart_map);
  const Communicator *parent = communicator_from(comm);
  Grid *grid = grid_from(parent, ndims, dims, periods);
  int size = stride_of(grid, -1);
  free(grid);
  return GIVE(newrank, parent->rank < size ? parent->rank : MPI_UNDEFINED);
}

static bool share_a_slice(const Grid *grid, const int kept[], int rank, int other) {
  for (int axis = 0; axis < grid->count; axis++)
    if (!kept[axis] && coordinate_of(grid, rank, axis) != coordinate_of(grid, other, axis))
      return false;
  return true;
}

int PMPI_Cart_sub(MPI_Comm comm, const int remain_dims[], MPI_Comm *newcomm) {
  ENTER(Cart_sub);
  Communicator *parent = communicator_from(comm);
  const Grid *grid = grid_of(parent);
  if (grid->count)
    NEED(remain_dims);
  Grid *slice = calloc(1, sizeof *slice + grid->count * sizeof(Axis));
  uint64_t kept = 0;
  for (int axis = 0; axis < grid->count; axis++)
    if (remain_dims[axis]) {
      slice->axes[slice->count++] = grid->axes[axis];
      kept = hash_mix(kept, axis);
    }
  Members members = {0};
  for (int rank = 0; rank < parent->members.count; rank++)
    if (share_a_slice(grid, remain_dims, parent->rank, rank))
      VECTOR_PUSH(&members, parent->members.items[rank]);
  return GIVE(newcomm, derive(parent, members, slice, kept));
}

int PMPI_Topo_test(MPI_Comm comm, int *status) {
  ENTER(Topo_test);
  return GIVE(status, communicator_from(comm)->grid ? MPI_CART : MPI_UNDEFINED);
}

int PMPI_Cartdim_get(MPI_Comm comm, int *ndims) {
  ENTER(Cartdim_get);
  return GIVE(ndims, grid_of(communicator_from(comm))->count);
}

static int give_coordinates(const Grid *grid, int rank, int maxdims, int coords[]) {
  if (maxdims < grid->count)
    entry_fail(MPI_ERR_ARG, "with room for %d of the grid's %d dimensions", maxdims, grid->count);
  if (grid->count)
    NEED(coords);
  for (int axis = 0; axis < grid->count; axis++)
    coords[axis] = coordinate_of(grid, rank, axis);
  return MPI_SUCCESS;
}

int PMPI_Cart_get(MPI_Comm comm, int maxdims, int dims[], int periods[], int coords[]) {
  ENTER(Cart_get);
  const Communicator *communicator = communicator_from(comm);
  const Grid *grid = grid_of(communicator);
  give_coordinates(grid, communicator->rank, maxdims, coords);
  for (int axis = 0; axis < grid->count; axis++) {
    NEED(dims), NEED(periods);
    dims[axis] = grid->axes[axis].size;
    periods[axis] = grid->axes[axis].is_periodic;
  }
  return MPI_SUCCESS;
}

int PMPI_Cart_coords(MPI_Comm comm, int rank, int maxdims, int coords[]) {
  ENTER(Cart_coords);
  const Grid *grid = grid_of(communicator_from(comm));
  if (rank < 0 || rank >= stride_of(grid, -1))
    entry_fail(MPI_ERR_RANK, "with rank %d of a grid of %d", rank, stride_of(grid, -1));
  return give_coordinates(grid, rank, maxdims, coords);
}

int PMPI_Cart_rank(MPI_Comm comm, const int coords[], int *rank) {
  ENTER(Cart_rank);
  const Grid *grid = grid_of(communicator_from(comm));
  int sum = 0;
  for (int axis = 0; axis < grid->count; axis++) {
    NEED(coords);
    int coordinate = wrapped(grid->axes[axis], coords[axis]);
    if (coordinate < 0)
      entry_fail(MPI_ERR_ARG, "with the coordinate %d, outside a dimension of size %d",
                 coords[axis], grid->axes[axis].size);
    sum += coordinate * stride_of(grid, axis);
  }
  return GIVE(rank, sum);
}

static int neighbour_of(const Grid *grid, int rank, int axis, long distance) {
  int own = coordinate_of(grid, rank, axis), other = wrapped(grid->axes[axis], own + distance);
  return other < 0 ? MPI_PROC_NULL : rank + (other - own) * stride_of(grid, axis);
}

int PMPI_Cart_shift(MPI_Comm comm, int direction, int disp, int *rank_source, int *rank_dest) {
  ENTER(Cart_shift);
  const Communicator *communicator = communicator_from(comm);
  const Grid *grid = grid_of(communicator);
  if (direction < 0 || direction >= grid->count)
    entry_fail(MPI_ERR_ARG, "with direction %d in a grid of %d dimensions", direction, grid->count);
  NEED(rank_source);
  *rank_source = neighbour_of(grid, communicator->rank, direction, -(long)disp);
  return GIVE(rank_dest, neighbour_of(grid, communicator->rank, direction, disp));
}
