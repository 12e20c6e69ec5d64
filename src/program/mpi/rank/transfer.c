#include "program/mpi/rank/transfer.h"

#include "program/mpi/rank/poll.h"
#include "program/mpi/rank/status.h"

// So many of the latest requests are checked for overlap. Checksums cover the older ones.
enum { COMPARED_IN_FLIGHT = 64 };

typedef VECTOR(Transfer *) Transfers;

static Transfer *in_flight[COMPARED_IN_FLIGHT];
static int flying;
static Transfers abandoned;
static void *attached_address;
static int attached_size;

static void check_peer(const Communicator *communicator, int peer, const char *role) {
  if (peer != MPI_PROC_NULL && (peer < 0 || peer >= communicator->members.count))
    entry_fail(MPI_ERR_RANK, "with the invalid %s %d, in a communicator of %d ranks", role, peer,
               communicator->members.count);
}

static void check_tag(int tag) {
  if (tag < 0 || tag > COMMUNICATOR_HIGHEST_TAG)
    entry_fail(MPI_ERR_TAG, "with the invalid tag %d", tag);
}

Envelope transfer_pattern(const Communicator *communicator, int source, int tag) {
  if (source != MPI_ANY_SOURCE)
    check_peer(communicator, source, "source");
  if (tag != MPI_ANY_TAG)
    check_tag(tag);
  return (Envelope){communicator->number, source, tag};
}

void transfer_describe_send(Transfer *transfer, Communicator *communicator, Buffer buffer, int to,
                            int tag, SendMode mode) {
  check_peer(communicator, to, "destination");
  check_tag(tag);
  *transfer = (Transfer){.communicator = communicator, buffer, to, tag, mode, .is_send = true};
}

void transfer_describe_receive(Transfer *transfer, Communicator *communicator, Buffer buffer,
                               int from, int tag) {
  transfer_pattern(communicator, from, tag);
  *transfer = (Transfer){.communicator = communicator, buffer, from, tag};
}

static bool guards_buffer(const Transfer *transfer) {
  return transfer->object.handle && transfer->peer != MPI_PROC_NULL;
}

static const char *noun_for(const Transfer *transfer) {
  return transfer->is_send ? "send" : "receive";
}

void transfer_note_freed(const void *start, size_t size) {
  for (int i = 0; flying && i < COMPARED_IN_FLIGHT; i++)
    if (in_flight[i] && buffer_size(in_flight[i]->buffer) &&
        in_flight[i]->buffer.address - (uintptr_t)start < size)
      in_flight[i]->checksum++;
}

bool transfer_check_apart(Buffer buffer, bool only_reads) {
  bool overlaps = false;
  for (int i = 0; flying && i < COMPARED_IN_FLIGHT; i++) {
    Transfer *other = in_flight[i];
    if (!other || (other->is_send && only_reads) || !buffer_overlaps(other->buffer, buffer))
      continue;
    trouble_finding(KIND_MISUSE, NULL,
                    "calls %s on a buffer that the %s of an earlier %s still uses",
                    call_name(entry->call), noun_for(other), call_name(other->object.call));
    overlaps = other->was_overwritten = true;
  }
  return overlaps;
}

static void leave_flight(const Transfer *transfer) {
  flying -= guards_buffer(transfer);
  if (in_flight[transfer->number % COMPARED_IN_FLIGHT] == transfer)
    in_flight[transfer->number % COMPARED_IN_FLIGHT] = NULL;
}

void transfer_start(Transfer *transfer) {
  static int started;
  Buffer buffer = transfer->buffer;
  if (transfer->peer == MPI_PROC_NULL)
    buffer.count = 0;
  else if (transfer->mode == SEND_BUFFERED &&
           buffer_size(buffer) + MPI_BSEND_OVERHEAD > (size_t)attached_size)
    entry_fail(MPI_ERR_BUFFER, "for %zu bytes and MPI_BSEND_OVERHEAD, with %d bytes attached",
               buffer_size(buffer), attached_size);
  else
    transfer->was_overwritten = transfer_check_apart(buffer, transfer->is_send);
  transfer->state = TRANSFER_STARTED;
  transfer->is_cancelling = false;
  transfer->number = started++;
  if (guards_buffer(transfer)) {
    flying++;
    transfer->checksum = buffer_checksum(buffer);
    in_flight[transfer->number % COMPARED_IN_FLIGHT] = transfer;
  }
  Post post = {entry->call,
               {transfer->communicator->number, transfer->peer, transfer->tag},
               buffer_shape(buffer),
               transfer->mode,
               !errors_are_fatal(transfer->communicator),
               attached_size};
  if (transfer->is_send)
    entry_emit((Record){RECORD_SEND, RECORD_BODY(post), .data = buffer_packed(buffer),
                        .data_size = buffer_size(buffer)});
  else
    entry_emit((Record){RECORD_RECEIVE, RECORD_BODY(post)});
  link_run_ahead();
}

static void mark_done(Transfer *transfer, MPI_Status status) {
  leave_flight(transfer);
  transfer->state = TRANSFER_DONE;
  transfer->status = status;
}

