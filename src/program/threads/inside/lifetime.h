// lifetime.h: how the program's threads start, end and are joined.
#pragma once

#include <pthread.h>

// The whole life of a thread, on its own stack.
void lifetime_of_thread(void);

int lifetime_create(pthread_t *handle, const pthread_attr_t *attributes, void *(*routine)(void *),
                    void *argument, const void *caller);
int lifetime_join(pthread_t handle, void **result, const void *caller);
