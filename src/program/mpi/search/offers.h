// offers.h: the options that each kind of choice has just now, and what taking one does.
//
// An option never goes away while its choice is open, unless a message is cancelled. That is why
// choices can be made in one fixed order, and each matching is still met exactly once.
#pragma once

#include "program/mpi/search/run.h"

// Lists the options in `run->offers`. Returns true if a message is held back by an earlier receive,
// and so may become an option later.
bool offers_list(Run *run, Moment point);

void offers_take(Run *run, Moment point, Option option);
