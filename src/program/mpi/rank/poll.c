#include "program/mpi/rank/poll.h"

#include "program/runtime/clock.h"
#include "program/runtime/control.h"
#include "program/runtime/patience.h"

enum { MOST_KEYS = 1 << 14 };

// All this differs from turn to turn, so it is kept out of the program's state.
typedef struct {
  uint32_t progress; // As the last failure left it. Any other call ends the streak.
  int key_count;
  int last_key;
  bool is_hastened;
  uint64_t clock_readings;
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
  if (streak->progress != link_progress() || !streak->key_count) {
    streak->polls = streak->key_count = streak->last_key = 0;
    streak->is_hastened = false;
  }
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

// The polls of the loop are those of the streak's second half. The others came before it.
static _Noreturn void spin(Patience patience) {
  int count = 0;
  for (int i = 0; i < streak->key_count; i++)
    if (streak->last_polled[i] > streak->polls / 2)
      streak->recent_keys[count++] = streak->keys[i].key;
  Spin body = {entry->call, patience == PATIENCE_OUT_OF_TIME,
               clock_readings() != streak->clock_readings};
  entry_emit((Record){RECORD_SPIN, RECORD_BODY(body), .data = streak->recent_keys,
                      .data_size = count * sizeof(uint64_t)});
  link_end();
}

// How long this goes on depends on the real clock, so it runs on the control stack.
static void fail_unasked(void *context) {
  const Poll *poll = context;
  if (streak->is_hastened)
    clock_advance(patience_haste_at(poll->turn));
  Patience patience = link_is_quiet() ? PATIENCE_LASTS : patience_at(poll->turn);
  if (patience)
    spin(patience);
}

static int ask(Record record) {
  record.wants_state = true;
  entry_emit(record);
  int parts = link_ask();
  streak->clock_readings = clock_readings();
  patience_begin_loop();
  if (!parts)
    return 0;
  PartHeader first = link_next_part();
  streak->is_hastened = first.values[POLL_OUTCOME] == POLL_FAILS_IN_HASTE;
  clock_advance(first.values[POLL_NANOSECONDS]);
  return parts - 1;
}

int poll_ask(Record record, Poll *poll) {
  uint64_t key = hash_bytes(record.body, record.body_size, (uintptr_t)entry->caller);
  *poll = *count_turn(hash_bytes(record.data, record.data_size, key));
  int parts = 0;
  // The turn after the last that may succeed shows whether the loop has come back to a state.
  if (poll->turn <= link_settings()->failed_polls + 2)
    parts = ask(record);
  else
    control_call(fail_unasked, poll);
  streak->progress = link_progress();
  if (parts)
    streak->key_count = 0;
  return parts;
}
