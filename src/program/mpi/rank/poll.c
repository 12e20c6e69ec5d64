#include "program/mpi/rank/poll.h"

#include "program/runtime/clock.h"
#include "program/runtime/control.h"

#include <sys/syscall.h>
#include <time.h>

enum {
  MOST_KEYS = 1 << 14,
  MOST_ENDLESS_PLACES = 64,
  // The first loop at each place gets this long to give up, beyond the promised turns.
  PATIENT_TURNS = 1 << 21,
  PATIENT_SECONDS = 1,
  // The clock speeds up in a long streak, so that a deadline of a day passes within 1,000 turns.
  HASTENED_TURNS = 1000,
  TURNS_PER_DOUBLING = 16,
  MOST_DOUBLINGS = 22,
};

// All this differs from turn to turn, so it is kept out of the program's state.
typedef struct {
  uint32_t progress; // As the last failure left it. Any other call ends the streak.
  int key_count;
  int last_key;
  int64_t patient_since;
  int endless_count;
  const void *endless_places[MOST_ENDLESS_PLACES];
  int64_t polls;
  Poll keys[MOST_KEYS];
  int64_t last_polled[MOST_KEYS];
  uint64_t recent_keys[MOST_KEYS];
} Streak;

static Streak *streak;

void poll_start(void) {
  streak = control_allocate(sizeof *streak);
}

void poll_begin_run(void) {
  streak->key_count = 0;
}

// A loop comes to its polls in order, so the search starts at the last one.
static Poll *count_turn(uint64_t key) {
  if (streak->progress != link_progress() || !streak->key_count)
    streak->polls = streak->key_count = streak->last_key = 0;
  int index = streak->last_key, tried = 0;
  for (; tried < streak->key_count && streak->keys[index].key != key; tried++)
    index = (index + 1) % streak->key_count;
  if (tried == MOST_KEYS)
    trouble_limit("makes more than %d different polls in a row", MOST_KEYS);
  if (tried == streak->key_count)
    streak->keys[index = streak->key_count++] = (Poll){key, 0};
  streak->keys[streak->last_key = index].turn++;
  streak->last_polled[index] = ++streak->polls;
  return &streak->keys[index];
}

static bool is_known_to_be_endless(void) {
  for (int i = 0; i < streak->endless_count; i++)
    if (streak->endless_places[i] == entry->caller)
      return true;
  return false;
}

static bool has_lost_patience(int64_t extra_turns) {
  if (extra_turns % 256 != 1)
    return false;
  struct timespec used = {0};
  KERNEL(clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &used);
  int64_t now = used.tv_sec * NANOSECONDS_PER_SECOND + used.tv_nsec;
  if (extra_turns == 1)
    streak->patient_since = now;
  return extra_turns > PATIENT_TURNS ||
         now - streak->patient_since > PATIENT_SECONDS * NANOSECONDS_PER_SECOND;
}

// The polls of the loop are those of the streak's second half. The others came before it.
static _Noreturn void spin(void) {
  int count = 0;
  for (int i = 0; i < streak->key_count; i++)
    if (streak->last_polled[i] > streak->polls / 2)
      streak->recent_keys[count++] = streak->keys[i].key;
  entry_emit((Record){RECORD_SPIN, RECORD_BODY(entry->call), .data = streak->recent_keys,
                      .data_size = count * sizeof(uint64_t)});
  link_end();
}

// How long this goes on depends on the real clock, so it runs on the control stack.
static void consider_spinning(void *context) {
  int64_t extra_turns = *(const int64_t *)context;
  if (link_is_quiet())
    return;
  if (link_settings()->is_patient || !is_known_to_be_endless()) {
    if (!has_lost_patience(extra_turns))
      return;
    if (streak->endless_count < MOST_ENDLESS_PLACES)
      streak->endless_places[streak->endless_count++] = entry->caller;
  }
  spin();
}

static void fail_unasked(int64_t turn) {
  int64_t doublings = turn / TURNS_PER_DOUBLING, extra_turns = turn - link_settings()->poll_turns;
  if (turn < HASTENED_TURNS)
    clock_advance((int64_t)CLOCK_TICK << (doublings < MOST_DOUBLINGS ? doublings : MOST_DOUBLINGS));
  if (extra_turns > 0)
    control_call(consider_spinning, &extra_turns);
  else
    link_show_progress();
}

int poll_ask(Record record, Poll *poll) {
  uint64_t key = hash_bytes(record.body, record.body_size, (uintptr_t)entry->caller);
  *poll = *count_turn(hash_bytes(record.data, record.data_size, key));
  int parts = 0;
  // The turn after the last that may succeed shows whether the loop has come back to a state.
  if (poll->turn <= link_settings()->failed_polls + 2) {
    record.wants_state = true;
    entry_emit(record);
    parts = link_ask();
  } else {
    fail_unasked(poll->turn);
  }
  streak->progress = link_progress();
  if (parts)
    streak->key_count = 0;
  return parts;
}
