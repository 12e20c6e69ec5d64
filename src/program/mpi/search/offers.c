#include "program/mpi/search/offers.h"

#include "program/mpi/search/file_races.h"
#include "program/mpi/search/matching.h"
#include "program/mpi/search/streak.h"
#include "program/mpi/search/waits.h"
#include "program/runtime/patience.h"

// `receive` is NULL for a probe.
static bool list_messages(Run *run, const Rank *rank, Address pattern, const Transfer *receive,
                          int position) {
  bool is_wildcard = pattern.peer == MPI_ANY_SOURCE, some_are_held_back = false;
  int end = !rank->waiting_messages ? 0 : is_wildcard ? run->size : pattern.peer + 1;
  for (int sender = is_wildcard ? 0 : pattern.peer; sender < end; sender++) {
    Transfer *message = matching_first_message(rank, pattern, sender);
    if (message && matching_first_receive(rank, message) == receive)
      VECTOR_PUSH(&run->offers, (Option){position, sender, message});
    else
      some_are_held_back |= message != NULL;
  }
  return some_are_held_back;
}

static void list_requests(Run *run, const Rank *rank, const Event *wait, int position, int first) {
  int count = waits_count(wait), ready = 0;
  bool wants_all = ((const Wait *)wait->body)->mode == WAIT_ALL;
  for (int index = first; index < count; index++) {
    Transfer *transfer = waits_transfer(rank, wait, index);
    if (waits_may_return(transfer) && (!wants_all || ++ready == count))
      VECTOR_PUSH(&run->offers, (Option){position, wants_all ? 0 : index, transfer});
  }
}

// MPI_Waitsome picks its requests one by one, in rising order, so each subset comes up once.
static void list_more_requests(Run *run, const Rank *rank) {
  list_requests(run, rank, run_current_step(rank)->event, rank->picked_position,
                *VECTOR_LAST(&rank->picked) + 1);
  VECTOR_PUSH(&run->offers, (Option){rank->picked_position, OPTION_NO_MORE, NULL});
}

static bool list_outcomes(Run *run, const Rank *rank, const Streak *streak) {
  bool some_are_held_back = false;
  for (int position = 0; position < streak->count; position++) {
    const Event *event = streak->positions[position].event;
    if (event->kind == RECORD_WAIT)
      list_requests(run, rank, event, position, 0);
    else
      some_are_held_back |= list_messages(
          run, rank, run_address(rank, ((const Probe *)event->body)->envelope), NULL, position);
  }
  if (streak_may_fail(streak))
    VECTOR_PUSH(&run->offers, (Option){0, OPTION_GIVE_UP, NULL});
  return some_are_held_back;
}

static bool list_fates(Run *run, const Transfer *transfer) {
  if (transfer->resolve_time != NEVER)
    return false;
  bool some_are_held_back =
      transfer->is_chosen &&
      list_messages(run, &run->ranks[transfer->post.rank], transfer->address, transfer, 0);
  if (transfer->cancel_step != NEVER)
    VECTOR_PUSH(&run->offers, (Option){0, OPTION_CANCEL, NULL});
  // A receive may always still come for a send.
  return some_are_held_back || transfer->is_send;
}

bool offers_list(Run *run, Moment point) {
  const Rank *rank = &run->ranks[point.rank];
  const Step *step = run_step(run, point);
  run->offers.count = 0;
  if (step->event->kind == RECORD_SEND || step->event->kind == RECORD_RECEIVE)
    return list_fates(run, step->transfer);
  if (point.step < rank->completed)
    return false;
  if (step->event->kind == RECORD_FILE)
    VECTOR_PUSH(&run->offers, (Option){0});
  else if (rank->picked.count)
    list_more_requests(run, rank);
  else if (step->streak)
    return list_outcomes(run, rank, step->streak);
  return false;
}

static void take_request(Run *run, Rank *rank, Option option) {
  const Event *event = run_current_step(rank)->event;
  WaitMode mode = ((const Wait *)event->body)->mode;
  if (mode != WAIT_SOME) {
    waits_finish(run, rank, mode == WAIT_ANY ? &option.value : NULL,
                 mode == WAIT_ANY ? 1 : waits_count(event));
  } else if (option.value == OPTION_NO_MORE) {
    waits_finish(run, rank, rank->picked.items, rank->picked.count);
    rank->picked.count = 0;
  } else {
    VECTOR_PUSH(&rank->picked, option.value);
    rank->picked_position = option.position;
  }
}

static void take_outcome(Run *run, Rank *rank, Option option) {
  Step *step = run_current_step(rank);
  if (option.value == OPTION_GIVE_UP && step->streak->loop) {
    streak_enter_loop(run, rank);
    return;
  }
  if (option.value == OPTION_GIVE_UP) {
    streak_give_up(run, rank, option.position ? patience_haste_at(option.position) : 0);
    return;
  }
  streak_succeed_at(run, rank, option.position);
  bool is_last_pick = step->event->kind == RECORD_PROBE || option.value == OPTION_NO_MORE ||
                      ((const Wait *)step->event->body)->mode != WAIT_SOME;
  if (step->first_poll && is_last_pick)
    VECTOR_PUSH(&run->parts, (Part){{POLL_SUCCEEDS, 0, 0}, NULL});
  if (step->event->kind == RECORD_PROBE)
    waits_finish_probe(run, rank, option.subject);
  else
    take_request(run, rank, option);
}

void offers_take(Run *run, Moment point, Option option) {
  Step *step = run_step(run, point);
  if (step->event->kind == RECORD_FILE)
    file_races_carry_out(run, &run->ranks[point.rank]);
  else if (step->streak)
    take_outcome(run, &run->ranks[point.rank], option);
  else if (option.value == OPTION_CANCEL)
    matching_cancel(run, step->transfer);
  else
    matching_choose(run, step->transfer, option.subject);
}
