// scheduler.h: where each thread stops before an operation. A run executes the events of the graph
// in order, and when they are used up, asks the search to add the next one of some thread.
#pragma once

#include "program/threads/inside/run.h"

// For `processor_switch`: the current thread has set its `pending`.
const Fiber *scheduler_choose(void);

// Carries out the current thread's `pending`, and returns the value that it met. A compare-exchange
// with a `write_back` returns whether it succeeded, OP_CHOOSE its way, and OP_AWAKE whether it was
// woken.
Value scheduler_perform_pending(void);

static inline Value scheduler_perform(Operation operation) {
  run->current->pending = operation;
  return scheduler_perform_pending();
}

// The same, unseen by the search unless it has to wait.
Value scheduler_perform_unseen(Operation operation);

// What the thread's `pending` returns, given the first of its events.
Value scheduler_result(Thread *thread, const Event *event);

// The current thread does no more in this run.
_Noreturn void scheduler_halt(ThreadState state);

// What the thread's `pending` has waited for, or NULL.
Event *scheduler_source_for(const Thread *thread);
bool scheduler_can_move(const Thread *thread);
Attempt *scheduler_new_attempt(Thread *thread);

_Noreturn void scheduler_diverge(void);
