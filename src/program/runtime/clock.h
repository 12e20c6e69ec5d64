// clock.h: time as the program sees it. Every run starts at the same moment, each reading takes
// 100 microseconds, and sleeping takes no real time.
#pragma once

#include "program/runtime/processor.h"

#include <time.h>

#define NANOSECONDS_PER_SECOND 1000000000L
enum { CLOCK_TICK = 100000 };

// Gives the calling thread its clock. That is no part of the program's state, so a loop that only
// sleeps is seen to repeat itself.
void clock_keep_time_in(int64_t *nanoseconds);

// Nanoseconds since the run began.
int64_t clock_read(void);
uint64_t clock_readings(void);
void clock_advance(int64_t nanoseconds);
void clock_advance_to(clockid_t clock, const struct timespec *deadline);

// One of the machine's own clocks, for the runtime's use.
double clock_real_seconds(clockid_t clock);

long clock_get_time(const SystemCall *call);
long clock_get_usage(const SystemCall *call);
long clock_get_ticks(const SystemCall *call);
long clock_sleep(const SystemCall *call);
