// spin.h: recognises waiting loops as they run.
//
// A turn of a loop that leaves its thread and the memory as they were could be cut from any run, so
// the thread stops there: the runs in which its reads see something else are explored anyway.
//
// A loop whose state keeps changing while it reads the same values is probed: the thread runs ahead
// alone on those values, to see whether it ever gives up. Then the run starts again, and knows.
#pragma once

#include "program/threads/inside/run.h"

static inline bool *spin_is_in_loop(const Operation *operation) {
  return &run->is_in_loop[(uintptr_t)operation->caller % sizeof run->is_in_loop];
}

// A hash of all that the thread can tell about itself. It is taken only in loops, and anew in each
// run, since what lies unused on a stack depends on the run.
uint64_t spin_state_of(const Thread *thread);

// The thread is about to write plain memory.
void spin_note_write(Thread *thread, char *address, size_t size);
void spin_settle_write(Thread *thread);

// The thread has come to its next operation, for the first time after its last event.
void spin_judge(Thread *thread);
// It has just executed an event that was judged before.
void spin_follow_sequel(Thread *thread);
// Answers its operation as in the last turn.
void spin_repeat(Thread *thread);
// The thread that is probed has left its loop.
_Noreturn void spin_give_up(void);

static inline bool spin_is_waiting(const Thread *thread) {
  return thread->last && thread->last->sequel.kind >= SEQUEL_SPINS;
}

// While a turn that writes is only repeated, the order that its events would give is missing.
static inline bool spin_skips_locks(const Thread *thread) {
  return thread->loop.next && thread->loop.has_writes;
}

// The rest are about a waiting thread.

// Whether another turn could read something else.
bool spin_is_outdated(const Thread *thread);
// Whether its last turn has come to matter to other threads, so that it cannot be cut.
bool spin_has_mattered(const Thread *thread);
// Whether the event is in the last turn of a waiting thread.
bool spin_is_in_turn(const Event *event);