static void check_unchanged(Transfer *transfer) {
  if (!guards_buffer(transfer) || transfer->was_overwritten ||
      transfer->checksum == buffer_checksum(transfer->buffer))
    return;
  transfer->was_overwritten = true;
  const char *name = call_name(transfer->object.call);
  if (transfer->object.references)
    trouble_finding(KIND_MISUSE, &transfer->object.site,
                    "changes the buffer of this %s, or frees it, before %s has completed the %s",
                    name, call_name(entry->call), noun_for(transfer));
  else
    trouble_finding(KIND_MISUSE, &transfer->object.site,
                    "changes the buffer of this %s after freeing its request, with nothing to show "
                    "that the %s is over",
                    name, noun_for(transfer));
}

// A message arrives only now, so a program that looks too early sees the old contents.
static void complete(Transfer *transfer, PartHeader part) {
  if (part.values[COMPLETION_SOURCE] == CANCELLED) {
    mark_done(transfer, status_of(MPI_ANY_SOURCE, MPI_ANY_TAG, 0, true));
    return;
  }
  size_t room = buffer_size(transfer->buffer), size = part.size < room ? part.size : room;
  buffer_read_answer(transfer->buffer, size);
  mark_done(transfer, status_of((int)part.values[COMPLETION_SOURCE],
                                (int)part.values[COMPLETION_TAG], (int64_t)size, false));
  // If errors are fatal, the checker has reported this with both of its places.
  if (part.size > room && !errors_are_fatal(transfer->communicator))
    transfer->status.MPI_ERROR = MPI_ERR_TRUNCATE;
}

// Sends are checked last, since a message may arrive in the buffer of one.
static void take_completions(Transfer *const transfers[], int count) {
  static Transfers sends;
  for (sends.count = 0; count; count--) {
    PartHeader part = link_next_part();
    Transfer *transfer = transfers[part.values[COMPLETION_INDEX]];
    if (transfer->state == TRANSFER_DONE)
      continue;
    if (transfer->is_send)
      VECTOR_PUSH(&sends, transfer);
    else
      check_unchanged(transfer);
    complete(transfer, part);
  }
  VECTOR_EACH(send, &sends)
    check_unchanged(*send);
}

bool transfer_await(Transfer *const transfers[], int count, WaitMode mode, bool is_poll) {
  static VECTOR(int) numbers;
  Wait wait = {entry->call, mode, .is_answered = is_poll || mode != WAIT_ALL,
               .ends_the_call = !transfers[0]->object.handle};
  numbers.count = 0;
  for (int i = 0; i < count; i++) {
    VECTOR_PUSH(&numbers, transfers[i]->number);
    wait.is_answered |= !transfers[i]->is_send || transfers[i]->is_cancelling;
  }
  Record record = {RECORD_WAIT, RECORD_BODY(wait), .data = numbers.items,
                   .data_size = count * sizeof(int)};
  int completions = 0;
  if (is_poll) {
    if (!(completions = poll_ask(record, &wait.poll)))
      return false;
  } else {
    entry_emit(record);
    if (wait.is_answered)
      completions = link_ask();
    else
      link_run_ahead();
  }
  take_completions(transfers, completions);
  for (int i = 0; i < count && !wait.is_answered; i++) {
    check_unchanged(transfers[i]);
    mark_done(transfers[i], status_empty());
  }
  transfer_collect_abandoned();
  return true;
}

static void mention(int kind, const Transfer *transfer) {
  Mention body = {entry->call, transfer->number};
  entry_emit((Record){kind, RECORD_BODY(body)});
  link_run_ahead();
}

void transfer_cancel(Transfer *transfer) {
  if (transfer->state == TRANSFER_STARTED && !transfer->is_cancelling)
    mention(RECORD_CANCEL, transfer);
  transfer->is_cancelling = true;
}

void transfer_free(Transfer *transfer) {
  if (transfer->state == TRANSFER_STARTED && transfer->mode == SEND_BUFFERED)
    mark_done(transfer, status_empty());
  if (transfer->state == TRANSFER_STARTED) {
    mention(RECORD_ABANDON, transfer);
    VECTOR_PUSH(&abandoned, transfer);
  } else {
    free(transfer);
  }
}

void transfer_collect_abandoned(void) {
  if (!abandoned.count)
    return;
  VECTOR_EACH(transfer, &abandoned)
    if ((*transfer)->is_send)
      check_unchanged(*transfer);
  entry_emit((Record){RECORD_COLLECT, RECORD_BODY(entry->call)});
  for (int parts = link_ask(); parts; parts--) {
    PartHeader part = link_next_part();
    Transfer **found = abandoned.items;
    while ((*found)->number != part.values[COMPLETION_INDEX])
      found++;
    complete(*found, part);
    free(*found);
    *found = abandoned.items[--abandoned.count];
  }
}

int PMPI_Buffer_attach(void *buffer, int size) {
  ENTER(Buffer_attach);
  entry_need_not_negative(size, "size", MPI_ERR_ARG);
  if (size)
    NEED(buffer);
  if (attached_address)
    entry_fail(MPI_ERR_BUFFER, "while another buffer is attached");
  attached_address = buffer;
  attached_size = size;
  return MPI_SUCCESS;
}

int PMPI_Buffer_detach(void *buffer_addr, int *size) {
  ENTER(Buffer_detach);
  NEED(buffer_addr), NEED(size);
  entry_emit((Record){RECORD_DETACH, RECORD_BODY(entry->call)});
  link_run_ahead();
  *(void **)buffer_addr = attached_address;
  *size = attached_size;
  attached_address = NULL;
  attached_size = 0;
  return MPI_SUCCESS;
}
