#include "program/threads/inside/spin.h"

#include "program/runtime/clock.h"
#include "program/runtime/link.h"
#include "program/runtime/patience.h"
#include "program/runtime/snapshot.h"
#include "program/runtime/trouble.h"
#include "program/threads/inside/runner.h"
#include "program/threads/inside/scheduler.h"

enum {
  LONGEST_TURN = 64, // In events.
  FEW_TURNS = 8,     // A loop that pauses, and gives up after more, is not explored turn by turn.
  LONGEST_STACK = 64 << 20,
};

uint64_t spin_state_of(const Thread *thread) {
  const char *stack = (const char *)thread->fiber.registers[0];
  size_t size = thread->stack_top - stack;
  // A thread on a stack of the program's own making never seems to repeat itself.
  if (size > LONGEST_STACK)
    return thread->done;
  uint64_t seed = hash_bytes(&thread->fiber, sizeof thread->fiber, 0);
  return hash_bytes(stack, size, 0) + seed * HASH_MULTIPLIER + thread->loop.changes +
         thread->loop.noise;
}

void spin_settle_write(Thread *thread) {
  Announced *write = &thread->loop.write;
  uint64_t now = value_load(write->address, write->size), old = write->old;
  if (now != old)
    thread->loop.changes += hash_mix(0, now ^ (uintptr_t)write->address * HASH_MULTIPLIER) -
                            hash_mix(0, old ^ (uintptr_t)write->address * HASH_MULTIPLIER);
  write->address = NULL;
}

void spin_note_write(Thread *thread, char *address, size_t size) {
  if ((uintptr_t)(thread->stack_top - address) < LONGEST_STACK)
    return;
  if (thread->loop.write.address)
    spin_settle_write(thread);
  if (size > sizeof(uint64_t) || size & (size - 1))
    thread->loop.changes += HASH_MULTIPLIER;
  else
    thread->loop.write = (Announced){address, value_load(address, (int)size), .size = (int)size};
}

static Event *first_of_turn(const Event *last) {
  return GRAPH->lines[last->thread].items[last->index + 1 - last->sequel.period];
}

#define EACH_BACK(event, last, first) \
  for (const Event *event = (last); (event) != (first)->previous; (event) = (event)->previous)

static bool begins_operation(const Event *event) {
  return event->kind != EVENT_BLOCKED && !(event->kind == EVENT_WRITE && event->is_update);
}

static bool can_be_repeated(const Event *event) {
  const Operation *operation = &event->attempt->operation;
  return event->kind != EVENT_OTHER || operation->kind == OP_FENCE || operation->may_fail;
}

// Whether the writes of a turn add up to nothing at each location.
static bool is_undone(const Event *first, const Event *last) {
  EACH_BACK(write, last, first) {
    if (write->kind != EVENT_WRITE)
      continue;
    Value sum = 0;
    EACH_BACK(other, last, first)
      if (other->kind == EVENT_WRITE && other->location == write->location)
        sum += other->value - other->earlier->value;
    if (value_truncated(sum, write->location->size))
      return false;
  }
  return true;
}

static bool repeats_turn_before(const Event *first, const Event *last) {
  const Event *twin = first->previous;
  EACH_BACK(event, last, first) {
    if (!twin || event->variant || event->kind != twin->kind || event->value != twin->value ||
        !operation_is_same(&event->attempt->operation, &twin->attempt->operation))
      return false;
    twin = twin->previous;
  }
  return true;
}

// A thread that keeps changing memory that it shares is at work, whatever its atomics say.
static bool may_be_waiting(const Thread *thread, const Event *first) {
  EACH_BACK(event, thread->last, first)
    if (event->kind == EVENT_WRITE)
      return first->attempt->changes == thread->loop.changes;
  return true;
}

// A stale read is never revisited, so nothing could ever end this wait, unless its writes matter.
static void drop_if_hopeless(const Event *last) {
  if (!last->was_stale || run->briefing.follows_script || search_is_partial(&run->search))
    return;
  EACH_BACK(event, last, first_of_turn(last))
    if (event->kind == EVENT_WRITE && event->value != event->earlier->value)
      return;
  search_skip_equal_reads(&run->search, last);
  runner_end_run(false);
}

static void begin_repeating(Thread *thread) {
  thread->loop.next = first_of_turn(thread->last);
  thread->loop.turn = 0;
  thread->loop.has_paused = thread->loop.has_writes = false;
  EACH_BACK(event, thread->last, thread->loop.next)
    thread->loop.has_writes |= event->kind == EVENT_WRITE;
  thread->loop.expected_time = thread->time;
}

