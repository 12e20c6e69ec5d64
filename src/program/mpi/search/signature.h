// signature.h: compares what is sent with what is expected.
#pragma once

#include "program/mpi/search/run.h"

// Each shape is in the terms of its own rank. Returns NULL if the elements that both cover agree,
// and else words such as "MPI_INT as MPI_FLOAT".
const char *signature_mismatch(Run *run, int sender, Shape sent, int receiver, Shape expected);

// Such as "3 MPI_INT" or "24 bytes".
const char *signature_describe(Arena *arena, Shape shape);
