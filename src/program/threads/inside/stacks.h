// stacks.h: a thread may use the stack of another only while that one is sure to be alive.
#pragma once

#include "program/threads/inside/run.h"

// The first thread's stack lasts as long as the process, and does not count.
static inline bool stacks_is_foreign(const Thread *thread, const char *address) {
  uintptr_t id = (uintptr_t)(address - THREAD_REGIONS_START) / THREAD_REGION_SIZE;
  return id && id < MOST_THREADS && id != (uintptr_t)thread->id;
}

// `index` is that of the thread's first event that does not come before the access.
void stacks_visit(const Thread *thread, const char *address, int index, const void *origin);
// The thread has just ended.
void stacks_close(const Thread *owner);
