#include "program/runtime/patience.h"

#include "program/runtime/clock.h"
#include "program/runtime/control.h"
#include "program/runtime/link.h"

enum { MOST_ENDLESS_STACKS = 256 };

typedef struct {
  int64_t extra_turns;
  double seconds; // For each promised thousand turns.
} Allowance;

static const Allowance FOR_KNOWN = {0, 0.1}, FOR_FIRST = {1 << 21, 1}, FOR_PATIENT = {1 << 25, 6};

typedef struct {
  uint64_t stack;
  Allowance allowance;
  double since;
  int endless_count;
  uint64_t endless_stacks[MOST_ENDLESS_STACKS];
} Loops;

static Loops *self;

void patience_start(void) {
  self = control_allocate(sizeof *self);
}

static bool is_known_to_be_endless(void) {
  for (int i = 0; i < self->endless_count; i++)
    if (self->endless_stacks[i] == self->stack)
      return true;
  return false;
}

void patience_begin_loop(void) {
  self->since = 0;
}

// Most loops give up at once, so the stack is walked only for those that do not.
static void look_at_loop(void) {
  Site site;
  site_of_stack(&site);
  self->stack = site_hash(&site, 0);
  self->allowance = link_settings()->is_patient ? FOR_PATIENT
                    : is_known_to_be_endless()  ? FOR_KNOWN
                                                : FOR_FIRST;
  self->since = clock_real_seconds(CLOCK_PROCESS_CPUTIME_ID);
}

Patience patience_at(int64_t turn) {
  int promised = link_settings()->poll_turns;
  link_show_progress();
  if (turn < 16)
    return PATIENCE_LASTS;
  if (self->since == 0)
    look_at_loop();
  bool is_time_to_look = turn % (turn < 256 ? 16 : 256) == 0;
  Patience patience =
      turn > promised + self->allowance.extra_turns ? PATIENCE_OUT_OF_TURNS
      : is_time_to_look && clock_real_seconds(CLOCK_PROCESS_CPUTIME_ID) - self->since >
                               self->allowance.seconds * promised / 1000
          ? PATIENCE_OUT_OF_TIME
          : PATIENCE_LASTS;
  if (patience && self->endless_count < MOST_ENDLESS_STACKS && !is_known_to_be_endless())
    self->endless_stacks[self->endless_count++] = self->stack;
  return patience;
}
