#include "program/mpi/search/matching.h"

#include "program/mpi/search/send_rules.h"

void matching_reset(Rank *rank) {
  VECTOR_EACH(message, &rank->arrivals)
    rank->channels[(*message)->post.rank] = (Channel){0};
  VECTOR_EACH(transfer, &rank->transfers)
    if ((*transfer)->resolve_time == NEVER && !(*transfer)->is_send && !(*transfer)->is_chosen)
      rank->channels[(*transfer)->address.peer] = (Channel){0};
  rank->chosen_receives = (Queue){0};
  rank->waiting_messages = 0;
}

static Queue *queue_of(Run *run, const Transfer *transfer) {
  Rank *own = &run->ranks[transfer->post.rank];
  if (transfer->is_send)
    return &run->ranks[transfer->address.peer].channels[own->index].messages;
  return transfer->is_chosen ? &own->chosen_receives
                             : &own->channels[transfer->address.peer].receives;
}

static void add_to_queue(Run *run, Transfer *transfer) {
  Queue *queue = queue_of(run, transfer);
  transfer->previous = queue->last;
  *(queue->last ? &queue->last->next : &queue->first) = transfer;
  queue->last = transfer;
}

static void resolve(Run *run, Transfer *transfer, Transfer *partner) {
  Queue *queue = queue_of(run, transfer);
  *(transfer->previous ? &transfer->previous->next : &queue->first) = transfer->next;
  *(transfer->next ? &transfer->next->previous : &queue->last) = transfer->previous;
  if (transfer->is_send)
    run->ranks[transfer->address.peer].waiting_messages--;
  transfer->partner = partner;
  transfer->resolve_time = ++run->time;
  if (transfer->returns != RETURNS_EITHER_WAY || transfer->cancel_step != NEVER)
    run_wake(run, transfer->post.rank);
}

static void match(Run *run, Transfer *receive, Transfer *message) {
  resolve(run, receive, message);
  resolve(run, message, receive);
  send_rules_check_match(run, receive, message);
}

bool matching_fits(Address pattern, const Transfer *message) {
  return pattern.communicator == message->address.communicator &&
         (pattern.tag == MPI_ANY_TAG || pattern.tag == message->address.tag) &&
         (pattern.peer == MPI_ANY_SOURCE || pattern.peer == message->post.rank);
}

Transfer *matching_first_message(const Rank *receiver, Address pattern, int sender) {
  Transfer *message = receiver->channels[sender].messages.first;
  while (message && !matching_fits(pattern, message))
    message = message->next;
  return message;
}

static Transfer *first_in(const Queue *receives, const Transfer *message) {
  Transfer *receive = receives->first;
  while (receive && !matching_fits(receive->address, message))
    receive = receive->next;
  return receive;
}

Transfer *matching_first_receive(const Rank *receiver, const Transfer *message) {
  Transfer *plain = first_in(&receiver->channels[message->post.rank].receives, message);
  Transfer *chosen = first_in(&receiver->chosen_receives, message);
  return plain && (!chosen || plain->post.step < chosen->post.step) ? plain : chosen;
}

static void match_if_certain(Run *run, Transfer *receive) {
  const Rank *receiver = &run->ranks[receive->post.rank];
  Transfer *message = matching_first_message(receiver, receive->address, receive->address.peer);
  if (message && matching_first_receive(receiver, message) == receive)
    match(run, receive, message);
}

static Return return_of(const Run *run, const Event *event) {
  const Post *post = event->body;
  if (event->kind == RECORD_RECEIVE || post->mode == SEND_SYNCHRONOUS)
    return RETURNS_AT_MATCH;
  if (post->mode != SEND_BUFFERED && run->options->buffering == BUFFERING_ANY)
    return RETURNS_EITHER_WAY;
  return post->mode == SEND_BUFFERED || post->shape.size <= run->options->buffering
             ? RETURNS_AT_ONCE
             : RETURNS_AT_MATCH;
}

static void deliver(Run *run, Transfer *message) {
  Rank *receiver = &run->ranks[message->address.peer];
  VECTOR_PUSH(&receiver->arrivals, message);
  receiver->waiting_messages++;
  send_rules_check_post(run, message);
  Transfer *receive = matching_first_receive(receiver, message);
  if (receive && !receive->is_chosen)
    match_if_certain(run, receive);
  else if (receiver->state == RANK_BLOCKED &&
           run_current_step(receiver)->event->kind == RECORD_PROBE)
    run_wake(run, receiver->index);
}

void matching_post(Run *run, Rank *rank) {
  Step *step = run_current_step(rank);
  Envelope envelope = ((const Post *)step->event->body)->envelope;
  bool is_send = step->event->kind == RECORD_SEND;
  Transfer *transfer = step->transfer = arena_take(&run->arena, sizeof *transfer);
  *transfer = (Transfer){.post = run_now(rank),
                         .address = run_address(rank, envelope),
                         .event = step->event,
                         .own_rank = rank->memberships.items[envelope.communicator].own_rank,
                         .returns = return_of(run, step->event),
                         .is_send = is_send,
                         .post_time = ++run->time,
                         .resolve_time = envelope.peer == MPI_PROC_NULL ? 0 : NEVER,
                         .cancel_step = NEVER,
                         .seen_step = NEVER};
  VECTOR_PUSH(&rank->transfers, transfer);
  if (envelope.peer == MPI_PROC_NULL) {
    transfer->returns = RETURNS_AT_ONCE;
    return;
  }
  transfer->is_chosen = !is_send && (envelope.peer == MPI_ANY_SOURCE || run->expects_cancels);
  add_to_queue(run, transfer);
  if (is_send)
    deliver(run, transfer);
  else if (!transfer->is_chosen)
    match_if_certain(run, transfer);
}

// Until a program is seen to cancel, matches that look certain are made at once, with no choice.
void matching_ask_to_cancel(Run *run, Rank *rank) {
  Step *step = run_current_step(rank);
  Transfer *transfer = step->transfer =
      rank->transfers.items[((const Mention *)step->event->body)->transfer];
  if (!run->expects_cancels)
    run_learn(run, LESSON_CANCELS);
  if (transfer->address.peer == MPI_PROC_NULL)
    return;
  transfer->cancel_step = rank->completed;
  if (transfer->is_send)
    VECTOR_PUSH(&run->cancelled_sends, transfer);
}

// A chosen receive may have held back later receives, and a probe.
static void release_held_back(Run *run, Rank *receiver) {
  for (int sender = 0; sender < run->size && receiver->waiting_messages; sender++)
    for (Transfer *receive = receiver->channels[sender].receives.first; receive;
         receive = receive->next)
      match_if_certain(run, receive);
  run_wake(run, receiver->index);
}

void matching_choose(Run *run, Transfer *receive, Transfer *message) {
  Rank *receiver = &run->ranks[receive->post.rank];
  match(run, receive, message);
  if (receive->address.peer == MPI_ANY_SOURCE)
    VECTOR_PUSH(&receiver->unseen, receive);
  release_held_back(run, receiver);
}

void matching_cancel(Run *run, Transfer *transfer) {
  transfer->was_cancelled = true;
  resolve(run, transfer, NULL);
}
