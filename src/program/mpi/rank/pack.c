// pack.c: MPI_Pack and its kin. Packed data is just the bytes in order.
#include "program/mpi/rank/buffer.h"
#include "program/mpi/rank/communicator.h"

#include <limits.h>

// Returns where the data lies, and moves the position past it.
static char *advance(const void *packed, int size, int *position, Buffer buffer) {
  NEED(position);
  entry_need_not_negative(size, "size", MPI_ERR_ARG);
  entry_need_not_negative(*position, "position", MPI_ERR_ARG);
  if (buffer_size(buffer))
    entry_need(packed, "the packed buffer");
  if (*position + buffer_size(buffer) > (size_t)size)
    entry_fail(MPI_ERR_TRUNCATE, "for %zu bytes at position %d of a packed buffer of %d",
               buffer_size(buffer), *position, size);
  char *start = (char *)((uintptr_t)packed + *position);
  *position += (int)buffer_size(buffer);
  return start;
}

int PMPI_Pack(const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf, int outsize,
              int *position, MPI_Comm comm) {
  ENTER(Pack);
  communicator_from(comm);
  Buffer buffer = buffer_from(inbuf, incount, datatype);
  buffer_pack(buffer, advance(outbuf, outsize, position, buffer));
  return MPI_SUCCESS;
}

int PMPI_Unpack(const void *inbuf, int insize, int *position, void *outbuf, int outcount,
                MPI_Datatype datatype, MPI_Comm comm) {
  ENTER(Unpack);
  communicator_from(comm);
  Buffer buffer = buffer_from(outbuf, outcount, datatype);
  buffer_unpack(buffer, advance(inbuf, insize, position, buffer), buffer_size(buffer));
  return MPI_SUCCESS;
}

int PMPI_Pack_size(int incount, MPI_Datatype datatype, MPI_Comm comm, int *size) {
  ENTER(Pack_size);
  communicator_from(comm);
  entry_need_not_negative(incount, "count", MPI_ERR_COUNT);
  MPI_Aint bytes = incount * datatype_from(datatype)->size;
  return GIVE(size, bytes > INT_MAX ? MPI_UNDEFINED : (int)bytes);
}
