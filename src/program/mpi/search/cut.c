#include "program/mpi/search/cut.h"

#include "program/mpi/search/meeting.h"
#include "program/mpi/search/waits.h"

static void wake(Cut *cut, int rank) {
  if (!cut->is_in_work[rank]) {
    cut->is_in_work[rank] = true;
    cut->work[cut->work_count++] = rank;
  }
}

static bool is_full(const Cut *cut, const Meeting *meeting) {
  return cut->arrived[meeting->index] == meeting->communicator->size;
}

static void arrive(Cut *cut, int rank) {
  const Step *step = cut_step(cut, rank);
  int kind = step ? step->event->kind : RECORD_EXIT;
  if ((kind == RECORD_SEND || kind == RECORD_RECEIVE) && step->transfer->partner)
    wake(cut, step->transfer->partner->post.rank);
  if (kind != RECORD_COLLECTIVE)
    return;
  const Communicator *communicator = step->meeting->communicator;
  if (++cut->arrived[step->meeting->index] == communicator->size)
    for (int member = 0; member < communicator->size; member++)
      wake(cut, communicator->members[member]);
}

bool cut_has_resolved(const Cut *cut, const Transfer *transfer) {
  if (transfer->was_cancelled)
    return cut->at[transfer->post.rank] > transfer->cancel_step;
  if (!transfer->partner)
    return transfer->resolve_time != NEVER;
  return cut_has_reached(cut, transfer->post) && cut_has_reached(cut, transfer->partner->post);
}

bool cut_releases(const Cut *cut, const Transfer *transfer) {
  int step = cut->at[transfer->post.rank];
  return waits_return(transfer, step) == RETURNS_AT_ONCE || cut_has_resolved(cut, transfer) ||
         (transfer->is_send && transfer->seen_step <= step);
}

static const Moment *missing_need(const Cut *cut, const Step *step) {
  for (int i = step->need_count - 1; i >= 0; i--)
    if (!cut_has_reached(cut, step->needs[i]))
      return &step->needs[i];
  if (step->needs_everyone && !is_full(cut, step->meeting))
    for (int seat = 0; seat < step->meeting->communicator->size; seat++)
      if (!cut_has_reached(cut, step->meeting->seats[seat].arrival))
        return &step->meeting->seats[seat].arrival;
  return NULL;
}

static bool needs_favour(const Cut *cut, const Step *step) {
  if (step->event->kind == RECORD_COLLECTIVE)
    return meeting_may_hold(cut->run, step->meeting) && !is_full(cut, step->meeting);
  for (int i = 0; i < step->awaited_count; i++)
    if (!(step->event->kind == RECORD_DETACH ? cut_has_resolved : cut_releases)(cut,
                                                                                step->awaited[i]))
      return true;
  return false;
}

static void pass(Cut *cut, int rank) {
  cut->at[rank]++;
  arrive(cut, rank);
}

static bool advance_rank(Cut *cut, int index) {
  const Rank *rank = &cut->run->ranks[index];
  int start = cut->at[index];
  while (cut->at[index] < rank->completed) {
    const Step *step = &rank->steps.items[cut->at[index]];
    if (needs_favour(cut, step) || missing_need(cut, step))
      break;
    pass(cut, index);
  }
  return cut->at[index] > start;
}

// The work list follows the common dependences, and the sweep catches the rest.
static void advance(Cut *cut) {
  for (bool has_moved = true; has_moved;) {
    has_moved = false;
    for (int rank = 0; rank < cut->run->size; rank++)
      has_moved |= advance_rank(cut, rank);
    while (cut->work_count) {
      int rank = cut->work[--cut->work_count];
      cut->is_in_work[rank] = false;
      has_moved |= advance_rank(cut, rank);
    }
  }
}

Cut *cut_new(Run *run) {
  Cut *cut = arena_take(&run->arena, sizeof *cut);
  *cut = (Cut){.run = run,
               .at = ARENA_NEW(&run->arena, int, run->size),
               .arrived = ARENA_NEW(&run->arena, int, run->meetings.count),
               .first_open = ARENA_NEW(&run->arena, int, run->size),
               .first_waiting = ARENA_NEW(&run->arena, int, run->size),
               .work = ARENA_NEW(&run->arena, int, run->size),
               .is_in_work = ARENA_NEW(&run->arena, bool, run->size)};
  for (int rank = 0; rank < run->size; rank++)
    arrive(cut, rank);
  advance(cut);
  return cut;
}

// The copy shares the work list, which is empty between calls.
Cut *cut_copy(const Cut *cut) {
  Run *run = cut->run;
  Cut *copy = arena_copy(&run->arena, cut, sizeof *cut);
  copy->at = arena_copy(&run->arena, cut->at, run->size * sizeof(int));
  copy->arrived = arena_copy(&run->arena, cut->arrived, run->meetings.count * sizeof(int));
  copy->first_open = arena_copy(&run->arena, cut->first_open, run->size * sizeof(int));
  copy->first_waiting = arena_copy(&run->arena, cut->first_waiting, run->size * sizeof(int));
  return copy;
}

static void grant_one_favour(Cut *cut, Moment goal) {
  for (const Moment *need; (need = missing_need(cut, cut_step(cut, goal.rank)));)
    goal = *need;
  Favour favour = {{goal.rank, cut->at[goal.rank]}, cut->favours};
  cut->favours = arena_copy(&cut->run->arena, &favour, sizeof favour);
  pass(cut, goal.rank);
}

void cut_reach(Cut *cut, Moment goal) {
  while (!cut_has_reached(cut, goal)) {
    grant_one_favour(cut, goal);
    advance(cut);
  }
}

bool cut_is_at_end(const Cut *cut) {
  EACH_RANK(rank, cut->run)
    if (rank->state != RANK_FINISHED || cut->at[rank->index] < rank->completed)
      return false;
  return true;
}
