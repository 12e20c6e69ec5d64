// call.h: every function of MPICH's `mpi.h`, from a list that the build makes out of that header.
#pragma once

#define MPI_CALL(name) CALL_##name,
typedef enum {
#include "mpi_call_list.h"
} Call;
#undef MPI_CALL

const char *call_name(Call call);
