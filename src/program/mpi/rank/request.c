// request.c: the calls that start, complete, cancel and free requests.
#include "program/mpi/rank/status.h"
#include "program/mpi/rank/transfer.h"

static Transfer *transfer_from(const MPI_Request *request) {
  NEED(request);
  Transfer *transfer = handle_find(HANDLE_REQUEST, *request);
  entry->communicator = transfer->communicator;
  return transfer;
}

// Returns NULL for a null request, and for a persistent one that has not been started.
static Transfer *active_from(MPI_Request request) {
  Transfer *transfer = request == MPI_REQUEST_NULL ? NULL : handle_find(HANDLE_REQUEST, request);
  return transfer && transfer->state != TRANSFER_IDLE ? transfer : NULL;
}

typedef enum { AWAITED_NONE_ACTIVE, AWAITED_IN_VAIN, AWAITED_DONE } Awaited;

static Awaited await(int count, const MPI_Request requests[], WaitMode mode, bool is_poll) {
  static VECTOR(Transfer *) active;
  entry_need_not_negative(count, "count", MPI_ERR_COUNT);
  if (count)
    entry_need(requests, "its requests");
  bool some_are_done = false, has_twins = false;
  active.count = 0;
  for (int i = 0; i < count; i++) {
    Transfer *transfer = active_from(requests[i]);
    some_are_done |= transfer && transfer->state == TRANSFER_DONE;
    if (transfer && (mode != WAIT_ALL || transfer->state == TRANSFER_STARTED))
      VECTOR_PUSH(&active, transfer);
  }
  VECTOR_EACH(transfer, &active) {
    has_twins |= (*transfer)->is_listed;
    (*transfer)->is_listed = true;
  }
  VECTOR_EACH(transfer, &active)
    (*transfer)->is_listed = false;
  if (has_twins)
    entry_fail(MPI_ERR_REQUEST, "with the same request twice");
  if (!active.count)
    return some_are_done ? AWAITED_DONE : AWAITED_NONE_ACTIVE;
  bool may_fail = is_poll && (mode == WAIT_ALL || !some_are_done);
  return transfer_await(active.items, active.count, mode, may_fail) ? AWAITED_DONE
                                                                    : AWAITED_IN_VAIN;
}

static bool is_done(MPI_Request request) {
  const Transfer *transfer = active_from(request);
  return transfer && transfer->state == TRANSFER_DONE;
}

// Hands over a request that is done or not active, and returns its error.
static int retire(MPI_Request *request, MPI_Status *status) {
  Transfer *transfer = active_from(*request);
  MPI_Status outcome = transfer ? transfer->status : status_empty();
  status_give(status, outcome);
  if (!transfer)
    return MPI_SUCCESS;
  if (outcome.MPI_ERROR)
    entry->communicator = transfer->communicator;
  transfer->state = TRANSFER_IDLE;
  if (!transfer->is_persistent) {
    *request = handle_close(HANDLE_REQUEST, &transfer->object);
    transfer_free(transfer);
  }
  return outcome.MPI_ERROR;
}

static int raised(int error) {
  return error ? errors_raise(entry->communicator, error) : MPI_SUCCESS;
}

// Retires the requests at the given indices, or at all if there are none.
static int retire_several(int count, const int indices[], MPI_Request requests[],
                          MPI_Status statuses[]) {
  bool some_failed = false;
  for (int i = 0; i < count; i++) {
    const Transfer *transfer = active_from(requests[indices ? indices[i] : i]);
    some_failed |= transfer && transfer->status.MPI_ERROR;
  }
  for (int i = 0; i < count; i++) {
    MPI_Status *status = statuses == MPI_STATUSES_IGNORE ? MPI_STATUS_IGNORE : &statuses[i];
    int error = retire(&requests[indices ? indices[i] : i], status);
    if (some_failed && status != MPI_STATUS_IGNORE)
      status->MPI_ERROR = error;
  }
  return raised(some_failed ? MPI_ERR_IN_STATUS : MPI_SUCCESS);
}

// Here and below, the call is a wait if `flag` is NULL, and a test otherwise.

static Awaited await_with_flag(int count, const MPI_Request requests[], WaitMode mode, int *flag) {
  if (flag)
    *flag = 0;
  Awaited awaited = await(count, requests, mode, flag != NULL);
  if (flag)
    *flag = awaited != AWAITED_IN_VAIN;
  return awaited;
}

static int finish_one(MPI_Request *request, int *flag, MPI_Status *status) {
  status_need(status);
  if (await_with_flag(1, request, WAIT_ALL, flag) == AWAITED_IN_VAIN)
    return MPI_SUCCESS;
  return raised(retire(request, status));
}

static int finish_all(int count, MPI_Request requests[], int *flag, MPI_Status statuses[]) {
  if (count)
    status_need(statuses);
  if (await_with_flag(count, requests, WAIT_ALL, flag) == AWAITED_IN_VAIN)
    return MPI_SUCCESS;
  return retire_several(count, NULL, requests, statuses);
}

