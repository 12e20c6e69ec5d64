// ending.h: what it means when no thread can move.
#pragma once

#include "program/threads/inside/run.h"

// Returns a thread that goes on only because no other can. If there is none, the run ends.
Thread *ending_last_resort(void);
