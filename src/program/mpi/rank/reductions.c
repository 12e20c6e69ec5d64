// reductions.c: the collective calls that combine data.
#include "program/mpi/rank/exchange.h"

typedef struct {
  const void *sent;
  void *received;
  MPI_Datatype datatype;
  MPI_Op operation;
} Operands;

static Buffer own_operand(Exchange *exchange, Operands operands, MPI_Aint count) {
  exchange->is_in_place = operands.sent == MPI_IN_PLACE;
  Buffer own = buffer_from(exchange->is_in_place ? operands.received : operands.sent, count,
                           operands.datatype);
  exchange_set_operation(exchange, operands.operation, own.type);
  return own;
}

// Combines the operands of the first so many ranks.
static int combine(Exchange *exchange, Operands operands, int count, int ranks) {
  if (ranks)
    exchange_take(exchange, 0, ranks, buffer_from(operands.received, count, operands.datatype));
  return exchange_finish(exchange);
}

int PMPI_Reduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                int root, MPI_Comm comm) {
  ENTER(Reduce);
  Exchange exchange = exchange_begin(communicator_from(comm));
  bool is_root = exchange_set_root(&exchange, root);
  if (!is_root && sendbuf == MPI_IN_PLACE && count)
    entry_fail(MPI_ERR_BUFFER, "with MPI_IN_PLACE, although it is not the root");
  Operands operands = {sendbuf, recvbuf, datatype, op};
  exchange_give(&exchange, root, own_operand(&exchange, operands, count));
  return combine(&exchange, operands, count, is_root ? exchange.communicator->members.count : 0);
}

int PMPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                   MPI_Comm comm) {
  ENTER(Allreduce);
  Exchange exchange = exchange_begin(communicator_from(comm));
  Operands operands = {sendbuf, recvbuf, datatype, op};
  exchange_give(&exchange, EVERYONE, own_operand(&exchange, operands, count));
  exchange.body.agreement = exchange.is_in_place;
  return combine(&exchange, operands, count, exchange.communicator->members.count);
}

static int scan(Operands operands, int count, MPI_Comm comm, bool includes_own) {
  Exchange exchange = exchange_begin(communicator_from(comm));
  exchange_give(&exchange, EVERYONE, own_operand(&exchange, operands, count));
  return combine(&exchange, operands, count, exchange.communicator->rank + includes_own);
}

int PMPI_Scan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
              MPI_Comm comm) {
  ENTER(Scan);
  return scan((Operands){sendbuf, recvbuf, datatype, op}, count, comm, true);
}

int PMPI_Exscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                MPI_Comm comm) {
  ENTER(Exscan);
  return scan((Operands){sendbuf, recvbuf, datatype, op}, count, comm, false);
}

// Each rank's count is `counts[rank * stride]`.
static int combine_and_scatter(Operands operands, const int counts[], long stride,
                               Communicator *communicator) {
  Exchange exchange = exchange_begin(communicator);
  MPI_Aint offset = 0;
  for (int rank = 0; rank < communicator->members.count; offset += counts[rank++ * stride])
    exchange_give(&exchange, rank,
                  buffer_moved(own_operand(&exchange, operands, counts[rank * stride]), offset));
  return combine(&exchange, operands, counts[communicator->rank * stride],
                 communicator->members.count);
}

int PMPI_Reduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[],
                        MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) {
  ENTER(Reduce_scatter);
  Communicator *communicator = communicator_from(comm);
  NEED(recvcounts);
  return combine_and_scatter((Operands){sendbuf, recvbuf, datatype, op}, recvcounts, 1,
                             communicator);
}

int PMPI_Reduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount,
                              MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) {
  ENTER(Reduce_scatter_block);
  return combine_and_scatter((Operands){sendbuf, recvbuf, datatype, op}, &recvcount, 0,
                             communicator_from(comm));
}
