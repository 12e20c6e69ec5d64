#include "program/runtime/patience.h"

#include "program/runtime/clock.h"
#include "program/runtime/control.h"
#include "program/runtime/link.h"

#include <sys/syscall.h>
#include <time.h>

enum {
  MOST_ENDLESS_PLACES = 64,
  EXTRA_TURNS = 1 << 21,
  EXTRA_SECONDS = 1,
  HASTENED_TURNS = 1000,
  TURNS_PER_DOUBLING = 16,
  MOST_DOUBLINGS = 22,
};

typedef struct {
  int64_t since;
  int endless_count;
  const void *endless_places[MOST_ENDLESS_PLACES];
} Patience;

static Patience *self;

void patience_start(void) {
  self = control_allocate(sizeof *self);
}

void patience_pass_time(int64_t turn) {
  int64_t doublings = turn / TURNS_PER_DOUBLING;
  if (turn < HASTENED_TURNS)
    clock_advance((int64_t)CLOCK_TICK << (doublings < MOST_DOUBLINGS ? doublings : MOST_DOUBLINGS));
}

static bool is_known_to_be_endless(const void *place) {
  for (int i = 0; i < self->endless_count; i++)
    if (self->endless_places[i] == place)
      return !link_settings()->is_patient;
  return false;
}

static bool extra_has_run_out(int64_t extra_turns) {
  if (extra_turns % 256 != 1)
    return false;
  struct timespec used = {0};
  KERNEL(clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &used);
  int64_t now = used.tv_sec * NANOSECONDS_PER_SECOND + used.tv_nsec;
  if (extra_turns == 1)
    self->since = now;
  return extra_turns > EXTRA_TURNS || now - self->since > EXTRA_SECONDS * NANOSECONDS_PER_SECOND;
}

bool patience_has_run_out(const void *place, int64_t turn) {
  int64_t extra_turns = turn - link_settings()->poll_turns;
  patience_pass_time(turn);
  if (extra_turns <= 0) {
    link_show_progress();
    return false;
  }
  if (is_known_to_be_endless(place))
    return true;
  if (!extra_has_run_out(extra_turns))
    return false;
  if (self->endless_count < MOST_ENDLESS_PLACES)
    self->endless_places[self->endless_count++] = place;
  return true;
}