static void begin_probe(Thread *thread, const Event *first) {
  thread->last->sequel.period = thread->last->index + 1 - first->index;
  thread->loop.is_repeating_values = repeats_turn_before(first, thread->last);
  thread->loop.first_changes = thread->loop.changes;
  run->is_probing = true;
  patience_begin_loop();
  begin_repeating(thread);
}

static void watch_loop(const Thread *thread) {
  *spin_is_in_loop(&thread->pending) = true;
  thread->last->sequel.kind = SEQUEL_UNKNOWN;
  run_restart();
}

typedef enum { UNVETTED, MOVES_UNSEEN, STANDS_STILL } Vetting;

static uint64_t *vetting_slot(uint64_t state) {
  return &run->vetted_states[(state >> 1) % (sizeof run->vetted_states / sizeof state)];
}

static Vetting vetting_of(uint64_t state) {
  uint64_t known = *vetting_slot(state);
  return (known ^ state) > 1 ? UNVETTED : known & 1 ? STANDS_STILL : MOVES_UNSEEN;
}

static _Noreturn void end_vetting(const Thread *thread, bool stands_still) {
  *vetting_slot(thread->loop.state) = (thread->loop.state & ~1UL) | stands_still;
  thread->last->sequel = (Sequel){0};
  run_restart();
}

// The state is blind to the C library's, such as the place in a stream. So the first time that one
// repeats, the thread runs ahead for some turns, to see that nothing at all changes.
static void vet_turn(Thread *thread) {
  uint64_t hash = snapshot_hash_state((const char *)run->threads[0].fiber.registers[0], 0);
  if (thread->loop.turn > 1)
    end_vetting(thread, hash == thread->loop.memory_hash);
  thread->loop.memory_hash = hash;
}

// A story may have other leftovers on its stacks than the search had, so it probes more readily.
static bool is_worth_a_probe(const Thread *thread, const Event *first) {
  return thread->last->index >= thread->loop.unwatched_until && may_be_waiting(thread, first) &&
         (run->briefing.follows_script || repeats_turn_before(first, thread->last));
}

void spin_judge(Thread *thread) {
  Event *last = thread->last;
  const Event *suspect = NULL;
  last->sequel.kind = SEQUEL_GOES_ON;
  for (const Event *first = last;
       first && last->index - first->index < LONGEST_TURN && can_be_repeated(first);
       first = first->previous) {
    if (!operation_is_same(&first->attempt->operation, &thread->pending) ||
        !begins_operation(first))
      continue;
    if (!*spin_is_in_loop(&thread->pending)) {
      if (is_undone(first, last))
        watch_loop(thread);
      continue;
    }
    bool is_back = first->attempt->state == thread->loop.state && is_undone(first, last);
    Vetting vetting = is_back ? vetting_of(thread->loop.state) : MOVES_UNSEEN;
    if (vetting == UNVETTED) {
      thread->loop.is_being_vetted = true;
      begin_probe(thread, first);
      return;
    }
    if (vetting == STANDS_STILL) {
      last->sequel = (Sequel){SEQUEL_SPINS, .period = last->index + 1 - first->index};
      drop_if_hopeless(last);
      return;
    }
    if (!suspect && is_worth_a_probe(thread, first) && is_undone(first, last))
      suspect = first;
  }
  if (suspect)
    begin_probe(thread, suspect);
}

void spin_follow_sequel(Thread *thread) {
  Sequel sequel = thread->last->sequel;
  thread->loop.unwatched_until =
      thread->last->index + sequel.period * (sequel.kind == SEQUEL_GOES_ON ? sequel.turns + 1 : 1);
  if (sequel.kind == SEQUEL_SKIPS)
    begin_repeating(thread);
}

static void state_assumption(void) {
  run->is_probing = false;
  trouble_assumption(
      "a waiting loop that counts its turns or watches the clock succeeds in its "
      "first two turns on the same values, in its last, or never (see --poll-turns)");
}

void spin_give_up(void) {
  Thread *thread = run->current;
  if (thread->loop.is_being_vetted)
    end_vetting(thread, false);
  Sequel *sequel = &thread->last->sequel;
  sequel->turns = thread->loop.turn;
  if (!thread->loop.is_repeating_values) {
    *sequel = (Sequel){.kind = SEQUEL_GOES_ON};
  } else if (sequel->turns > (thread->loop.has_paused ? FEW_TURNS : link_settings()->poll_turns)) {
    sequel->kind = SEQUEL_SKIPS;
    state_assumption();
  }
  run_restart();
}

