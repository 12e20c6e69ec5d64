// attribute.h: the values and the name that a program attaches to a communicator or a datatype.
#pragma once

#include "base/vector.h"
#include "program/mpi/rank/handle.h"

typedef struct Key Key;
typedef struct {
  Key *key;
  void *value;
} Attribute;

typedef struct {
  VECTOR(Attribute) values;
  const char *name;
} Attributes;

// These run the keys' callbacks, and fail if one of them does.
void attribute_copy_all(int old_owner, const Attributes *from, Attributes *to);
void attribute_delete_all(int owner, Attributes *attributes);
