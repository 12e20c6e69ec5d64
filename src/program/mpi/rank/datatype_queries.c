// datatype_queries.c: the calls that commit, free and look into datatypes.
#include "program/mpi/basic.h"
#include "program/mpi/rank/datatype.h"

#include <limits.h>

int PMPI_Type_commit(MPI_Datatype *datatype) {
  ENTER(Type_commit);
  NEED(datatype);
  datatype_from(*datatype)->is_committed = true;
  return MPI_SUCCESS;
}

int PMPI_Type_free(MPI_Datatype *datatype) {
  ENTER(Type_free);
  NEED(datatype);
  Datatype *type = datatype_from(*datatype);
  if (!type->object.references)
    entry_fail(MPI_ERR_TYPE, "on a predefined datatype");
  if (type->object.references == 1)
    attribute_delete_all(*datatype, &type->attributes);
  return GIVE(datatype, handle_close(HANDLE_DATATYPE, &type->object));
}

int PMPI_Type_size(MPI_Datatype datatype, int *size) {
  ENTER(Type_size);
  MPI_Aint bytes = datatype_from(datatype)->size;
  return GIVE(size, bytes > INT_MAX ? MPI_UNDEFINED : (int)bytes);
}

int PMPI_Type_size_x(MPI_Datatype datatype, MPI_Count *size) {
  ENTER(Type_size_x);
  return GIVE(size, datatype_from(datatype)->size);
}

int PMPI_Type_get_extent(MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent) {
  ENTER(Type_get_extent);
  const Datatype *type = datatype_from(datatype);
  NEED(lb);
  *lb = type->lower;
  return GIVE(extent, datatype_extent(type));
}

int PMPI_Type_get_true_extent(MPI_Datatype datatype, MPI_Aint *true_lb, MPI_Aint *true_extent) {
  ENTER(Type_get_true_extent);
  const Datatype *type = datatype_from(datatype);
  NEED(true_lb);
  *true_lb = type->true_lower;
  return GIVE(true_extent, type->true_upper - type->true_lower);
}

int PMPI_Type_extent(MPI_Datatype datatype, MPI_Aint *extent) {
  ENTER(Type_extent);
  return GIVE(extent, datatype_extent(datatype_from(datatype)));
}

int PMPI_Type_lb(MPI_Datatype datatype, MPI_Aint *displacement) {
  ENTER(Type_lb);
  return GIVE(displacement, datatype_from(datatype)->lower);
}

int PMPI_Type_ub(MPI_Datatype datatype, MPI_Aint *displacement) {
  ENTER(Type_ub);
  return GIVE(displacement, datatype_from(datatype)->upper);
}

int PMPI_Type_get_envelope(MPI_Datatype datatype, int *num_integers, int *num_addresses,
                           int *num_datatypes, int *combiner) {
  ENTER(Type_get_envelope);
  const Recipe *recipe = &datatype_from(datatype)->recipe;
  NEED(num_integers), NEED(num_addresses), NEED(num_datatypes);
  *num_integers = recipe->integers.count;
  *num_addresses = recipe->addresses.count;
  *num_datatypes = recipe->datatypes.count;
  return GIVE(combiner, recipe->combiner);
}

int PMPI_Type_get_contents(MPI_Datatype datatype, int max_integers, int max_addresses,
                           int max_datatypes, int array_of_integers[],
                           MPI_Aint array_of_addresses[], MPI_Datatype array_of_datatypes[]) {
  ENTER(Type_get_contents);
  const Recipe *recipe = &datatype_from(datatype)->recipe;
  if (recipe->combiner == MPI_COMBINER_NAMED)
    entry_fail(MPI_ERR_TYPE, "on a predefined datatype");
  if (max_integers < recipe->integers.count || max_addresses < recipe->addresses.count ||
      max_datatypes < recipe->datatypes.count)
    entry_fail(MPI_ERR_ARG, "with arrays that are too short");
  VECTOR_EACH(integer, &recipe->integers)
    *array_of_integers++ = *integer;
  VECTOR_EACH(address, &recipe->addresses)
    *array_of_addresses++ = *address;
  VECTOR_EACH(old, &recipe->datatypes)
    *array_of_datatypes++ = (*old)->recipe.combiner == MPI_COMBINER_NAMED
                                ? (*old)->object.handle
                                : handle_share(HANDLE_DATATYPE, &(*old)->object);
  return MPI_SUCCESS;
}

int PMPI_Type_match_size(int typeclass, int size, MPI_Datatype *datatype) {
  ENTER(Type_match_size);
  static const MPI_Datatype sized[][4] = {
      [MPI_TYPECLASS_REAL] = {MPI_REAL4, MPI_REAL8, MPI_REAL16},
      [MPI_TYPECLASS_INTEGER] = {MPI_INTEGER1, MPI_INTEGER2, MPI_INTEGER4, MPI_INTEGER8},
      [MPI_TYPECLASS_COMPLEX] = {MPI_COMPLEX8, MPI_COMPLEX16, MPI_COMPLEX32}};
  for (int i = 0; i < 4 && typeclass >= MPI_TYPECLASS_REAL && typeclass <= MPI_TYPECLASS_COMPLEX;
       i++)
    if (size && basic_at(basic_number(sized[typeclass][i]))->size == size)
      return GIVE(datatype, sized[typeclass][i]);
  entry_fail(MPI_ERR_ARG, "for a class and a size that no datatype has");
}

int PMPI_Get_address(const void *location, MPI_Aint *address) {
  ENTER(Get_address);
  return GIVE(address, (MPI_Aint)location);
}

MPI_Aint PMPI_Aint_add(MPI_Aint base, MPI_Aint disp) {
  return (MPI_Aint)((uintptr_t)base + disp);
}

MPI_Aint PMPI_Aint_diff(MPI_Aint addr1, MPI_Aint addr2) {
  return (MPI_Aint)((uintptr_t)addr1 - addr2);
}

OLD_NAME(Type_get_extent_x, Type_get_extent);
OLD_NAME(Type_get_true_extent_x, Type_get_true_extent);
OLD_NAME(Address, Get_address);
