// check.h: checks an MPI program, or runs one of its counterexamples again.
#pragma once

#include "program/explore/exploration.h"

enum { MPI_MOST_RANKS = 1024 };

// Buffering: a standard send of up to this many bytes is always buffered, and a longer one never.
enum { BUFFERING_ANY = -2, BUFFERING_NONE = -1 };
#define BUFFERING_ALL INT64_MAX

typedef enum { COLLECTIVES_ANY, COLLECTIVES_SYNCHRONISE, COLLECTIVES_LEAVE_EARLY } CollectivePolicy;

typedef struct {
  int ranks;
  int64_t buffering;
  CollectivePolicy collectives;
  int failed_polls;
  int poll_turns;
} MpiOptions;

// With a witness, only that run is made.
void mpi_check(Exploration *exploration, const MpiOptions *options, const Witness *witness);
