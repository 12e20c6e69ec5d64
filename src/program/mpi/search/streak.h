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
  bool is_endless; // Its state repeats. Otherwise a loop that has not given up is taken to spin.
};

Streak *streak_new(Run *run, Rank *rank);

static inline bool streak_may_fail(const Streak *streak) {
  return streak && (streak->last || streak->loop);
}

Poll streak_poll_of(const Event *event);

// Moves the rank to a later node of its streak, failing the polls on the way.
void streak_walk_to(Run *run, Rank *rank, const Node *node);

// Fails the polls that come before the loop. The rank stays in its step, which is now the loop.
void streak_enter_loop(Run *run, Rank *rank);
