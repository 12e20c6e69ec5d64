// pack.c: MPI_Pack and its kin. Packed data is just the bytes in order.
#include "program/mpi/basic.h"
#include "program/mpi/rank/buffer.h"
#include "program/mpi/rank/communicator.h"

#include <limits.h>

// Returns where the data lies, and moves the position past it.
static char *advance(const void *packed, MPI_Aint size, MPI_Aint *position, Buffer buffer) {
  NEED(position);
  entry_need_not_negative(size, "size", MPI_ERR_ARG);
  entry_need_not_negative(*position, "position", MPI_ERR_ARG);
  if (buffer_size(buffer))
    entry_need(packed, "the packed buffer");
  if (*position + buffer_size(buffer) > (size_t)size)
    entry_fail(MPI_ERR_TRUNCATE, "for %zu bytes at position %ld of a packed buffer of %ld",
               buffer_size(buffer), *position, size);
  char *start = (char *)((uintptr_t)packed + *position);
  *position += (MPI_Aint)buffer_size(buffer);
  return start;
}

static char *advance_narrow(const void *packed, int size, int *position, Buffer buffer) {
  NEED(position);
  MPI_Aint wide = *position;
  char *start = advance(packed, size, &wide, buffer);
  *position = (int)wide;
  return start;
}

int PMPI_Pack(const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf, int outsize,
              int *position, MPI_Comm comm) {
  ENTER(Pack);
  communicator_from(comm);
  Buffer buffer = buffer_from(inbuf, incount, datatype);
  buffer_pack(buffer, advance_narrow(outbuf, outsize, position, buffer));
  return MPI_SUCCESS;
}

int PMPI_Unpack(const void *inbuf, int insize, int *position, void *outbuf, int outcount,
                MPI_Datatype datatype, MPI_Comm comm) {
  ENTER(Unpack);
  communicator_from(comm);
  Buffer buffer = buffer_from(outbuf, outcount, datatype);
  buffer_unpack(buffer, advance_narrow(inbuf, insize, position, buffer), buffer_size(buffer));
  return MPI_SUCCESS;
}

int PMPI_Pack_size(int incount, MPI_Datatype datatype, MPI_Comm comm, int *size) {
  ENTER(Pack_size);
  communicator_from(comm);
  entry_need_not_negative(incount, "count", MPI_ERR_COUNT);
  MPI_Aint bytes = incount * datatype_from(datatype)->size;
  return GIVE(size, bytes > INT_MAX ? MPI_UNDEFINED : (int)bytes);
}

// In "external32" (section 14.5.2 of MPI 4.0) numbers are big-endian, and have fixed sizes.
static Buffer external_buffer(const char *representation, Buffer buffer) {
  NEED(representation);
  if (strcmp(representation, "external32") != 0)
    entry_fail(MPI_ERR_UNSUPPORTED_DATAREP, "with the unknown representation %s", representation);
  VECTOR_EACH(run, &buffer.type->signature.runs) {
    const Basic *basic = basic_at(run->basic);
    if (basic->handle == MPI_LONG || basic->handle == MPI_UNSIGNED_LONG ||
        basic->handle == MPI_WCHAR || basic->size > (basic->form == FORM_COMPLEX ? 16 : 8))
      trouble_unsupported("converts %s to or from external32", basic->name);
  }
  return buffer;
}

static void swap_byte_order(char *packed, Buffer buffer) {
  for (const char *end = packed + buffer_size(buffer); packed < end;)
    VECTOR_EACH(run, &buffer.type->signature.runs) {
      const Basic *basic = basic_at(run->basic);
      int width = basic->form == FORM_COMPLEX ? basic->size / 2 : basic->size;
      for (const char *run_end = packed + run->count * basic->size; packed < run_end;
           packed += width)
        for (char *low = packed, *high = packed + width - 1; low < high; low++, high--) {
          char byte = *low;
          *low = *high;
          *high = byte;
        }
    }
}

int PMPI_Pack_external(const char *datarep, const void *inbuf, int incount, MPI_Datatype datatype,
                       void *outbuf, MPI_Aint outsize, MPI_Aint *position) {
  ENTER(Pack_external);
  Buffer buffer = external_buffer(datarep, buffer_from(inbuf, incount, datatype));
  char *packed = advance(outbuf, outsize, position, buffer);
  buffer_pack(buffer, packed);
  swap_byte_order(packed, buffer);
  return MPI_SUCCESS;
}

int PMPI_Unpack_external(const char datarep[], const void *inbuf, MPI_Aint insize,
                         MPI_Aint *position, void *outbuf, int outcount, MPI_Datatype datatype) {
  ENTER(Unpack_external);
  Buffer buffer = external_buffer(datarep, buffer_from(outbuf, outcount, datatype));
  const char *packed = advance(inbuf, insize, position, buffer);
  char *copy = memcpy(malloc(buffer_size(buffer) + 1), packed, buffer_size(buffer));
  swap_byte_order(copy, buffer);
  buffer_unpack(buffer, copy, buffer_size(buffer));
  free(copy);
  return MPI_SUCCESS;
}

int PMPI_Pack_external_size(const char *datarep, int incount, MPI_Datatype datatype,
                            MPI_Aint *size) {
  ENTER(Pack_external_size);
  entry_need_not_negative(incount, "count", MPI_ERR_COUNT);
  return GIVE(size, (MPI_Aint)buffer_size(
                        external_buffer(datarep, (Buffer){0, incount, datatype_from(datatype)})));
}
