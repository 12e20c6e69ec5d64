#include "program/mpi/rank/buffer.h"

Buffer buffer_from(const void *address, MPI_Aint count, MPI_Datatype datatype) {
  entry_need_not_negative(count, "count", MPI_ERR_COUNT);
  Datatype *type = datatype_from(datatype);
  if (!type->is_committed)
    entry_fail(MPI_ERR_TYPE, "with a datatype that was not committed");
  if (address == MPI_IN_PLACE && count)
    entry_fail(MPI_ERR_BUFFER, "with MPI_IN_PLACE where it is not allowed");
  if (!address && count && type->size && !type->true_lower)
    entry_fail(MPI_ERR_BUFFER, "with a null buffer and a count of %ld", count);
  return (Buffer){(uintptr_t)address, count, type};
}

Buffer buffer_moved(Buffer buffer, MPI_Aint elements) {
  buffer.address += elements * datatype_extent(buffer.type);
  return buffer;
}

Shape buffer_shape(Buffer buffer) {
  return (Shape){datatype_signature_number(buffer.type), (int64_t)buffer_size(buffer)};
}

static bool has_no_gaps(Buffer buffer) {
  const Datatype *type = buffer.type;
  return type->stretches.count <= 1 && (buffer.count <= 1 || type->size == datatype_extent(type));
}

static char *first_byte(Buffer buffer) {
  return (char *)(buffer.address + buffer.type->true_lower);
}

static void *scratch_of(size_t size) {
  static void *scratch;
  if (!(scratch = realloc(scratch, size + 1)))
    trouble_limit("needs more memory than it can get, for a message of %zu bytes", size);
  return scratch;
}

static void copy(Buffer buffer, char *packed, size_t size, bool is_packing) {
  bool is_whole = has_no_gaps(buffer);
  for (; size; buffer = buffer_moved(buffer, 1))
    VECTOR_EACH(stretch, &buffer.type->stretches) {
      char *place = (char *)(buffer.address + stretch->offset);
      size_t piece = is_whole || size < (size_t)stretch->size ? size : (size_t)stretch->size;
      memmove(is_packing ? packed : place, is_packing ? place : packed, piece);
      packed += piece;
      size -= piece;
    }
}

void buffer_pack(Buffer buffer, void *packed) {
  copy(buffer, packed, buffer_size(buffer), true);
}

void buffer_unpack(Buffer buffer, const void *packed, size_t size) {
  copy(buffer, (char *)packed, size, false);
}

const void *buffer_packed(Buffer buffer) {
  if (has_no_gaps(buffer))
    return first_byte(buffer);
  void *packed = scratch_of(buffer_size(buffer));
  buffer_pack(buffer, packed);
  return packed;
}

void buffer_read_answer(Buffer buffer, size_t size) {
  if (has_no_gaps(buffer)) {
    link_read(first_byte(buffer), size);
    return;
  }
  void *packed = scratch_of(size);
  link_read(packed, size);
  buffer_unpack(buffer, packed, size);
}

uint64_t buffer_checksum(Buffer buffer) {
  return hash_bytes(buffer_packed(buffer), buffer_size(buffer), 0);
}

bool buffer_overlaps(Buffer left, Buffer right) {
  if (!buffer_size(left) || !buffer_size(right))
    return false;
  uintptr_t left_start = (uintptr_t)first_byte(left), right_start = (uintptr_t)first_byte(right);
  return right_start - left_start < (has_no_gaps(left) ? buffer_size(left) : 1) ||
         left_start - right_start < (has_no_gaps(right) ? buffer_size(right) : 1);
}
