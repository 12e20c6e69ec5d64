// point_to_point.c: the calls that send, receive and probe.
#include "program/mpi/rank/poll.h"
#include "program/mpi/rank/status.h"
#include "program/mpi/rank/transfer.h"

static int give_outcome(const Transfer *transfer, MPI_Status *status) {
  status_give(status, transfer->status);
  int error = transfer->status.MPI_ERROR;
  return error ? errors_raise(transfer->communicator, error) : MPI_SUCCESS;
}

static int run_to_end(Transfer *transfer, MPI_Status *status) {
  status_need(status);
  transfer_start(transfer);
  transfer_await(&transfer, 1, WAIT_ALL, false);
  return give_outcome(transfer, status);
}

static int give_request(const Transfer *description, bool is_persistent, MPI_Request *request) {
  NEED(request);
  Transfer *transfer = malloc(sizeof *transfer);
  *transfer = *description;
  transfer->is_persistent = is_persistent;
  *request = handle_open(HANDLE_REQUEST, &transfer->object);
  if (!is_persistent)
    transfer_start(transfer);
  return MPI_SUCCESS;
}

#define SEND_PARAMETERS \
  const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm
#define RECEIVE_PARAMETERS \
  void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm

static Transfer *as_send(Transfer *transfer, SendMode mode, SEND_PARAMETERS) {
  Communicator *communicator = communicator_from(comm);
  transfer_describe_send(transfer, communicator, buffer_from(buf, count, datatype), dest, tag,
                         mode);
  return transfer;
}

static Transfer *as_receive(Transfer *transfer, RECEIVE_PARAMETERS) {
  Communicator *communicator = communicator_from(comm);
  transfer_describe_receive(transfer, communicator, buffer_from(buf, count, datatype), source, tag);
  return transfer;
}

#define SEND(mode) as_send(&(Transfer){0}, mode, buf, count, datatype, dest, tag, comm)
#define RECEIVE as_receive(&(Transfer){0}, buf, count, datatype, source, tag, comm)

#define DEFINE_SENDS(blocking, immediate, mode) \
  int PMPI_##blocking(SEND_PARAMETERS) { \
    ENTER(blocking); \
    return run_to_end(SEND(mode), MPI_STATUS_IGNORE); \
  } \
  int PMPI_##immediate(SEND_PARAMETERS, MPI_Request *request) { \
    ENTER(immediate); \
    return give_request(SEND(mode), false, request); \
  } \
  int PMPI_##blocking##_init(SEND_PARAMETERS, MPI_Request *request) { \
    ENTER(blocking##_init); \
    return give_request(SEND(mode), true, request); \
  }

DEFINE_SENDS(Send, Isend, SEND_STANDARD)
DEFINE_SENDS(Ssend, Issend, SEND_SYNCHRONOUS)
DEFINE_SENDS(Bsend, Ibsend, SEND_BUFFERED)
DEFINE_SENDS(Rsend, Irsend, SEND_READY)

int PMPI_Recv(RECEIVE_PARAMETERS, MPI_Status *status) {
  ENTER(Recv);
  return run_to_end(RECEIVE, status);
}

int PMPI_Irecv(RECEIVE_PARAMETERS, MPI_Request *request) {
  ENTER(Irecv);
  return give_request(RECEIVE, false, request);
}

int PMPI_Recv_init(RECEIVE_PARAMETERS, MPI_Request *request) {
  ENTER(Recv_init);
  return give_request(RECEIVE, true, request);
}

static int send_and_receive(Transfer *send, Transfer *receive, MPI_Status *status) {
  status_need(status);
  transfer_start(send);
  transfer_start(receive);
  transfer_await((Transfer *[]){send, receive}, 2, WAIT_ALL, false);
  return give_outcome(receive, status);
}

int PMPI_Sendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag,
                  void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag,
                  MPI_Comm comm, MPI_Status *status) {
  ENTER(Sendrecv);
  Transfer send, receive;
  as_send(&send, SEND_STANDARD, sendbuf, sendcount, sendtype, dest, sendtag, comm);
  as_receive(&receive, recvbuf, recvcount, recvtype, source, recvtag, comm);
  if (dest != MPI_PROC_NULL && source != MPI_PROC_NULL &&
      buffer_overlaps(send.buffer, receive.buffer))
    entry_fail(MPI_ERR_BUFFER,
               "with send and receive buffers that overlap; use MPI_Sendrecv_replace");
  return send_and_receive(&send, &receive, status);
}

int PMPI_Sendrecv_replace(void *buf, int count, MPI_Datatype datatype, int dest, int sendtag,
                          int source, int recvtag, MPI_Comm comm, MPI_Status *status) {
  ENTER(Sendrecv_replace);
  Transfer send, receive;
  as_send(&send, SEND_STANDARD, buf, count, datatype, dest, sendtag, comm);
  as_receive(&receive, buf, count, datatype, source, recvtag, comm);
  return send_and_receive(&send, &receive, status);
}

static bool probe(int source, int tag, MPI_Comm comm, bool is_poll, MPI_Status *status) {
  Probe body = {entry->call, .envelope = transfer_pattern(communicator_from(comm), source, tag)};
  status_need(status);
  if (source == MPI_PROC_NULL) {
    status_give(status, status_of(MPI_PROC_NULL, MPI_ANY_TAG, 0, false));
    return true;
  }
  Record record = {RECORD_PROBE, RECORD_BODY(body)};
  if (!is_poll) {
    entry_emit(record);
    link_ask();
  } else if (!poll_ask(record, &body.poll)) {
    return false;
  }
  PartHeader found = link_next_part();
  status_give(status, status_of((int)found.values[PROBED_SOURCE], (int)found.values[PROBED_TAG],
                                found.values[PROBED_SIZE], false));
  transfer_collect_abandoned();
  return true;
}

int PMPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status) {
  ENTER(Probe);
  probe(source, tag, comm, false, status);
  return MPI_SUCCESS;
}

int PMPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status) {
  ENTER(Iprobe);
  communicator_from(comm);
  NEED(flag);
  *flag = 0;
  *flag = probe(source, tag, comm, true, status);
  return MPI_SUCCESS;
}
