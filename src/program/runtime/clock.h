// clock.h: time as the program sees it. Every run starts at the same moment, each reading takes
// 100 microseconds, and sleeping takes no real time.
#pragma once

#include "program/runtime/processor.h"

#define NANOSECONDS_PER_SECOND 1000000000L
enum { CLOCK_TICK = 100000 };

void clock_start(void);
void clock_begin_run(void);

// Nanoseconds since the run began.
int64_t clock_read(void);
void clock_advance(int64_t nanoseconds);

long clock_get_time(const SystemCall *call);
long clock_get_usage(const SystemCall *call);
long clock_get_ticks(const SystemCall *call);
long clock_sleep(const SystemCall *call);
