// cut.h: how far a run gets if MPI gives as little as it may.
//
// A cut says which step each rank stands at. It starts at the beginning, and takes in only what is
// certain to happen: no send is buffered and every collective synchronises, unless the run's own
// choices need it. Every state of the run in which nothing has to happen lies beyond this least
// one, so the run hides a deadlock exactly if the least one is a deadlock.
#pragma once

#include "program/mpi/search/run.h"

typedef struct Cut Cut;
struct Cut {
  Run *run;
  int *at;
  int *arrived;       // By meeting.
  int *first_open;    // By rank: no earlier transfer is unresolved.
  int *first_waiting; // The same for its arrivals.
  int *work;
  bool *is_in_work;
  int work_count;
  const struct Favour *favours;
};

// A step that ended only because MPI buffered a message, or let a rank leave a collective early.
typedef struct Favour {
  Moment step;
  const struct Favour *earlier;
} Favour;

// Cuts live in the run's arena.
Cut *cut_new(Run *run);
Cut *cut_copy(const Cut *cut);

// Grants the favours that the goal needs, one at a time, and takes in all that follows from each.
void cut_reach(Cut *cut, Moment goal);

static inline bool cut_has_reached(const Cut *cut, Moment moment) {
  return cut->at[moment.rank] >= moment.step;
}

// Returns NULL for a rank that has got as far as the run knows it.
static inline const Step *cut_step(const Cut *cut, int rank) {
  const Rank *own = &cut->run->ranks[rank];
  return cut->at[rank] < own->steps.count ? &own->steps.items[cut->at[rank]] : NULL;
}

// Whether it was matched or cancelled within the cut.
bool cut_has_resolved(const Cut *cut, const Transfer *transfer);
// Whether a wait for it, at the step where its rank stands, has to return.
bool cut_releases(const Cut *cut, const Transfer *transfer);

// Whether all ranks have finished within it.
bool cut_is_at_end(const Cut *cut);
