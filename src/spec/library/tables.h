// tables.h: the list of the files that define native operators.
#pragma once

#include "spec/library/native.h"

#define EACH_NATIVE_TABLE(X) \
  X(standard) \
  X(registers) \
  X(chance) \
  X(counting) \
  X(folds) \
  X(bags) \
  X(sequences) \
  X(matching) \
  X(numbers) \
  X(graphs) \
  X(json) \
  X(csv) \
  X(system) \
  X(drawing) \
  X(refused)

#define AS_DECLARATION(file) extern const Native file##_natives[];
EACH_NATIVE_TABLE(AS_DECLARATION)
#undef AS_DECLARATION
