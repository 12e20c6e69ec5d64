#include "program/mpi/search/send_rules.h"

#include "program/mpi/search/order.h"
#include "program/mpi/search/problem.h"
#include "program/mpi/search/signature.h"

#include <inttypes.h>

static const Post *post_of(const Transfer *transfer) {
  return transfer->event->body;
}

static int64_t room_for(const Transfer *message) {
  return post_of(message)->shape.size + MPI_BSEND_OVERHEAD;
}

static bool has_surely_left(Run *run, const Transfer *old, const Transfer *message) {
  return old->was_cancelled || post_of(old)->shape.size <= run->options->buffering ||
         (old->partner && order_precedes(run, old->partner->post, message->post));
}

// The model implementation of section 3.6.1 of MPI 4.0: a message keeps its room until a standard
// send of it would complete.
static void check_buffer(Run *run, Rank *rank, Transfer *message) {
  int64_t attached = post_of(message)->attached_size;
  rank->buffered_size += room_for(message);
  for (int i = rank->buffered_free; i < rank->buffered.count && rank->buffered_size > attached;
       i++) {
    Transfer *old = rank->buffered.items[i];
    if (!has_surely_left(run, old, message))
      continue;
    rank->buffered_size -= room_for(old);
    rank->buffered.items[i] = rank->buffered.items[rank->buffered_free];
    rank->buffered.items[rank->buffered_free++] = old;
  }
  if (rank->buffered_size > attached)
    problem_add(run, KIND_MISUSE, problem_spot_of(message),
                "rank %d can overflow its attached buffer of %" PRId64
                " bytes: with this %s, messages that may not have been received yet need %" PRId64,
                rank->index, attached, call_name(post_of(message)->call), rank->buffered_size);
  VECTOR_PUSH(&rank->buffered, message);
}

void send_rules_check_post(Run *run, Transfer *message) {
  if (post_of(message)->mode == SEND_BUFFERED)
    check_buffer(run, &run->ranks[message->post.rank], message);
}

void send_rules_check_match(Run *run, const Transfer *receive, const Transfer *message) {
  Shape sent = post_of(message)->shape, expected = post_of(receive)->shape;
  int sender = message->post.rank, receiver = receive->post.rank;
  const char *mismatch = signature_mismatch(run, sender, sent, receiver, expected);
  if (mismatch)
    problem_add(run, KIND_MISUSE, problem_spot_of(receive),
                "rank %d receives the wrong datatype from rank %d: it takes %s", receiver, sender,
                mismatch)
        ->other = problem_spot_of(message);
  else if (sent.size > expected.size && !post_of(receive)->returns_errors)
    problem_add(run, KIND_MISUSE, problem_spot_of(receive),
                "rank %d receives a truncated message: rank %d sends %s, and there is room for %s",
                receiver, sender, signature_describe(&run->arena, sent),
                signature_describe(&run->arena, expected))
        ->other = problem_spot_of(message);
  if (post_of(message)->mode == SEND_READY && !order_precedes(run, receive->post, message->post))
    problem_add(
        run, KIND_MISUSE, problem_spot_of(message),
        "rank %d starts a ready send with %s, but rank %d may not have posted its receive yet",
        sender, call_name(post_of(message)->call), receiver)
        ->other = problem_spot_of(receive);
}
