// thread.h: threads with room for deep recursion.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

// The size of the stack of each of so many threads.
size_t thread_stack_size(int threads);

bool thread_start(pthread_t *thread, int threads, void *(*run)(void *), void *context);
