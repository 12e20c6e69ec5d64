#include "program/mpi/search/order.h"

#include "program/mpi/search/meeting.h"

static const int *clock_so_far(Run *run, Moment moment) {
  Rank *rank = &run->ranks[moment.rank];
  if (!rank->clocks.count) {
    static const int nothing[MPI_MOST_RANKS];
    VECTOR_PUSH(&rank->clocks, nothing);
  }
  return rank->clocks.items[moment.step];
}

// Entries are one more than the step, so that 0 says that nothing is known.
static void absorb(Run *run, int *clock, Moment moment) {
  const int *other = clock_so_far(run, moment);
  for (int i = 0; i < run->size; i++)
    clock[i] = MAX(clock[i], other[i]);
  clock[moment.rank] = MAX(clock[moment.rank], moment.step + 1);
}

static const int *clock_of_meeting(Run *run, Meeting *meeting) {
  if (!meeting->clock) {
    meeting->clock = ARENA_NEW(&run->arena, int, run->size);
    for (int seat = 0; seat < meeting->communicator->size; seat++)
      absorb(run, meeting->clock, meeting->seats[seat].arrival);
  }
  return meeting->clock;
}

static const int *clock_after(Run *run, Moment moment) {
  const Step *step = run_step(run, moment);
  const int *before = clock_so_far(run, moment);
  if (!step->needs_everyone && !step->need_count)
    return before;
  if (step->needs_everyone)
    return clock_of_meeting(run, step->meeting);
  int *clock = arena_copy(&run->arena, before, run->size * sizeof *clock);
  for (int i = 0; i < step->need_count; i++)
    absorb(run, clock, step->needs[i]);
  return clock;
}

static const int *clock_at(Run *run, Moment moment) {
  for (; run->logged_in_clocks < run->log.count; run->logged_in_clocks++) {
    Moment next = run->log.items[run->logged_in_clocks];
    const int *clock = clock_after(run, next);
    VECTOR_PUSH(&run->ranks[next.rank].clocks, clock);
  }
  return clock_so_far(run, moment);
}

int order_last_reached(Run *run, int rank, Moment moment) {
  return rank == moment.rank ? moment.step : clock_at(run, moment)[rank] - 1;
}

bool order_precedes(Run *run, Moment earlier, Moment later) {
  return earlier.step <= order_last_reached(run, earlier.rank, later);
}
