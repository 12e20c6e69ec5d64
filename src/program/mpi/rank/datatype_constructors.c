// datatype_constructors.c: the calls that make derived datatypes.
#include "program/mpi/rank/datatype.h"

#define NOTE_INTEGERS(type, ...) \
  note_integers(type, sizeof((int[]){__VA_ARGS__}) / sizeof(int), (int[]){__VA_ARGS__})

static void note_integers(Datatype *type, int count, const int integers[]) {
  if (count)
    entry_need(integers, "an array");
  for (int i = 0; i < count; i++)
    VECTOR_PUSH(&type->recipe.integers, integers[i]);
}

static void note_addresses(Datatype *type, int count, const MPI_Aint addresses[]) {
  if (count)
    entry_need(addresses, "array_of_displacements");
  for (int i = 0; i < count; i++)
    VECTOR_PUSH(&type->recipe.addresses, addresses[i]);
}

static const Datatype *note_datatype(Datatype *type, MPI_Datatype handle) {
  VECTOR_PUSH(&type->recipe.datatypes, datatype_from(handle));
  return *VECTOR_LAST(&type->recipe.datatypes);
}

static Datatype *begin_with_count(int combiner, int count) {
  entry_need_not_negative(count, "count", MPI_ERR_COUNT);
  Datatype *type = datatype_begin(combiner);
  NOTE_INTEGERS(type, count);
  return type;
}

int PMPI_Type_dup(MPI_Datatype oldtype, MPI_Datatype *newtype) {
  ENTER(Type_dup);
  Datatype *type = datatype_begin(MPI_COMBINER_DUP);
  const Datatype *old = note_datatype(type, oldtype);
  datatype_add_block(type, 0, 1, old);
  type->is_committed = old->is_committed;
  NEED(newtype);
  *newtype = MPI_DATATYPE_NULL;
  attribute_copy_all(oldtype, &old->attributes, &type->attributes);
  return datatype_open(type, newtype);
}

int PMPI_Type_create_resized(MPI_Datatype oldtype, MPI_Aint lb, MPI_Aint extent,
                             MPI_Datatype *newtype) {
  ENTER(Type_create_resized);
  Datatype *type = datatype_begin(MPI_COMBINER_RESIZED);
  note_addresses(type, 2, (MPI_Aint[]){lb, extent});
  datatype_add_block(type, 0, 1, note_datatype(type, oldtype));
  datatype_set_bounds(type, lb, extent);
  return datatype_open(type, newtype);
}

int PMPI_Type_contiguous(int count, MPI_Datatype oldtype, MPI_Datatype *newtype) {
  ENTER(Type_contiguous);
  Datatype *type = begin_with_count(MPI_COMBINER_CONTIGUOUS, count);
  datatype_add_block(type, 0, count, note_datatype(type, oldtype));
  return datatype_open(type, newtype);
}

static Datatype *with_strided_blocks(Datatype *type, int count, int length, MPI_Aint stride,
                                     const Datatype *old) {
  entry_need_not_negative(length, "block length", MPI_ERR_ARG);
  if (stride == length * datatype_extent(old))
    datatype_add_block(type, 0, (MPI_Aint)count * length, old);
  else
    for (int i = 0; i < count; i++)
      datatype_add_block(type, i * stride, length, old);
  return type;
}

int PMPI_Type_vector(int count, int blocklength, int stride, MPI_Datatype oldtype,
                     MPI_Datatype *newtype) {
  ENTER(Type_vector);
  Datatype *type = begin_with_count(MPI_COMBINER_VECTOR, count);
  NOTE_INTEGERS(type, blocklength, stride);
  const Datatype *old = note_datatype(type, oldtype);
  return datatype_open(
      with_strided_blocks(type, count, blocklength, stride * datatype_extent(old), old), newtype);
}

int PMPI_Type_create_hvector(int count, int blocklength, MPI_Aint stride, MPI_Datatype oldtype,
                             MPI_Datatype *newtype) {
  ENTER(Type_create_hvector);
  Datatype *type = begin_with_count(MPI_COMBINER_HVECTOR, count);
  NOTE_INTEGERS(type, blocklength);
  note_addresses(type, 1, &stride);
  return datatype_open(
      with_strided_blocks(type, count, blocklength, stride, note_datatype(type, oldtype)), newtype);
}

