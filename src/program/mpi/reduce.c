#include "program/mpi/reduce.h"

#include <complex.h>
#include <stdint.h>
#include <string.h>

enum {
  INTEGERS = FAMILY_C_INTEGER | FAMILY_OTHER_INTEGER,
  ORDERED = INTEGERS | FAMILY_FLOATING,
  NUMBERS = ORDERED | FAMILY_COMPLEX,
  TRUTHS = FAMILY_C_INTEGER | FAMILY_LOGICAL,
  BITS = INTEGERS | FAMILY_BYTE,
};

typedef struct {
  const char *name;
  int families;
} Definition;

#define DEFINE(name, families) [MPI_##name - MPI_MAX] = {"MPI_" #name, families}
static const Definition definitions[] = {
    DEFINE(MAX, ORDERED),         DEFINE(MIN, ORDERED),        DEFINE(SUM, NUMBERS),
    DEFINE(PROD, NUMBERS),        DEFINE(LAND, TRUTHS),        DEFINE(LOR, TRUTHS),
    DEFINE(LXOR, TRUTHS),         DEFINE(BAND, BITS),          DEFINE(BOR, BITS),
    DEFINE(BXOR, BITS),           DEFINE(MINLOC, FAMILY_PAIR), DEFINE(MAXLOC, FAMILY_PAIR),
    DEFINE(REPLACE, FAMILY_NONE), DEFINE(NO_OP, FAMILY_NONE),
};

const char *reduce_name(MPI_Op operation) {
  return operation >= MPI_MAX && operation <= MPI_NO_OP ? definitions[operation - MPI_MAX].name
                                                        : NULL;
}

bool reduce_is_defined(MPI_Op operation, const Basic *type) {
  return definitions[operation - MPI_MAX].families & type->family;
}

// These are quadruple precision, which is not `long double` on every processor.
bool reduce_is_supported(const Basic *type) {
  return type->handle != MPI_REAL16 && type->handle != MPI_COMPLEX32;
}

// Packed data has no alignment. Integers wrap round: the build gives this file -fwrapv.
#define EACH(operation_, result) \
  if (operation == (operation_)) \
    for (size_t i = 0; i < size / sizeof(Element); i++) { \
      Element a = ((const Element *)left)[i], b = ((Element *)right)[i]; \
      ((Element *)right)[i] = (result); \
    }
#define ARITHMETIC EACH(MPI_SUM, a + b) EACH(MPI_PROD, (a) * (b))
#define ORDER ARITHMETIC EACH(MPI_MAX, a > b ? a : b) EACH(MPI_MIN, a < b ? a : b)
#define LOGIC \
  ORDER EACH(MPI_LAND, (a) && (b)) EACH(MPI_LOR, a || b) EACH(MPI_LXOR, !a != !b) \
      EACH(MPI_BAND, (a) & (b)) EACH(MPI_BOR, a | b) EACH(MPI_BXOR, a ^ b)

#define EACH_ELEMENT_TYPE(X) \
  X(int8, int8_t, FORM_SIGNED, LOGIC) \
  X(int16, int16_t, FORM_SIGNED, LOGIC) \
  X(int32, int32_t, FORM_SIGNED, LOGIC) \
  X(int64, int64_t, FORM_SIGNED, LOGIC) \
  X(uint8, uint8_t, FORM_UNSIGNED, LOGIC) \
  X(uint16, uint16_t, FORM_UNSIGNED, LOGIC) \
  X(uint32, uint32_t, FORM_UNSIGNED, LOGIC) \
  X(uint64, uint64_t, FORM_UNSIGNED, LOGIC) \
  X(float, float, FORM_REAL, ORDER) \
  X(double, double, FORM_REAL, ORDER) \
  X(long_double, long double, FORM_REAL, ORDER) \
  X(float_complex, float complex, FORM_COMPLEX, ARITHMETIC) \
  X(double_complex, double complex, FORM_COMPLEX, ARITHMETIC) \
  X(long_double_complex, long double complex, FORM_COMPLEX, ARITHMETIC)

#define AS_FUNCTION(name, Type, form, OPERATIONS) \
  static void combine_##name(MPI_Op operation, const void *left, void *right, size_t size) { \
    typedef Type Element __attribute__((aligned(1), may_alias)); \
    OPERATIONS \
  }
EACH_ELEMENT_TYPE(AS_FUNCTION)

static void combine_elements(MPI_Op operation, const Basic *type, const void *left, void *right,
                             size_t size) {
#define AS_CALL(name, Type, form_, OPERATIONS) \
  if (type->form == (form_) && type->size == sizeof(Type)) \
    combine_##name(operation, left, right, size);
  EACH_ELEMENT_TYPE(AS_CALL)
}

// A `long double` holds every value of the halves of a pair exactly.
static long double value_at(MPI_Datatype type, const char *bytes) {
  union {
    short as_short;
    int as_int;
    long as_long;
    float as_float;
    double as_double;
    long double as_long_double;
  } value;
  const Basic *basic = basic_at(basic_number(type));
  memcpy(&value, bytes, basic->size);
  if (basic->form == FORM_SIGNED)
    return basic->size == 2 ? value.as_short : basic->size == 4 ? value.as_int : value.as_long;
  return basic->size == 4   ? value.as_float
         : basic->size == 8 ? value.as_double
                            : value.as_long_double;
}

static void combine_pairs(MPI_Op operation, const Basic *type, const char *left, char *right,
                          size_t size) {
  int index_offset = basic_at(basic_number(type->value))->size;
  for (size_t i = 0; i < size; i += type->size) {
    long double a = value_at(type->value, left + i), b = value_at(type->value, right + i);
    bool is_better = operation == MPI_MINLOC ? a < b : a > b;
    if (is_better || (a == b && value_at(type->index, left + i + index_offset) <
                                    value_at(type->index, right + i + index_offset)))
      memcpy(right + i, left + i, type->size);
  }
}

void reduce_combine(MPI_Op operation, const Basic *type, const void *left, void *right,
                    size_t size) {
  if (type->family == FAMILY_PAIR)
    combine_pairs(operation, type, left, right, size);
  else
    combine_elements(operation, type, left, right, size);
}
