#include "program/mpi/rank/exchange.h"

#include "program/mpi/rank/transfer.h"

Exchange exchange_begin(Communicator *communicator) {
  return (Exchange){{entry->call, communicator->number, .root = NO_ROOT},
                    .communicator = communicator};
}

bool exchange_set_root(Exchange *exchange, int root) {
  int size = exchange->communicator->members.count;
  if (root < 0 || root >= size)
    entry_fail(MPI_ERR_ROOT, "with the invalid root %d, in a communicator of %d ranks", root, size);
  exchange->body.root = root;
  return root == exchange->communicator->rank;
}

void exchange_set_operation(Exchange *exchange, MPI_Op operation, const Datatype *type) {
  exchange->operation = operation_from(operation, type);
  exchange->body.operation = exchange->operation ? USER_OPERATION : operation;
  exchange->body.datatype = exchange->operation ? 0 : type->object.handle;
}

void exchange_give(Exchange *exchange, int to, Buffer buffer) {
  VECTOR_PUSH(&exchange->gifts, (Gift){to, buffer});
}

void exchange_take(Exchange *exchange, int first, int count, Buffer buffer) {
  if (!count)
    return;
  VECTOR_PUSH(&exchange->takes, (Take){first, count, buffer_shape(buffer)});
  VECTOR_PUSH(&exchange->targets, buffer);
}

static Buffer whole_target(const Exchange *exchange, int take) {
  Buffer whole = exchange->targets.items[take];
  whole.count *= exchange->body.operation ? 1 : exchange->takes.items[take].count;
  return whole;
}

static void check_apart(const Exchange *exchange, Buffer given) {
  for (int i = 0; i < exchange->takes.count; i++)
    if (buffer_overlaps(given, whole_target(exchange, i)))
      entry_fail(MPI_ERR_BUFFER, "with send and receive buffers that overlap; use MPI_IN_PLACE");
}

// Slots that overlap are nearly always neighbours, and comparing all pairs would take too long.
static void check_targets(const Exchange *exchange) {
  for (int i = 0; i < exchange->takes.count; i++) {
    transfer_check_apart(whole_target(exchange, i), false);
    if (i && buffer_overlaps(whole_target(exchange, i - 1), whole_target(exchange, i)))
      entry_fail(MPI_ERR_BUFFER, "with displacements that make the data of ranks %d and %d overlap",
                 exchange->takes.items[i - 1].first, exchange->takes.items[i].first);
  }
}

static void emit_gifts(const Exchange *exchange) {
  VECTOR_EACH(gift, &exchange->gifts)
    if (!exchange->is_in_place &&
        (gift->to == EVERYONE || gift->to == exchange->communicator->rank))
      check_apart(exchange, gift->buffer);
  VECTOR_EACH(gift, &exchange->gifts) {
    transfer_check_apart(gift->buffer, true);
    Piece piece = {gift->to, datatype_signature_number(gift->buffer.type)};
    link_emit(&(Record){RECORD_PIECE, RECORD_BODY(piece), .data = buffer_packed(gift->buffer),
                        .data_size = buffer_size(gift->buffer)});
  }
}

static void take_answer(const Exchange *exchange) {
  int parts = link_ask();
  if (exchange->operation) {
    operation_fold_answer(exchange->operation, parts, exchange->targets.items[0]);
    return;
  }
  for (int i = 0; i < exchange->takes.count; i++) {
    Buffer target = exchange->targets.items[i];
    for (int j = 0; j < exchange->takes.items[i].count && parts && buffer_size(target);
         j++, parts--)
      buffer_read_answer(buffer_moved(target, j * target.count), link_next_part().size);
  }
}

int exchange_finish(Exchange *exchange) {
  check_targets(exchange);
  emit_gifts(exchange);
  exchange->communicator->collectives++;
  entry_emit((Record){RECORD_COLLECTIVE, RECORD_BODY(exchange->body), .data = exchange->takes.items,
                      .data_size = exchange->takes.count * sizeof(Take)});
  bool takes_data = false;
  VECTOR_EACH(take, &exchange->takes)
    takes_data |= take->shape.size > 0;
  if (takes_data)
    take_answer(exchange);
  else
    link_run_ahead();
  VECTOR_FREE(&exchange->gifts);
  VECTOR_FREE(&exchange->takes);
  VECTOR_FREE(&exchange->targets);
  transfer_collect_abandoned();
  return MPI_SUCCESS;
}

void exchange_nothing(Communicator *communicator, uint64_t agreement) {
  Exchange exchange = exchange_begin(communicator);
  exchange.body.agreement = agreement;
  exchange_finish(&exchange);
}

int exchange_barrier(Communicator *communicator) {
  Exchange exchange = exchange_begin(communicator);
  exchange.body.is_barrier = true;
  return exchange_finish(&exchange);
}
