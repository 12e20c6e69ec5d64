#include "spec/value/cells.h"

#include "spec/value/print.h"

void cells_fail_index(Value index, Value size) {
  integer_of(index);
  VALUE_FAIL("the index %s is out of range, which is 0 to %d", print_brief(index),
             (int)integer_of(size) - 1);
}

Value cells_keep(Value value) {
  if (value_kind(value) == VALUE_INTEGER && integer_of(value) != (int32_t)integer_of(value))
    VALUE_FAIL("%s overflows 32 bits", print_brief(value));
  return value_intern(value);
}
