// sleepers.h: condition variables, barriers and futexes, each as the set of threads that sleep
// there.
#pragma once

#include "program/threads/inside/locks.h"

int sleepers_wait(Call call, pthread_cond_t *condition, pthread_mutex_t *mutex);
// `kind` is OP_WAKE_ONE or OP_WAKE_ALL.
int sleepers_wake(Call call, pthread_cond_t *condition, OperationKind kind);
