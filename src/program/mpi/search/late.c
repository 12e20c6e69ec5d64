#include "program/mpi/search/late.h"

#include "program/mpi/search/matching.h"
#include "program/mpi/search/order.h"
#include "program/mpi/search/streak.h"
#include "program/mpi/search/waits.h"

// Returns NULL unless the decision is that of a receive.
static const Transfer *receive_of(const Run *run, const Decision *decision) {
  const Step *step = run_step(run, decision->point);
  return step->event->kind == RECORD_RECEIVE ? step->transfer : NULL;
}

static int seen_step_of(const Run *run, const Decision *decision) {
  const Transfer *receive = receive_of(run, decision);
  return receive ? receive->seen_step : decision->point.step + 1;
}

static bool depends_on(Run *run, const Decision *decision, Moment moment) {
  if (order_precedes(run, (Moment){decision->point.rank, seen_step_of(run, decision)}, moment))
    return true;
  const Transfer *receive = receive_of(run, decision), *message = receive ? receive->partner : NULL;
  return message && waits_return(message, message->seen_step) == RETURNS_AT_MATCH &&
         order_precedes(run, (Moment){message->post.rank, message->seen_step}, moment);
}

static bool offers_sender(const Decision *decision, int position, int sender) {
  for (int i = 0; i < decision->offered.count; i++)
    if (decision->offered.items[i].position == position &&
        decision->offered.items[i].value == sender)
      return true;
  return false;
}

static bool would_be_offered(const Run *run, const Decision *decision, const Transfer *message) {
  const Step *step = run_step(run, decision->point);
  if (message->partner && message->partner->post.step < decision->point.step)
    return false;
  if (step->event->kind == RECORD_RECEIVE)
    return matching_fits(step->transfer->address, message) &&
           !offers_sender(decision, 0, message->post.rank);
  for (int position = 0;
       decision->streak && decision->position < 0 && position < decision->streak->count;
       position++) {
    const Event *event = decision->streak->positions[position].event;
    if (event->kind == RECORD_PROBE &&
        matching_fits(
            run_address(&run->ranks[decision->point.rank], ((const Probe *)event->body)->envelope),
            message) &&
        !offers_sender(decision, position, message->post.rank))
      return true;
  }
  return false;
}

typedef struct {
  const Decision *decision;
  int all_seen_step; // By this step, the rank knows how this decision and its earlier ones went.
} Candidate;

// Each message is held against the decisions before it, back to where it depends on them all.
static void find_late_messages(Run *run, const Rank *rank, const Candidate *candidates, int count) {
  int earlier = 0;
  VECTOR_EACH(arrival, &rank->arrivals) {
    const Transfer *message = *arrival;
    while (earlier < count && candidates[earlier].decision->time < message->post_time)
      earlier++;
    int reached = earlier ? order_last_reached(run, rank->index, message->post) : 0;
    for (int i = earlier - 1; i >= 0 && candidates[i].all_seen_step > reached; i--) {
      const Decision *decision = candidates[i].decision;
      if (trail_could_allow_waiting(run->trail, decision->level) &&
          would_be_offered(run, decision, message) && !depends_on(run, decision, message->post))
        trail_allow_waiting(run->trail, decision->level);
    }
  }
}

static bool was_ready(const Decision *decision, const Transfer *transfer) {
  return transfer->resolve_time <= decision->time ||
         waits_return(transfer, decision->point.step) != RETURNS_AT_MATCH;
}

static bool could_become_ready(Run *run, const Decision *decision, const Transfer *transfer) {
  // A later cancel hides the match that would have come.
  if (transfer->cancel_step != NEVER)
    return true;
  return transfer->partner && !depends_on(run, decision, transfer->partner->post);
}

static bool has_late_request(Run *run, const Decision *decision, const Event *wait) {
  bool wants_all = ((const Wait *)wait->body)->mode == WAIT_ALL, has_one = false;
  for (int index = decision->first_index; index < waits_count(wait); index++) {
    const Transfer *transfer = waits_transfer(&run->ranks[decision->point.rank], wait, index);
    if (was_ready(decision, transfer))
      continue;
    bool is_late = could_become_ready(run, decision, transfer);
    if (wants_all && !is_late)
      return false;
    has_one |= is_late;
  }
  return has_one;
}

static bool has_late_requests(Run *run, const Decision *decision) {
  const Streak *streak = decision->streak;
  for (int position = 0; streak && position < streak->count; position++) {
    const Event *event = streak->positions[position].event;
    if (event->kind == RECORD_WAIT && (decision->position < 0 || decision->position == position) &&
        has_late_request(run, decision, event))
      return true;
  }
  return false;
}

// A cancel that comes after the decision could have come first.
static bool races_with_cancel(const Run *run, const Decision *decision) {
  const Transfer *receive = receive_of(run, decision);
  if (receive && receive->cancel_step != NEVER &&
      decision->offered.items[decision->offered.count - 1].value != OPTION_CANCEL)
    return true;
  for (int i = 0; i < decision->offered.count; i++) {
    const Transfer *subject = decision->offered.items[i].subject;
    if (subject && subject->is_send && subject->cancel_step != NEVER)
      return true;
  }
  return false;
}

void late_find_options(Run *run) {
  if (!run->decisions.count)
    return;
  int *ends = ARENA_NEW(&run->arena, int, run->size + 1);
  VECTOR_EACH(decision, &run->decisions)
    ends[decision->point.rank + 1]++;
  for (int rank = 0; rank < run->size; rank++)
    ends[rank + 1] += ends[rank];
  Candidate *candidates = arena_take(&run->arena, run->decisions.count * sizeof *candidates);
  VECTOR_EACH(decision, &run->decisions) {
    candidates[ends[decision->point.rank]++] = (Candidate){decision, seen_step_of(run, decision)};
    if (has_late_requests(run, decision) ||
        (run->expects_cancels && races_with_cancel(run, decision)))
      trail_allow_waiting(run->trail, decision->level);
  }
  for (int rank = 0, start = 0; rank < run->size; start = ends[rank++]) {
    for (int i = start + 1; i < ends[rank]; i++)
      candidates[i].all_seen_step =
          MAX(candidates[i].all_seen_step, candidates[i - 1].all_seen_step);
    if (start < ends[rank])
      find_late_messages(run, &run->ranks[rank], candidates + start, ends[rank] - start);
  }
}
