// operation.h: reduction operations, the program's own among them.
#pragma once

#include "program/mpi/rank/buffer.h"

typedef struct {
  Object object;
  MPI_User_function *function;
  bool commutes;
} Operation;

// Returns NULL for a predefined operation. Fails unless the operation suits the datatype.
const Operation *operation_from(MPI_Op handle, const Datatype *type);

// Combines the parts of an answer in their order, into the buffer.
void operation_fold_answer(const Operation *operation, int parts, Buffer result);
