// datatype.h: a datatype as the stretches of memory that it covers, and the signature of their
// contents.
#pragma once

#include "program/mpi/rank/attribute.h"

typedef struct {
  MPI_Aint offset;
  MPI_Aint size;
} Stretch;

// One period of a type signature.
typedef struct {
  int64_t number; // As the checker knows it.
  VECTOR(SignatureRun) runs;
  int64_t size;
} Signature;

typedef struct Datatype Datatype;

// How the program made a datatype, for MPI_Type_get_contents.
typedef struct {
  int combiner;
  VECTOR(int) integers;
  VECTOR(MPI_Aint) addresses;
  VECTOR(Datatype *) datatypes;
} Recipe;

struct Datatype {
  Object object;
  VECTOR(Stretch) stretches;
  Signature signature;
  MPI_Aint size;
  MPI_Aint lower, upper; // Their difference is the extent.
  MPI_Aint true_lower, true_upper;
  bool has_blocks, has_set_lower, has_set_upper, has_own_signature;
  int alignment;
  bool is_committed;
  Recipe recipe;
  Attributes attributes;
};

Datatype *datatype_from(MPI_Datatype handle);

static inline MPI_Aint datatype_extent(const Datatype *type) {
  return type->upper - type->lower;
}

// A datatype is built by adding blocks of older ones, in order.
Datatype *datatype_begin(int combiner);
void datatype_add_block(Datatype *type, MPI_Aint offset, MPI_Aint count, const Datatype *old);
void datatype_set_bounds(Datatype *type, MPI_Aint lower, MPI_Aint extent);
// Pads the extent to the alignment, as a C struct is.
void datatype_pad(Datatype *type);
int datatype_open(Datatype *type, MPI_Datatype *newtype);

// Tells the checker of a mixed signature, the first time.
int64_t datatype_signature_number(Datatype *type);
// The number of basic elements in so many bytes, or MPI_UNDEFINED.
int64_t datatype_elements_in(const Datatype *type, int64_t size);
