// order.h: which moments of a run come before which others, however MPI behaves. The vector clocks
// behind this are worked out only in runs that ask.
#pragma once

#include "program/mpi/search/run.h"

// The last step that a rank must have reached by the given moment, or -1.
int order_last_reached(Run *run, int rank, Moment moment);

bool order_precedes(Run *run, Moment earlier, Moment later);
