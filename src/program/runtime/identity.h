// identity.h: who and where the program thinks it is, and its sources of randomness. Each process
// gets values of its own, which are the same in every run. It sees a fixed number of processors.
#pragma once

#include "program/runtime/processor.h"

#include <stddef.h>

void identity_fill_randomly(void *bytes, size_t size);
long identity_process(void);
// Gives the calling thread an id and random numbers of its own.
void identity_set_thread(int number);

long identity_get_random(const SystemCall *call);
long identity_get_process(const SystemCall *call);
long identity_get_affinity(const SystemCall *call);
long identity_get_system_figures(const SystemCall *call);
long identity_get_limit(const SystemCall *call);
