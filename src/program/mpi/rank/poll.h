// poll.h: MPI_Test, MPI_Iprobe and their kin, and the loops that call them.
//
// In a streak of failures, only the first few turns of each poll go to the checker. Later ones fail
// at once, until the loop gives up by itself, or has gone on for so long that it is taken to spin.
#pragma once

#include "program/mpi/rank/entry.h"

void poll_start(void);
void poll_begin_run(void);

// Fills in `poll`, which lies in the record's body. Returns the number of parts in the answer, or
// 0 if the poll fails. The caller must already have stored what a failure gives, so that the
// program's state is the same at each turn of a plain loop.
int poll_ask(Record record, Poll *poll);
