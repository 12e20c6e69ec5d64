// streak.h: a step whose outcome is a choice, and the polls that would follow if it failed.
//
// All the polls of a loop are one choice, much as the requests of MPI_Waitany are: some poll
// succeeds after those before it have failed, or the loop gives up. The history tree shows which
// polls those are. A loop that comes back to the same state adds no option by going round again.
#pragma once

#include "program/mpi/search/run.h"

typedef struct {
  Node *node; // Its last event is the poll.
  const Event *event;
} Position;

struct Streak {
  Position *positions; // Where success is tried. A call that is not a poll has one.
  int count;
  Node *last;      // If the polls can all fail and the program go on: where the last one is.
  bool is_endless; // Its state repeats. Otherwise a loop that does not give up is only taken to
                   // spin.
};

Streak *streak_new(Run *run, Rank *rank);

Poll streak_poll_of(const Event *event);

// Moves the rank to a later node of its streak, failing the polls on the way.
void streak_walk_to(Run *run, Rank *rank, const Node *node);
