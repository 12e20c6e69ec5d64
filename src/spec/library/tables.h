// tables.h: the list of the files that define native operators.
#pragma once

#include "spec/library/native.h"

#define EACH_NATIVE_TABLE(X) X(standard) X(registers) X(chance)

#define AS_DECLARATION(file) extern const Native file##_natives[];
EACH_NATIVE_TABLE(AS_DECLARATION)
#undef AS_DECLARATION