static int finish_any(int count, MPI_Request requests[], int *index, int *flag,
                      MPI_Status *status) {
  NEED(index);
  status_need(status);
  *index = MPI_UNDEFINED;
  Awaited awaited = await_with_flag(count, requests, WAIT_ANY, flag);
  if (awaited == AWAITED_NONE_ACTIVE)
    status_give(status, status_empty());
  if (awaited != AWAITED_DONE)
    return MPI_SUCCESS;
  for (*index = 0; !is_done(requests[*index]);)
    ++*index;
  return raised(retire(&requests[*index], status));
}

static int finish_some(int count, MPI_Request requests[], int *outcount, int indices[],
                       bool is_poll, MPI_Status statuses[]) {
  NEED(outcount);
  if (count) {
    NEED(indices);
    status_need(statuses);
  }
  *outcount = 0;
  Awaited awaited = await(count, requests, WAIT_SOME, is_poll);
  if (awaited == AWAITED_NONE_ACTIVE)
    *outcount = MPI_UNDEFINED;
  if (awaited != AWAITED_DONE)
    return MPI_SUCCESS;
  for (int i = 0; i < count; i++)
    if (is_done(requests[i]))
      indices[(*outcount)++] = i;
  return retire_several(*outcount, indices, requests, statuses);
}

int PMPI_Wait(MPI_Request *request, MPI_Status *status) {
  ENTER(Wait);
  return finish_one(request, NULL, status);
}

int PMPI_Test(MPI_Request *request, int *flag, MPI_Status *status) {
  ENTER(Test);
  NEED(flag);
  return finish_one(request, flag, status);
}

int PMPI_Waitall(int count, MPI_Request array_of_requests[], MPI_Status array_of_statuses[]) {
  ENTER(Waitall);
  return finish_all(count, array_of_requests, NULL, array_of_statuses);
}

int PMPI_Testall(int count, MPI_Request array_of_requests[], int *flag,
                 MPI_Status array_of_statuses[]) {
  ENTER(Testall);
  NEED(flag);
  return finish_all(count, array_of_requests, flag, array_of_statuses);
}

int PMPI_Waitany(int count, MPI_Request array_of_requests[], int *indx, MPI_Status *status) {
  ENTER(Waitany);
  return finish_any(count, array_of_requests, indx, NULL, status);
}

int PMPI_Testany(int count, MPI_Request array_of_requests[], int *indx, int *flag,
                 MPI_Status *status) {
  ENTER(Testany);
  NEED(flag);
  return finish_any(count, array_of_requests, indx, flag, status);
}

int PMPI_Waitsome(int incount, MPI_Request array_of_requests[], int *outcount,
                  int array_of_indices[], MPI_Status array_of_statuses[]) {
  ENTER(Waitsome);
  return finish_some(incount, array_of_requests, outcount, array_of_indices, false,
                     array_of_statuses);
}

int PMPI_Testsome(int incount, MPI_Request array_of_requests[], int *outcount,
                  int array_of_indices[], MPI_Status array_of_statuses[]) {
  ENTER(Testsome);
  return finish_some(incount, array_of_requests, outcount, array_of_indices, true,
                     array_of_statuses);
}

int PMPI_Request_get_status(MPI_Request request, int *flag, MPI_Status *status) {
  ENTER(Request_get_status);
  NEED(flag);
  status_need(status);
  Awaited awaited = await_with_flag(1, &request, WAIT_ALL, flag);
  if (awaited != AWAITED_IN_VAIN)
    status_give(status, awaited == AWAITED_DONE ? active_from(request)->status : status_empty());
  return MPI_SUCCESS;
}

static void start(const MPI_Request *request) {
  Transfer *transfer = transfer_from(request);
  if (!transfer->is_persistent || transfer->state != TRANSFER_IDLE)
    entry_fail(MPI_ERR_REQUEST, "on a request that is %s",
               transfer->is_persistent ? "still active" : "not persistent");
  transfer_start(transfer);
}

int PMPI_Start(MPI_Request *request) {
  ENTER(Start);
  start(request);
  return MPI_SUCCESS;
}

int PMPI_Startall(int count, MPI_Request array_of_requests[]) {
  ENTER(Startall);
  entry_need_not_negative(count, "count", MPI_ERR_COUNT);
  if (count > 1)
    trouble_assumption("MPI_Startall starts its requests in the order of their array");
  for (int i = 0; i < count; i++)
    start(array_of_requests ? &array_of_requests[i] : NULL);
  return MPI_SUCCESS;
}

int PMPI_Cancel(MPI_Request *request) {
  ENTER(Cancel);
  Transfer *transfer = transfer_from(request);
  if (transfer->state == TRANSFER_IDLE)
    entry_fail(MPI_ERR_REQUEST, "on a persistent request that is not active");
  transfer_cancel(transfer);
  return MPI_SUCCESS;
}

int PMPI_Request_free(MPI_Request *request) {
  ENTER(Request_free);
  Transfer *transfer = transfer_from(request);
  *request = handle_close(HANDLE_REQUEST, &transfer->object);
  transfer_free(transfer);
  return MPI_SUCCESS;
}
