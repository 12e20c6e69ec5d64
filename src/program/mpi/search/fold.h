// fold.h: reduces the pieces of a collective with a predefined operation.
#pragma once

#include "program/mpi/search/run.h"

// Combines `run->parts`, in the order in which MPICH combines short messages on one machine.
const Blob *fold_parts(Run *run, const Collective *body);
