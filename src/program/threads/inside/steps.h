// steps.h: the events of a run, in the words of a trace.
#pragma once

#include <stdbool.h>

// Returns whether the run is more than an interleaving.
bool steps_tell(void);
