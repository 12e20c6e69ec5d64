#include "program/mpi/call.h"

const char *call_name(Call call) {
#define MPI_CALL(name) #name,
  static const char *const names[] = {
#include "mpi_call_list.h"
  };
  return names[call];
}
