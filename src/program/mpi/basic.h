// basic.h: MPI's predefined datatypes, each known by a small number.
#pragma once

#include <mpi.h>
#include <stddef.h>

enum { BASIC_COUNT = 0x58, BASIC_PACKED = MPI_PACKED & 0xff };

// The groups of section 6.9.2 of the MPI 4.0 standard.
typedef enum {
  FAMILY_NONE = 0,
  FAMILY_C_INTEGER = 1 << 0,
  FAMILY_OTHER_INTEGER = 1 << 1,
  FAMILY_FLOATING = 1 << 2,
  FAMILY_LOGICAL = 1 << 3,
  FAMILY_COMPLEX = 1 << 4,
  FAMILY_BYTE = 1 << 5,
  FAMILY_PAIR = 1 << 6,
} Family;

typedef enum { FORM_SIGNED, FORM_UNSIGNED, FORM_REAL, FORM_COMPLEX } Form;

typedef struct {
  const char *name;
  MPI_Datatype handle;
  int size; // Without padding.
  Family family;
  Form form;
  MPI_Datatype value, index; // The two halves of a pair.
} Basic;

// Returns 0 for a handle that is not predefined.
int basic_number(MPI_Datatype handle);
const Basic *basic_at(long number);