// The blocks have one length each or one for all, and lie at indices or at byte offsets.
typedef struct {
  int combiner;
  int count;
  const int *lengths;
  const int *indices;
  const MPI_Aint *offsets;
} Blocks;

static int open_indexed(Blocks blocks, MPI_Datatype oldtype, MPI_Datatype *newtype) {
  int combiner = blocks.combiner;
  bool has_one_length =
      combiner == MPI_COMBINER_INDEXED_BLOCK || combiner == MPI_COMBINER_HINDEXED_BLOCK;
  bool has_indices = combiner == MPI_COMBINER_INDEXED_BLOCK || combiner == MPI_COMBINER_INDEXED;
  Datatype *type = begin_with_count(combiner, blocks.count);
  note_integers(type, has_one_length ? 1 : blocks.count, blocks.lengths);
  if (has_indices)
    note_integers(type, blocks.count, blocks.indices);
  else
    note_addresses(type, blocks.count, blocks.offsets);
  const Datatype *old = note_datatype(type, oldtype);
  for (int i = 0; i < blocks.count; i++)
    datatype_add_block(type,
                       has_indices ? blocks.indices[i] * datatype_extent(old) : blocks.offsets[i],
                       blocks.lengths[has_one_length ? 0 : i], old);
  return datatype_open(type, newtype);
}

int PMPI_Type_indexed(int count, const int array_of_blocklengths[],
                      const int array_of_displacements[], MPI_Datatype oldtype,
                      MPI_Datatype *newtype) {
  ENTER(Type_indexed);
  return open_indexed((Blocks){MPI_COMBINER_INDEXED, count, array_of_blocklengths,
                               .indices = array_of_displacements},
                      oldtype, newtype);
}

int PMPI_Type_create_hindexed(int count, const int array_of_blocklengths[],
                              const MPI_Aint array_of_displacements[], MPI_Datatype oldtype,
                              MPI_Datatype *newtype) {
  ENTER(Type_create_hindexed);
  return open_indexed((Blocks){MPI_COMBINER_HINDEXED, count, array_of_blocklengths,
                               .offsets = array_of_displacements},
                      oldtype, newtype);
}

int PMPI_Type_create_indexed_block(int count, int blocklength, const int array_of_displacements[],
                                   MPI_Datatype oldtype, MPI_Datatype *newtype) {
  ENTER(Type_create_indexed_block);
  return open_indexed(
      (Blocks){MPI_COMBINER_INDEXED_BLOCK, count, &blocklength, .indices = array_of_displacements},
      oldtype, newtype);
}

int PMPI_Type_create_hindexed_block(int count, int blocklength,
                                    const MPI_Aint array_of_displacements[], MPI_Datatype oldtype,
                                    MPI_Datatype *newtype) {
  ENTER(Type_create_hindexed_block);
  return open_indexed(
      (Blocks){MPI_COMBINER_HINDEXED_BLOCK, count, &blocklength, .offsets = array_of_displacements},
      oldtype, newtype);
}

int PMPI_Type_create_struct(int count, const int array_of_blocklengths[],
                            const MPI_Aint array_of_displacements[],
                            const MPI_Datatype array_of_types[], MPI_Datatype *newtype) {
  ENTER(Type_create_struct);
  Datatype *type = begin_with_count(MPI_COMBINER_STRUCT, count);
  note_integers(type, count, array_of_blocklengths);
  note_addresses(type, count, array_of_displacements);
  for (int i = 0; i < count; i++) {
    NEED(array_of_types);
    datatype_add_block(type, array_of_displacements[i], array_of_blocklengths[i],
                       note_datatype(type, array_of_types[i]));
  }
  datatype_pad(type);
  return datatype_open(type, newtype);
}

// One dimension of an array, of which blocks of `length` are taken from `start`, `period` apart.
typedef struct {
  MPI_Aint size, start, length, period;
} Selection;

static void select_along(Datatype *type, Selection selection, const Datatype *row) {
  MPI_Aint extent = datatype_extent(row);
  for (MPI_Aint at = selection.start; at < selection.size; at += selection.period) {
    MPI_Aint left = selection.size - at;
    datatype_add_block(type, at * extent, left < selection.length ? left : selection.length, row);
  }
  datatype_set_bounds(type, 0, selection.size * extent);
}

