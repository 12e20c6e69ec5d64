// buffer.h: an address, a count and a datatype, as most calls take them.
#pragma once

#include "program/mpi/rank/datatype.h"

typedef struct {
  uintptr_t address; // May be MPI_BOTTOM.
  MPI_Aint count;
  Datatype *type;
} Buffer;

// Fails unless the three make sense together.
Buffer buffer_from(const void *address, MPI_Aint count, MPI_Datatype datatype);
// The same count, starting so many elements further on.
Buffer buffer_moved(Buffer buffer, MPI_Aint elements);

static inline size_t buffer_size(Buffer buffer) {
  return buffer.count * buffer.type->size;
}

Shape buffer_shape(Buffer buffer);

// The bytes in order with no gaps. They are valid until the next call of a function here.
const void *buffer_packed(Buffer buffer);
void buffer_pack(Buffer buffer, void *packed);
// These two fill the start of the buffer.
void buffer_unpack(Buffer buffer, const void *packed, size_t size);
void buffer_read_answer(Buffer buffer, size_t size);

uint64_t buffer_checksum(Buffer buffer);
// Never true of buffers that are apart. For buffers with gaps, it compares only the first bytes.
bool buffer_overlaps(Buffer left, Buffer right);
