// meeting.h: one collective call, as all the members of its communicator make it.
#pragma once

#include "program/mpi/search/run.h"

typedef struct {
  Moment arrival;
  const Event *event; // NULL until the member arrives.
  const Event **pieces;
  int piece_count;
} Seat;

// Seats go by rank in the communicator.
struct Meeting {
  Meeting *next;
  const Communicator *communicator;
  int index; // In the run.
  int arrived;
  const Seat *first;
  bool has_failed;        // The members disagree, so what would happen next is undefined.
  bool has_early_leavers; // Some member waits for less than everyone.
  int *clock;
  const Blob *reduced; // Of all members' pieces, where they give the same to everyone.
  Seat seats[];
};

void meeting_enter(Run *run, Rank *rank);
void meeting_attempt(Run *run, Rank *rank);

Call meeting_call(const Meeting *meeting);

// Whether it may keep a member that has all its data waiting for the others.
bool meeting_may_hold(const Run *run, const Meeting *meeting);

// Adds a problem for each collective that some member never called.
void meeting_report_unattended(Run *run);