// A turn that writes plain memory, where the first did not, counts as a way out. Only once, or a
// loop that does so now and then would never be seen to wait.
static bool changes_memory_at_last(const Thread *thread) {
  uint64_t before = first_of_turn(thread->last)->attempt->changes;
  return !thread->loop.unwatched_until && thread->loop.first_changes == before &&
         thread->loop.changes != before;
}

static void end_turn(Thread *thread) {
  Event *last = thread->last;
  if (run->is_probing && changes_memory_at_last(thread))
    spin_give_up();
  thread->loop.has_paused |= thread->time != thread->loop.expected_time;
  clock_advance(patience_haste_at(++thread->loop.turn));
  thread->loop.expected_time = thread->time;
  if (thread->loop.is_being_vetted)
    vet_turn(thread);
  bool is_over = !run->is_probing && thread->loop.turn == last->sequel.turns;
  thread->loop.next = is_over ? NULL : first_of_turn(last);
  Patience patience = run->is_probing ? patience_at(thread->loop.turn) : PATIENCE_LASTS;
  if (patience == PATIENCE_LASTS)
    return;
  last->sequel.kind = patience == PATIENCE_OUT_OF_TURNS ? SEQUEL_SPINS : SEQUEL_IS_IN_DOUBT;
  last->sequel.turns = thread->loop.turn;
  if (!run->briefing.follows_script)
    state_assumption();
  if (!run->briefing.follows_script &&
      thread->loop.first_changes != first_of_turn(last)->attempt->changes)
    trouble_caveat(
        "a waiting loop changes memory in every turn, and only its first turns were explored");
  drop_if_hopeless(last);
  run_restart();
}

void spin_repeat(Thread *thread) {
  const Event *event = thread->loop.next;
  if (!operation_is_same(&event->attempt->operation, &thread->pending)) {
    if (run->is_probing)
      spin_give_up();
    scheduler_diverge();
  }
  run->result = scheduler_result(thread, event);
  Event **line = GRAPH->lines[thread->id].items;
  int next = event->index + 1;
  while (next < thread->done && !begins_operation(line[next]))
    next++;
  if (next < thread->done)
    thread->loop.next = line[next];
  else
    end_turn(thread);
}

bool spin_is_in_turn(const Event *event) {
  if (event->thread == NO_THREAD)
    return false;
  const Thread *thread = &run->threads[event->thread];
  return spin_is_waiting(thread) && event->index >= first_of_turn(thread->last)->index;
}

// Whether an attempt that failed would succeed at some moment in the turn of another waiting
// thread.
static bool has_chance(const Event *read) {
  for (const Event *write = read->location->last; spin_is_in_turn(write); write = write->earlier)
    if (write->thread != read->thread &&
        operation_apply(&read->attempt->operation, 0, &(Value){write->value}) == EFFECT_WRITES)
      return true;
  return false;
}

bool spin_is_outdated(const Thread *thread) {
  EACH_BACK(event, thread->last, first_of_turn(thread->last)) {
    if (event->variant)
      return true;
    if (event->kind != EVENT_READ)
      continue;
    if (!event->is_update && has_chance(event))
      return true;
    // Other waiting threads change nothing for good, but this one may have met them half way.
    const Event *source = event->source;
    if (source->thread != thread->id && spin_is_in_turn(source) &&
        source->value != event->location->last->value && !event->is_update)
      return true;
    for (const Event *later = source->later; later; later = later->later)
      if (!spin_is_in_turn(later))
        return true;
  }
  return false;
}

static bool is_overwritten_in_turn(const Event *write, const Event *last) {
  EACH_BACK(event, last, write)
    if (event != write && event->kind == EVENT_WRITE && event->location == write->location)
      return true;
  return false;
}

bool spin_has_mattered(const Thread *thread) {
  const Event *last = thread->last, *first = first_of_turn(last);
  EACH_BACK(write, last, first)
    if (write->kind == EVENT_WRITE && is_overwritten_in_turn(write, last))
      for (const Event *reader = write->first_reader; reader; reader = reader->next_reader)
        if (!spin_is_in_turn(reader))
          return true;
  return !is_undone(first, last);
}
