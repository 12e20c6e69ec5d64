// streak.h: a step whose outcome is a choice, and the polls that would follow if it failed.
//
// All the polls of a loop are one choice, much as the requests of MPI_Waitany are: some poll
// succeeds after those before it have failed, or the loop gives up. The history tree shows which
// polls those are. A loop that comes back to the same state adds no option by going round again.
#pragma once

#include "program/mpi/search/run.h"

typedef struct {
  const Event *event;
  Node *node;    // Its last event is the poll.
  Node *success; // The same, or a later node with the same state.
} Position;

struct Streak {
  Position *positions; // Where success is tried. A call that is not a poll has one.
  int count;
  // If all of them fail, the program goes on from the poll in `last`, or it spins in `loop`. A
  // streak that has neither waits until one of its polls can succeed.
  Node *last;
  Streak *loop;
  bool needs_haste; // It goes on from `last` only if the clock speeds up.
  bool is_slow;     // It is taken to spin, but its turns were too slow to be sure.
  bool is_parked;   // Probes that succeed have led back to this state. It has the failed polls.
};

Streak *streak_new(Run *run, Rank *rank);

static inline bool streak_may_fail(const Streak *streak) {
  return streak && (streak->last || streak->loop);
}

Poll streak_poll_of(const Event *event);

// Fails the polls before the one at this position, which becomes the event of the step.
void streak_succeed_at(Run *run, Rank *rank, int index);

// Fails all the polls, and lets this much more time pass.
void streak_give_up(Run *run, Rank *rank, int64_t nanoseconds);

// Fails the polls that come before the loop. The rank stays in its step, which is now the loop.
void streak_enter_loop(Run *run, Rank *rank);
