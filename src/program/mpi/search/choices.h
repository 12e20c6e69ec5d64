// choices.h: when no rank can go on by itself, picks one open choice and decides it.
#pragma once

#include "program/mpi/search/run.h"

// Returns false if there is none left.
bool choices_decide(Run *run);
