// races.h: checks each access against those before it that it does not happen after, and knows
// which bytes are which atomic location. A plain write to an atomic begins a new location there.
#pragma once

#include "program/threads/inside/run.h"

// The current thread is about to make a plain access.
void races_access(char *address, size_t size, bool is_write, const void *caller);
// Checks a block that is freed as if it were written, if there is a caller, and forgets its past.
void races_forget(char *address, size_t size, const void *caller);
void races_check_not_freed(const Thread *thread, const char *address, const void *caller);

// Returns NULL if the run has not used the operation's location yet.
Location *races_find_location(const Operation *operation);
Location *races_locate(const Operation *operation);

// Checks an atomic access, and puts the latest value in memory.
void races_execute(Thread *thread, Event *event);
