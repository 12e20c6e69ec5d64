#include "program/mpi/rank/status.h"

#include "program/mpi/rank/datatype.h"

#include <limits.h>

MPI_Status status_of(int source, int tag, int64_t size, bool is_cancelled) {
  return (MPI_Status){(int)size, (int)(size >> 32 << 1 | is_cancelled), source, tag, MPI_SUCCESS};
}

MPI_Status status_empty(void) {
  return status_of(MPI_ANY_SOURCE, MPI_ANY_TAG, 0, false);
}

void status_need(const MPI_Status *status) {
  if (!status)
    entry_fail(MPI_ERR_ARG, "with a null pointer as its status, in place of MPI_STATUS_IGNORE");
}

void status_give(MPI_Status *status, MPI_Status value) {
  if (status == MPI_STATUS_IGNORE)
    return;
  value.MPI_ERROR = status->MPI_ERROR;
  *status = value;
}

static void need_real(const MPI_Status *status) {
  if (!status || status == MPI_STATUS_IGNORE)
    entry_fail(MPI_ERR_ARG, "with no status");
}

static int64_t size_in(const MPI_Status *status) {
  need_real(status);
  return (int64_t)((unsigned)status->count_hi_and_cancelled >> 1) << 32 |
         (unsigned)status->count_lo;
}

static int narrowed(int64_t count) {
  return count > INT_MAX ? MPI_UNDEFINED : (int)count;
}

int PMPI_Get_count(const MPI_Status *status, MPI_Datatype datatype, int *count) {
  ENTER(Get_count);
  int64_t size = size_in(status), each = datatype_from(datatype)->size;
  if (!each)
    return GIVE(count, size ? MPI_UNDEFINED : 0);
  return GIVE(count, size % each ? MPI_UNDEFINED : narrowed(size / each));
}

int PMPI_Get_elements(const MPI_Status *status, MPI_Datatype datatype, int *count) {
  ENTER(Get_elements);
  return GIVE(count, narrowed(datatype_elements_in(datatype_from(datatype), size_in(status))));
}

int PMPI_Get_elements_x(const MPI_Status *status, MPI_Datatype datatype, MPI_Count *count) {
  ENTER(Get_elements_x);
  return GIVE(count, datatype_elements_in(datatype_from(datatype), size_in(status)));
}

int PMPI_Test_cancelled(const MPI_Status *status, int *flag) {
  ENTER(Test_cancelled);
  need_real(status);
  return GIVE(flag, status->count_hi_and_cancelled & 1);
}
