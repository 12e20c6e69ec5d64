#include "program/mpi/search/obligation.h"

#include "program/mpi/search/matching.h"
#include "program/mpi/search/streak.h"
#include "program/mpi/search/waits.h"

static const Obligation NONE = {.kind = OBLIGATION_NONE}, UNKNOWN = {.kind = OBLIGATION_UNKNOWN};

static Obligation must_reach(Moment goal) {
  return (Obligation){OBLIGATION_GOAL, .goal = goal};
}

static Obligation must_resolve(const Transfer *transfer) {
  if (transfer->was_cancelled)
    return must_reach((Moment){transfer->post.rank, transfer->cancel_step + 1});
  return transfer->partner ? must_reach(transfer->partner->post) : UNKNOWN;
}

static Obligation must_pass(const Cut *cut, const Rank *rank) {
  return cut->at[rank->index] < rank->completed
             ? must_reach((Moment){rank->index, cut->at[rank->index] + 1})
             : UNKNOWN;
}

static int first_open_transfer(Cut *cut, const Rank *rank) {
  int *first = &cut->first_open[rank->index];
  while (*first < rank->transfers.count && cut_has_resolved(cut, rank->transfers.items[*first]))
    ++*first;
  return *first;
}

// A message that a later receive takes still waits while an earlier one that it fits is open.
static int first_waiting_message(Cut *cut, const Rank *rank) {
  int open = first_open_transfer(cut, rank), *first = &cut->first_waiting[rank->index];
  int open_step = open < rank->transfers.count ? rank->transfers.items[open]->post.step : NEVER;
  for (; *first < rank->arrivals.count; ++*first) {
    const Transfer *message = rank->arrivals.items[*first];
    if (!cut_has_resolved(cut, message) ||
        (message->partner && message->partner->post.step > open_step))
      break;
  }
  return *first;
}

// `otherwise` is owed if a message waits that fits, and that no receive before `step` takes. If the
// run cancels that message, reaching the cancel will do as well.
static Obligation if_message_waits(Cut *cut, const Rank *rank, Address pattern, int step,
                                   Obligation otherwise) {
  Obligation found = NONE;
  for (int i = first_waiting_message(cut, rank); i < rank->arrivals.count; i++) {
    const Transfer *message = rank->arrivals.items[i];
    if (!cut_has_reached(cut, message->post) || !matching_fits(pattern, message) ||
        (message->partner && message->partner->post.step < step))
      continue;
    if (!message->was_cancelled)
      return otherwise;
    if (cut_has_resolved(cut, message))
      continue;
    found = must_resolve(message);
    if (otherwise.kind == OBLIGATION_GOAL)
      found = (Obligation){OBLIGATION_EITHER, found.goal, otherwise.goal};
  }
  return found;
}

static Obligation of_transfers(Cut *cut, const Rank *rank) {
  int at = cut->at[rank->index];
  for (int i = first_open_transfer(cut, rank);
       i < rank->transfers.count && rank->transfers.items[i]->post.step < at; i++) {
    const Transfer *transfer = rank->transfers.items[i];
    if (cut_has_resolved(cut, transfer))
      continue;
    if (transfer->cancel_step < at)
      return must_resolve(transfer);
    Obligation found = transfer->is_chosen
                           ? if_message_waits(cut, rank, transfer->address, transfer->post.step,
                                              must_resolve(transfer))
                           : NONE;
    if (found.kind)
      return found;
  }
  return NONE;
}

static Obligation of_call(Cut *cut, const Rank *rank, const Event *event) {
  if (event->kind == RECORD_PROBE)
    return if_message_waits(cut, rank, run_address(rank, ((const Probe *)event->body)->envelope),
                            cut->at[rank->index], must_pass(cut, rank));
  int released = 0;
  for (int i = 0; i < waits_count(event); i++)
    released += cut_releases(cut, waits_transfer(rank, event, i));
  return released >= (((const Wait *)event->body)->mode == WAIT_ALL ? waits_count(event) : 1)
             ? must_pass(cut, rank)
             : NONE;
}

static Obligation of_step(Cut *cut, const Rank *rank) {
  const Step *step = cut_step(cut, rank->index);
  if (cut->at[rank->index] == rank->completed && rank->state != RANK_BLOCKED)
    return rank->state == RANK_FINISHED ? NONE : UNKNOWN;
  int kind = step->event->kind;
  if (kind == RECORD_COLLECTIVE || kind == RECORD_DETACH)
    return NONE;
  if (kind == RECORD_FILE || streak_may_fail(step->streak))
    return must_pass(cut, rank);
  Obligation found = step->streak ? NONE : of_call(cut, rank, step->event);
  for (int position = 0; step->streak && position < step->streak->count && !found.kind; position++)
    found = of_call(cut, rank, step->streak->positions[position].event);
  return found;
}

Obligation obligation_find(Cut *cut) {
  if (cut_is_at_end(cut))
    return NONE;
  EACH_RANK(rank, cut->run) {
    Obligation found = of_transfers(cut, rank);
    if (found.kind || (found = of_step(cut, rank)).kind)
      return found;
  }
  return NONE;
}