static int open_array(Datatype *type, int count, Selection *selections, int order,
                      MPI_Datatype oldtype, MPI_Datatype *newtype) {
  if (order != MPI_ORDER_C && order != MPI_ORDER_FORTRAN)
    entry_fail(MPI_ERR_ARG, "with the invalid order %d", order);
  NOTE_INTEGERS(type, order);
  const Datatype *row = note_datatype(type, oldtype);
  for (int i = 0; i < count; i++) {
    Datatype *rows = i == count - 1 ? type : datatype_begin(0);
    select_along(rows, selections[order == MPI_ORDER_C ? count - 1 - i : i], row);
    row = rows;
  }
  free(selections);
  return datatype_open(type, newtype);
}

static Selection *new_selections(int ndims) {
  if (ndims < 1)
    entry_fail(MPI_ERR_DIMS, "with %d dimensions", ndims);
  return calloc(ndims, sizeof(Selection));
}

int PMPI_Type_create_subarray(int ndims, const int array_of_sizes[], const int array_of_subsizes[],
                              const int array_of_starts[], int order, MPI_Datatype oldtype,
                              MPI_Datatype *newtype) {
  ENTER(Type_create_subarray);
  Selection *selections = new_selections(ndims);
  Datatype *type = begin_with_count(MPI_COMBINER_SUBARRAY, ndims);
  note_integers(type, ndims, array_of_sizes);
  note_integers(type, ndims, array_of_subsizes);
  note_integers(type, ndims, array_of_starts);
  for (int i = 0; i < ndims; i++) {
    Selection part = {array_of_sizes[i], array_of_starts[i], array_of_subsizes[i],
                      array_of_sizes[i]};
    if (part.start < 0 || part.length < 0 || part.start + part.length > part.size)
      entry_fail(MPI_ERR_ARG, "with a subarray that leaves its array in dimension %d", i);
    selections[i] = part;
  }
  return open_array(type, ndims, selections, order, oldtype, newtype);
}

static Selection distributed(int size, int distribution, int argument, int processes,
                             int coordinate) {
  if (distribution == MPI_DISTRIBUTE_NONE)
    return (Selection){size, 0, size, size};
  bool is_cyclic = distribution == MPI_DISTRIBUTE_CYCLIC;
  MPI_Aint length = argument != MPI_DISTRIBUTE_DFLT_DARG ? argument
                    : is_cyclic                          ? 1
                                                         : (size + processes - 1L) / processes;
  if (size < 1 || length < 1 ||
      (!is_cyclic && (distribution != MPI_DISTRIBUTE_BLOCK || length * processes < size)))
    entry_fail(MPI_ERR_ARG, "with an invalid distribution");
  return (Selection){size, coordinate * length, length, processes * length};
}

int PMPI_Type_create_darray(int size, int rank, int ndims, const int array_of_gsizes[],
                            const int array_of_distribs[], const int array_of_dargs[],
                            const int array_of_psizes[], int order, MPI_Datatype oldtype,
                            MPI_Datatype *newtype) {
  ENTER(Type_create_darray);
  if (rank < 0 || rank >= size)
    entry_fail(MPI_ERR_RANK, "with rank %d of %d", rank, size);
  Selection *selections = new_selections(ndims);
  Datatype *type = datatype_begin(MPI_COMBINER_DARRAY);
  NOTE_INTEGERS(type, size, rank, ndims);
  note_integers(type, ndims, array_of_gsizes);
  note_integers(type, ndims, array_of_distribs);
  note_integers(type, ndims, array_of_dargs);
  note_integers(type, ndims, array_of_psizes);
  for (int i = 0, stride = size; i < ndims; i++) {
    int processes = array_of_psizes[i];
    if (processes < 1 || stride % processes || (i == ndims - 1 && stride != processes))
      entry_fail(MPI_ERR_ARG, "with a grid that does not have %d processes", size);
    stride /= processes;
    selections[i] = distributed(array_of_gsizes[i], array_of_distribs[i], array_of_dargs[i],
                                processes, rank / stride % processes);
  }
  return open_array(type, ndims, selections, order, oldtype, newtype);
}

OLD_NAME(Type_hvector, Type_create_hvector);
OLD_NAME(Type_hindexed, Type_create_hindexed);
OLD_NAME(Type_struct, Type_create_struct);
