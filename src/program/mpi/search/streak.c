#include "program/mpi/search/streak.h"

// The polls that follow each other as long as all fail, and how that ends.
typedef struct {
  VECTOR(Position) polls;
  Node *last;
  bool needs_haste;
  int cycle_start;   // The poll whose state comes again, or -1.
  const Event *spin; // Or the record that ends the wait for either.
} Chain;

Poll streak_poll_of(const Event *event) {
  if (event->kind == RECORD_WAIT)
    return ((const Wait *)event->body)->poll;
  return event->kind == RECORD_PROBE ? ((const Probe *)event->body)->poll : (Poll){0};
}

static const Event *first_step_in(const Node *node) {
  const Event *event = node->events;
  while (run_is_aside(event))
    event++;
  return event;
}

static int find_twin(const Chain *chain, const Event *event) {
  for (int i = 0; streak_poll_of(event).turn > 1 && i < chain->polls.count; i++) {
    const Event *other = chain->polls.items[i].event;
    if (other->state == event->state && streak_poll_of(other).key == streak_poll_of(event).key)
      return i;
  }
  return -1;
}

static Part haste(int64_t nanoseconds) {
  return (Part){{POLL_FAILS_IN_HASTE, nanoseconds, 0}, NULL};
}

// A loop that watches the clock may have a deadline that is too far off to reach at normal speed.
static void try_in_haste(Run *run, const Rank *rank, Chain *chain) {
  Part answer = haste(0);
  Node *node = VECTOR_LAST(&chain->polls)->node,
       *next = history_child(run->history, node, &answer, 1);
  if (!team_fill(run->team, rank->index, next)) {
    run->halt = HALT_CALLED_OFF;
  } else if (first_step_in(next)->kind != RECORD_SPIN) {
    chain->spin = NULL;
    chain->last = node;
    chain->needs_haste = true;
  }
}

static void look_ahead(Run *run, const Rank *rank, Chain *chain) {
  for (;;) {
    Node *node = VECTOR_LAST(&chain->polls)->node,
         *next = history_child(run->history, node, NULL, 0);
    if (!team_fill(run->team, rank->index, next)) {
      run->halt = HALT_CALLED_OFF;
      return;
    }
    const Event *event = first_step_in(next);
    if (!streak_poll_of(event).turn) {
      chain->spin = event->kind == RECORD_SPIN ? event : NULL;
      chain->last = chain->spin ? NULL : node;
      if (chain->spin && ((const Spin *)event->body)->has_read_clock)
        try_in_haste(run, rank, chain);
      return;
    }
    if ((chain->cycle_start = find_twin(chain, event)) >= 0) {
      // The process now stands at the twin's second turn, so succeeding there needs no rewind.
      chain->polls.items[chain->cycle_start].success = next;
      return;
    }
    VECTOR_PUSH(&chain->polls, (Position){event, next, next});
  }
}

static bool is_in_loop(const Chain *chain, const Position *position) {
  uint64_t key = streak_poll_of(position->event).key;
  for (size_t i = 0; chain->spin && i < chain->spin->data->size / sizeof key; i++)
    if (((const uint64_t *)chain->spin->data->bytes)[i] == key)
      return true;
  return chain->cycle_start >= 0 && position >= chain->polls.items + chain->cycle_start;
}

static Streak *select_polls(Run *run, const Chain *chain, bool in_loop) {
  Streak *streak = ARENA_NEW(&run->arena, Streak, 1);
  streak->positions = arena_take(&run->arena, chain->polls.count * sizeof(Position));
  VECTOR_EACH(position, &chain->polls) {
    bool is_tried = streak_poll_of(position->event).turn <= run->options->failed_polls + 1 ||
                    (in_loop && !chain->spin);
    if (is_tried && is_in_loop(chain, position) == in_loop)
      streak->positions[streak->count++] = *position;
  }
  return streak;
}

enum { LONGEST_CYCLE = 64 };

// A probe takes nothing, so a loop can go round for ever although its probes succeed. Its options
// were all tried when it was first in this state. Returns NULL unless the rank has been here
// before.
static Streak *park_if_repeated(Run *run, const Rank *rank, const Event *event) {
  for (int i = rank->completed - 1; i >= MAX(0, rank->completed - LONGEST_CYCLE); i--) {
    const Step *step = &rank->steps.items[i];
    if (step->event->kind != RECORD_PROBE || !step->first_poll)
      return NULL;
    if (step->first_poll->state != event->state ||
        streak_poll_of(step->first_poll).key != streak_poll_of(event).key)
      continue;
    Streak *streak = ARENA_NEW(&run->arena, Streak, 1);
    streak->positions = ARENA_NEW(&run->arena, Position, rank->failures.count);
    streak->is_parked = true;
    for (int j = rank->failures.count - 1; j >= 0 && rank->failures.items[j].step >= i; j--)
      streak->positions[streak->count++].event = rank->failures.items[j].event;
    return streak;
  }
  return NULL;
}

Streak *streak_new(Run *run, Rank *rank) {
  Position first = {run_current_step(rank)->event, rank->node, rank->node};
  if (!streak_poll_of(first.event).turn) {
    Streak single = {arena_copy(&run->arena, &first, sizeof first), .count = 1};
    return arena_copy(&run->arena, &single, sizeof single);
  }
  run->has_polled = true;
  run_current_step(rank)->first_poll = first.event;
  Streak *parked = park_if_repeated(run, rank, first.event);
  if (parked)
    return parked;
  Chain chain = {.cycle_start = -1};
  VECTOR_PUSH(&chain.polls, first);
  look_ahead(run, rank, &chain);
  Streak *once = select_polls(run, &chain, false);
  once->last = chain.last;
  once->needs_haste = chain.needs_haste;
  if (!chain.last) {
    once->loop = select_polls(run, &chain, true);
    once->loop->is_slow = chain.spin && ((const Spin *)chain.spin->body)->is_slow;
  }
  VECTOR_FREE(&chain.polls);
  return once->count ? once : once->loop;
}

static void walk_to(Run *run, Rank *rank, const Node *node) {
  while (rank->node != node) {
    VECTOR_PUSH(&rank->failures,
                (EventInStep){rank->completed, &rank->node->events[rank->node->event_count - 1]});
    rank->node = history_child(run->history, rank->node, NULL, 0);
    for (rank->cursor = 0; rank->cursor < rank->node->event_count; rank->cursor++)
      run_take_aside(run, rank, &rank->node->events[rank->cursor]);
  }
}

// The extra turn on the way to `success` changes nothing, so its failures do not count.
void streak_succeed_at(Run *run, Rank *rank, int index) {
  Step *step = run_current_step(rank);
  const Position *position = &step->streak->positions[index];
  if (!rank->picked.count)
    walk_to(run, rank, position->node);
  int failures = rank->failures.count;
  walk_to(run, rank, position->success);
  rank->failures.count = failures;
  step->event = position->event;
}

void streak_give_up(Run *run, Rank *rank, int64_t nanoseconds) {
  Step *step = run_current_step(rank);
  step->gave_up = true;
  walk_to(run, rank, step->streak->last);
  if (step->streak->needs_haste || nanoseconds)
    VECTOR_PUSH(&run->parts, haste(nanoseconds));
  run_answer(run, rank);
}

void streak_enter_loop(Run *run, Rank *rank) {
  Step *step = run_current_step(rank);
  int printed = rank->printed.count;
  step->streak = step->streak->loop;
  step->event = step->streak->positions[0].event;
  walk_to(run, rank, step->streak->positions[0].node);
  for (; printed < rank->printed.count; printed++)
    rank->printed.items[printed].step = rank->completed;
}
