#include "program/runtime/clock.h"

#include "program/runtime/control.h"
#include "program/runtime/engine.h"
#include "program/runtime/trouble.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

enum { FIRST_SECOND = 1767225600, TICKS_PER_SECOND = 100 }; // 1 January 2026.

static _Thread_local int64_t *elapsed;
static _Thread_local uint64_t readings;

void clock_keep_time_in(int64_t *nanoseconds) {
  elapsed = nanoseconds;
}

void clock_advance(int64_t nanoseconds) {
  if (__builtin_add_overflow(*elapsed, nanoseconds, elapsed))
    *elapsed = INT64_MAX;
}

uint64_t clock_readings(void) {
  return readings;
}

int64_t clock_read(void) {
  readings++;
  engine_note_effect();
  clock_advance(CLOCK_TICK);
  return *elapsed;
}

double clock_real_seconds(clockid_t clock) {
  struct timespec time = {0};
  KERNEL(clock_gettime, clock, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static time_t first_second_of(clockid_t clock) {
  bool is_calendar =
      clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
  return is_calendar ? FIRST_SECOND : 0;
}

static struct timespec read_clock(clockid_t clock) {
  int64_t now = clock_read();
  return (struct timespec){first_second_of(clock) + now / NANOSECONDS_PER_SECOND,
                           now % NANOSECONDS_PER_SECOND};
}

static struct timeval in_microseconds(struct timespec time) {
  return (struct timeval){time.tv_sec, time.tv_nsec / 1000};
}

long clock_get_time(const SystemCall *call) {
  *(struct timespec *)call->arguments[1] = read_clock((clockid_t)call->arguments[0]);
  return 0;
}

long clock_get_usage(const SystemCall *call) {
  *(struct rusage *)call->arguments[1] =
      (struct rusage){.ru_utime = in_microseconds(read_clock(CLOCK_MONOTONIC))};
  return 0;
}

long clock_get_ticks(const SystemCall *call) {
  long ticks = clock_read() / (NANOSECONDS_PER_SECOND / TICKS_PER_SECOND);
  if (call->arguments[0])
    *(struct tms *)call->arguments[0] = (struct tms){.tms_utime = ticks};
  return ticks;
}

static long sleep_for(const struct timespec *length, time_t minus_seconds, int64_t minus) {
  if (!length)
    trouble_fatal(KIND_DEADLOCK, "waits for a signal that nobody will send");
  double wanted =
      (double)(length->tv_sec - minus_seconds) * 1e9 + (double)(length->tv_nsec - minus);
  clock_advance(wanted < 0 ? 0 : wanted < 1e18 ? (int64_t)wanted : (int64_t)1e18);
  return 0;
}

void clock_advance_to(clockid_t clock, const struct timespec *deadline) {
  sleep_for(deadline, first_second_of(clock), *elapsed);
}

long clock_sleep(const SystemCall *call) {
  const long *arguments = call->arguments;
  if (call->number == SYS_nanosleep)
    return sleep_for((void *)arguments[0], 0, 0);
  if (call->number == SYS_clock_nanosleep && arguments[1] & TIMER_ABSTIME) {
    clock_advance_to((clockid_t)arguments[0], (void *)arguments[2]);
    return 0;
  }
  if (call->number == SYS_clock_nanosleep)
    return sleep_for((void *)arguments[2], 0, 0);
  bool is_poll = call->number == SYS_ppoll;
  if ((int)arguments[is_poll ? 1 : 0])
    trouble_unsupported("waits on descriptors with poll or select");
  return sleep_for((void *)arguments[is_poll ? 2 : 4], 0, 0);
}

// The C library reads these clocks with no system call, so there is nothing to trap.

EXPORTED int clock_gettime(clockid_t clock, struct timespec *time) {
  *time = read_clock(clock);
  return 0;
}

EXPORTED int gettimeofday(struct timeval *restrict time, void *restrict zone) {
  *time = in_microseconds(read_clock(CLOCK_REALTIME));
  if (zone)
    *(struct timezone *)zone = (struct timezone){0};
  return 0;
}

EXPORTED time_t time(time_t *copy) {
  time_t now = read_clock(CLOCK_REALTIME).tv_sec;
  if (copy)
    *copy = now;
  return now;
}

EXPORTED int timespec_get(struct timespec *time, int base) {
  *time = read_clock(CLOCK_REALTIME);
  return base == TIME_UTC ? base : 0;
}

// These would be trapped, but waiting loops call them so often that it pays to be quicker.

EXPORTED int nanosleep(const struct timespec *length, struct timespec *left) {
  (void)left;
  return (int)sleep_for(length, 0, 0);
}

EXPORTED int usleep(useconds_t microseconds) {
  clock_advance(1000L * microseconds);
  return 0;
}

EXPORTED int sched_yield(void) {
  clock_advance(1);
  return 0;
}
