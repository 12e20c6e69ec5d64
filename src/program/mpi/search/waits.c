#include "program/mpi/search/waits.h"

#include "program/mpi/search/matching.h"
#include "program/mpi/search/order.h"
#include "program/mpi/search/streak.h"

void waits_enter(Run *run, Rank *rank) {
  Step *step = run_current_step(rank);
  bool is_choice = step->event->kind == RECORD_WAIT
                       ? ((const Wait *)step->event->body)->mode != WAIT_ALL
                       : ((const Probe *)step->event->body)->envelope.peer == MPI_ANY_SOURCE ||
                             run->expects_cancels;
  if (is_choice || streak_poll_of(step->event).turn)
    step->streak = streak_new(run, rank);
}

// An earlier wildcard that the message would have fitted must have been matched before, so whoever
// learns of the message learns of that match too.
static void see_earlier_wildcards(Run *run, Rank *rank, const Transfer *message, int before_step) {
  for (int i = 0; i < rank->unseen.count; i++) {
    Transfer *wildcard = rank->unseen.items[i];
    if (wildcard->seen_step != NEVER || wildcard->post.step >= before_step ||
        !matching_fits(wildcard->address, message))
      continue;
    wildcard->seen_step = rank->completed + 1;
    VECTOR_PUSH(&run->needs, wildcard->partner->post);
    see_earlier_wildcards(run, rank, wildcard->partner, wildcard->post.step);
  }
}

static void forget_seen(Rank *rank) {
  int kept = 0;
  VECTOR_EACH(wildcard, &rank->unseen)
    if ((*wildcard)->seen_step == NEVER)
      rank->unseen.items[kept++] = *wildcard;
  rank->unseen.count = kept;
}

static Part completion_of(const Transfer *transfer, int index) {
  const Transfer *message = transfer->partner;
  if (transfer->was_cancelled)
    return (Part){{index, CANCELLED, 0}, NULL};
  if (transfer->is_send)
    return (Part){{index, MPI_ANY_SOURCE, MPI_ANY_TAG}, NULL};
  if (!message)
    return (Part){{index, MPI_PROC_NULL, MPI_ANY_TAG}, NULL};
  return (Part){{index, message->own_rank, message->address.tag}, message->event->data};
}

void waits_finish(Run *run, Rank *rank, const int *indices, int count) {
  Step *step = run_current_step(rank);
  bool is_answered = ((const Wait *)step->event->body)->is_answered;
  step->awaited = arena_take(&run->arena, count * sizeof(Transfer *));
  step->awaited_count = count;
  for (int i = 0; i < count; i++) {
    Transfer *transfer = step->awaited[i] =
        waits_transfer(rank, step->event, indices ? indices[i] : i);
    transfer->seen_step = MIN(transfer->seen_step, rank->completed + 1);
    if (waits_return(transfer, rank->completed) == RETURNS_AT_MATCH && transfer->partner)
      VECTOR_PUSH(&run->needs, transfer->partner->post);
    if (is_answered)
      VECTOR_PUSH(&run->parts, completion_of(transfer, indices ? indices[i] : i));
  }
  forget_seen(rank);
  for (int i = 0; i < count && rank->unseen.count; i++)
    if (!step->awaited[i]->is_send && step->awaited[i]->partner)
      see_earlier_wildcards(run, rank, step->awaited[i]->partner, step->awaited[i]->post.step);
  if (is_answered)
    run_answer(run, rank);
  else
    run_complete(run, rank);
}

void waits_attempt_wait(Run *run, Rank *rank) {
  const Step *step = run_current_step(rank);
  if (step->streak)
    return;
  int count = waits_count(step->event);
  while (rank->scanned < count &&
         waits_may_return(waits_transfer(rank, step->event, rank->scanned)))
    rank->scanned++;
  if (rank->scanned == count)
    waits_finish(run, rank, NULL, count);
}

void waits_finish_probe(Run *run, Rank *rank, Transfer *message) {
  run_current_step(rank)->transfer = message;
  // Cancelling the message after this probe is a new behaviour, even if cancelling it before is
  // not.
  run_step(run, message->post)->asleep = (Options){0};
  VECTOR_PUSH(&run->needs, message->post);
  see_earlier_wildcards(run, rank, message, rank->completed);
  VECTOR_PUSH(
      &run->parts,
      (Part){{message->own_rank, message->address.tag, (int64_t)message->event->data->size}, NULL});
  run_answer(run, rank);
}

void waits_attempt_probe(Run *run, Rank *rank) {
  const Step *step = run_current_step(rank);
  if (step->streak)
    return;
  Address pattern = run_address(rank, ((const Probe *)step->event->body)->envelope);
  Transfer *message = matching_first_message(rank, pattern, pattern.peer);
  if (message && !matching_first_receive(rank, message))
    waits_finish_probe(run, rank, message);
}

void waits_abandon(Run *run, Rank *rank) {
  (void)run;
  Step *step = run_current_step(rank);
  step->transfer = rank->transfers.items[((const Mention *)step->event->body)->transfer];
  VECTOR_PUSH(&rank->abandoned, step->transfer);
}

static int number_of(const Rank *rank, const Transfer *transfer) {
  int number = rank->transfers.count - 1;
  while (rank->transfers.items[number] != transfer)
    number--;
  return number;
}

static bool is_known_to_be_over(Run *run, const Rank *rank, const Transfer *transfer) {
  if (transfer->is_send && transfer->returns == RETURNS_AT_ONCE)
    return true;
  return transfer->resolve_time != NEVER &&
         (!transfer->partner || order_precedes(run, transfer->partner->post, run_now(rank)));
}

void waits_collect(Run *run, Rank *rank) {
  int kept = 0;
  VECTOR_EACH(transfer, &rank->abandoned)
    if (is_known_to_be_over(run, rank, *transfer))
      VECTOR_PUSH(&run->parts, completion_of(*transfer, number_of(rank, *transfer)));
    else
      rank->abandoned.items[kept++] = *transfer;
  rank->abandoned.count = kept;
}

// It waits for each buffered message as for a standard send.
void waits_detach(Run *run, Rank *rank) {
  Step *step = run_current_step(rank);
  step->awaited = arena_take(&run->arena, rank->buffered.count * sizeof(Transfer *));
  VECTOR_EACH(message, &rank->buffered)
    if ((*message)->cancel_step == NEVER &&
        (int64_t)(*message)->event->data->size > run->options->buffering)
      step->awaited[step->awaited_count++] = *message;
  rank->buffered.count = rank->buffered_free = 0;
  rank->buffered_size = 0;
}

void waits_attempt_detach(Run *run, Rank *rank) {
  const Step *step = run_current_step(rank);
  if (run->options->buffering != BUFFERING_ANY) {
    while (rank->scanned < step->awaited_count && step->awaited[rank->scanned]->partner)
      rank->scanned++;
    if (rank->scanned < step->awaited_count)
      return;
    for (int i = 0; i < step->awaited_count; i++)
      VECTOR_PUSH(&run->needs, step->awaited[i]->partner->post);
  }
  run_complete(run, rank);
}
