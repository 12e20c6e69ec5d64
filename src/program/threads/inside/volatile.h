// volatile.h: takes a volatile access as a relaxed atomic one. Its hook only announces the access,
// so the value of a load is put in memory for it, and that of a store is collected at the next
// hook.
#pragma once

#include "program/threads/inside/run.h"

void volatile_access(char *address, int size, bool is_store, const void *caller);
void volatile_finish_access(Thread *thread);

// Finishes the access that the thread has announced, if there is one.
static inline void volatile_settle(Thread *thread) {
  if (thread->atomic_access.address)
    volatile_finish_access(thread);
}
