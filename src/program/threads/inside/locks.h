// locks.h: mutexes, spin locks, read-write locks and semaphores, each as one atomic word.
#pragma once

#include "program/threads/inside/scheduler.h"

#include <time.h>

// A call of the program's, and how long it may wait.
typedef struct {
  const char *name; // Empty for a part of a call that a trace need not show.
  const void *caller;
  bool may_give_up;
  clockid_t clock;
  const struct timespec *deadline; // With none, it gives up at once.
} Call;

#define CALL ((Call){__func__, .caller = CALLER})
#define TRYING_CALL ((Call){__func__, CALLER, .may_give_up = true})
#define TIMED_CALL(clock, deadline) ((Call){__func__, CALLER, true, clock, deadline})

static inline Operation locks_operation(Call call, void *word, int size, OperationKind kind,
                                        MemoryOrder order, Value operand) {
  return (Operation){operand,      .address = word, .caller = call.caller, .name = call.name,
                     .kind = kind, .size = size,    .order = order};
}

// Clears an object that the call initialises.
void locks_initialise(Call call, void *object, size_t size);

bool locks_is_own(const pthread_mutex_t *mutex);
int locks_lock(Call call, pthread_mutex_t *mutex);
int locks_unlock(Call call, pthread_mutex_t *mutex);
