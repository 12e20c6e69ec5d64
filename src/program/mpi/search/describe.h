// describe.h: steps and waits in words. Ranks are named by their rank in MPI_COMM_WORLD.
#pragma once

#include "program/mpi/search/deadlock.h"

// Such as "to rank 1 with tag 0".
const char *describe_address(Arena *arena, Address address, bool is_send);

// The name of the MPI function that an event of a step belongs to.
const char *describe_call(const Event *event);

// What the step does, with its outcome as far as that lies within the cut. Returns NULL for a step
// that is not worth a line of its own.
const char *describe_step(Arena *arena, const Cut *cut, Moment moment);

// Such as "a message from rank 2 with tag 0" or "ranks 1 and 2 to call it too".
const char *describe_wants(Arena *arena, const Wants *wants, bool needs_all);

// Such as "rank 1", "ranks 1 and 2" or "ranks 1, 2, 3 and 5 more".
const char *describe_ranks(Arena *arena, const int *ranks, int count);
