// reduce.h: MPI's predefined reduction operations, on packed data.
#pragma once

#include "program/mpi/basic.h"

#include <stdbool.h>

// Returns NULL for a handle that is not predefined.
const char *reduce_name(MPI_Op operation);
bool reduce_is_defined(MPI_Op operation, const Basic *type);
bool reduce_is_supported(const Basic *type);

// Replaces each element of `right` with `left` combined with it.
void reduce_combine(MPI_Op operation, const Basic *type, const void *left, void *right,
                    size_t size);
