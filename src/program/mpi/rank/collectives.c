// collectives.c: the collective calls that move data.
#include "program/mpi/rank/exchange.h"

// A buffer with one slot for each rank. The plain, v and w forms fill in more and more of it.
typedef struct {
  const void *address;
  int count;
  MPI_Datatype datatype;
  bool varies;
  const int *counts;
  const int *displacements;
  const MPI_Datatype *datatypes; // With these, displacements are in bytes.
} Slots;

#define PLAIN(address, count, datatype) ((Slots){address, count, datatype, .varies = false})
#define VARYING(address, counts, displacements, datatype) \
  ((Slots){address, 0, datatype, true, counts, displacements, NULL})

static Buffer slot_of(Slots slots, int rank) {
  if (!slots.varies)
    return buffer_moved(buffer_from(slots.address, slots.count, slots.datatype),
                        (MPI_Aint)rank * slots.count);
  entry_need(slots.counts, "its counts");
  entry_need(slots.displacements, "its displacements");
  int count = slots.counts[rank];
  if (!slots.datatypes)
    return buffer_moved(buffer_from(slots.address, count, slots.datatype),
                        slots.displacements[rank]);
  // MPICH does not look at the datatype of an empty slot, and programs rely on that.
  Buffer buffer = buffer_from(slots.address, count, count ? slots.datatypes[rank] : MPI_BYTE);
  buffer.address += slots.displacements[rank];
  return buffer;
}

// In place, a rank neither gives to itself nor takes from itself.
static void give_each(Exchange *exchange, Slots slots) {
  for (int rank = 0; rank < exchange->communicator->members.count; rank++)
    if (!exchange->is_in_place || rank != exchange->communicator->rank)
      exchange_give(exchange, rank, slot_of(slots, rank));
}

static void take_range(Exchange *exchange, Slots slots, int first, int end) {
  if (!slots.varies)
    exchange_take(exchange, first, end - first, slot_of(slots, first));
  else
    for (int rank = first; rank < end; rank++)
      exchange_take(exchange, rank, 1, slot_of(slots, rank));
}

static void take_each(Exchange *exchange, Slots slots) {
  int own = exchange->communicator->rank, size = exchange->communicator->members.count;
  take_range(exchange, slots, 0, exchange->is_in_place ? own : size);
  if (exchange->is_in_place)
    take_range(exchange, slots, own + 1, size);
}

static int gather(Slots own, Slots all, int root, MPI_Comm comm) {
  Exchange exchange = exchange_begin(communicator_from(comm));
  bool is_root = exchange_set_root(&exchange, root);
  exchange.is_in_place = is_root && own.address == MPI_IN_PLACE;
  if (!exchange.is_in_place)
    exchange_give(&exchange, root, slot_of(own, 0));
  if (is_root)
    take_each(&exchange, all);
  return exchange_finish(&exchange);
}

static int scatter(Slots all, Slots own, int root, MPI_Comm comm) {
  Exchange exchange = exchange_begin(communicator_from(comm));
  bool is_root = exchange_set_root(&exchange, root);
  exchange.is_in_place = is_root && own.address == MPI_IN_PLACE;
  if (is_root)
    give_each(&exchange, all);
  if (!exchange.is_in_place)
    exchange_take(&exchange, root, 1, slot_of(own, 0));
  return exchange_finish(&exchange);
}

static int gather_everywhere(Slots own, Slots all, MPI_Comm comm) {
  Exchange exchange = exchange_begin(communicator_from(comm));
  exchange.body.agreement = exchange.is_in_place = own.address == MPI_IN_PLACE;
  exchange_give(&exchange, EVERYONE,
                exchange.is_in_place ? slot_of(all, exchange.communicator->rank) : slot_of(own, 0));
  take_each(&exchange, all);
  return exchange_finish(&exchange);
}

static int transpose(Slots sent, Slots received, MPI_Comm comm) {
  Exchange exchange = exchange_begin(communicator_from(comm));
  exchange.body.agreement = exchange.is_in_place = sent.address == MPI_IN_PLACE;
  give_each(&exchange, exchange.is_in_place ? received : sent);
  take_each(&exchange, received);
  return exchange_finish(&exchange);
}

int PMPI_Barrier(MPI_Comm comm) {
  ENTER(Barrier);
  return exchange_barrier(communicator_from(comm));
}

int PMPI_Bcast(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm) {
  ENTER(Bcast);
  Exchange exchange = exchange_begin(communicator_from(comm));
  if (exchange_set_root(&exchange, root))
    exchange_give(&exchange, EVERYONE, buffer_from(buffer, count, datatype));
  else
    exchange_take(&exchange, root, 1, buffer_from(buffer, count, datatype));
  return exchange_finish(&exchange);
}

int PMPI_Gather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) {
  ENTER(Gather);
  return gather(PLAIN(sendbuf, sendcount, sendtype), PLAIN(recvbuf, recvcount, recvtype), root,
                comm);
}

int PMPI_Gatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                 const int recvcounts[], const int displs[], MPI_Datatype recvtype, int root,
                 MPI_Comm comm) {
  ENTER(Gatherv);
  return gather(PLAIN(sendbuf, sendcount, sendtype), VARYING(recvbuf, recvcounts, displs, recvtype),
                root, comm);
}

int PMPI_Scatter(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                 int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) {
  ENTER(Scatter);
  return scatter(PLAIN(sendbuf, sendcount, sendtype), PLAIN(recvbuf, recvcount, recvtype), root,
                 comm);
}

int PMPI_Scatterv(const void *sendbuf, const int sendcounts[], const int displs[],
                  MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype,
                  int root, MPI_Comm comm) {
  ENTER(Scatterv);
  return scatter(VARYING(sendbuf, sendcounts, displs, sendtype),
                 PLAIN(recvbuf, recvcount, recvtype), root, comm);
}

int PMPI_Allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                   int recvcount, MPI_Datatype recvtype, MPI_Comm comm) {
  ENTER(Allgather);
  return gather_everywhere(PLAIN(sendbuf, sendcount, sendtype), PLAIN(recvbuf, recvcount, recvtype),
                           comm);
}

int PMPI_Allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                    const int recvcounts[], const int displs[], MPI_Datatype recvtype,
                    MPI_Comm comm) {
  ENTER(Allgatherv);
  return gather_everywhere(PLAIN(sendbuf, sendcount, sendtype),
                           VARYING(recvbuf, recvcounts, displs, recvtype), comm);
}

int PMPI_Alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                  int recvcount, MPI_Datatype recvtype, MPI_Comm comm) {
  ENTER(Alltoall);
  return transpose(PLAIN(sendbuf, sendcount, sendtype), PLAIN(recvbuf, recvcount, recvtype), comm);
}

int PMPI_Alltoallv(const void *sendbuf, const int sendcounts[], const int sdispls[],
                   MPI_Datatype sendtype, void *recvbuf, const int recvcounts[],
                   const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm) {
  ENTER(Alltoallv);
  return transpose(VARYING(sendbuf, sendcounts, sdispls, sendtype),
                   VARYING(recvbuf, recvcounts, rdispls, recvtype), comm);
}

int PMPI_Alltoallw(const void *sendbuf, const int sendcounts[], const int sdispls[],
                   const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[],
                   const int rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) {
  ENTER(Alltoallw);
  return transpose((Slots){sendbuf, 0, MPI_DATATYPE_NULL, true, sendcounts, sdispls, sendtypes},
                   (Slots){recvbuf, 0, MPI_DATATYPE_NULL, true, recvcounts, rdispls, recvtypes},
                   comm);
}
