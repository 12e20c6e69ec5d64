#include "program/mpi/search/streak.h"

// The polls that follow each other as long as all fail, and how that ends.
typedef struct {
  VECTOR(Position) polls;
  Node *last;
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
  VECTOR_EACH (position, &chain->polls) {
    bool is_tried = streak_poll_of(position->event).turn <= run->options->failed_polls + 1 ||
                    (in_loop && !chain->spin);
    if (is_tried && is_in_loop(chain, position) == in_loop)
      streak->positions[streak->count++] = *position;
  }
  return streak;
}

Streak *streak_new(Run *run, Rank *rank) {
  Position first = {run_current_step(rank)->event, rank->node, rank->node};
  if (!streak_poll_of(first.event).turn) {
    Streak single = {arena_copy(&run->arena, &first, sizeof first), .count = 1};
    return arena_copy(&run->arena, &single, sizeof single);
  }
  run->has_polled = true;
  Chain chain = {.cycle_start = -1};
  VECTOR_PUSH(&chain.polls, first);
  look_ahead(run, rank, &chain);
  Streak *once = select_polls(run, &chain, false);
  once->last = chain.last;
  if (!chain.last) {
    once->loop = select_polls(run, &chain, true);
    once->loop->is_endless = !chain.spin;
  }
  VECTOR_FREE(&chain.polls);
  return once->count ? once : once->loop;
}

void streak_walk_to(Run *run, Rank *rank, const Node *node) {
  while (rank->node != node) {
    rank->node = history_child(run->history, rank->node, NULL, 0);
    for (rank->cursor = 0; rank->cursor < rank->node->event_count; rank->cursor++)
      run_take_aside(run, rank, &rank->node->events[rank->cursor]);
  }
}

void streak_enter_loop(Run *run, Rank *rank) {
  Step *step = run_current_step(rank);
  int printed = rank->printed.count;
  step->streak = step->streak->loop;
  step->event = step->streak->positions[0].event;
  streak_walk_to(run, rank, step->streak->positions[0].node);
  for (; printed < rank->printed.count; printed++)
    rank->printed.items[printed].step = rank->completed;
}
