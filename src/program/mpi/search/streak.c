#include "program/mpi/search/streak.h"

typedef VECTOR(Position) Positions;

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

static Position *find_twin(const Positions *polls, const Event *event) {
  if (streak_poll_of(event).turn > 1)
    VECTOR_EACH (poll, polls)
      if (poll->event->state == event->state &&
          streak_poll_of(poll->event).key == streak_poll_of(event).key)
        return poll;
  return NULL;
}

static void look_ahead(Run *run, Rank *rank, Streak *streak, Positions *polls) {
  for (Node *node = rank->node;;) {
    Node *next = history_child(run->history, node, NULL, 0);
    if (!team_fill(run->team, rank->index, next)) {
      run->halt = HALT_CALLED_OFF;
      return;
    }
    const Event *event = first_step_in(next);
    if (!streak_poll_of(event).turn) {
      streak->last = event->kind == RECORD_SPIN ? NULL : node;
      return;
    }
    Position *twin = find_twin(polls, event);
    if (twin) {
      // The process now stands at the twin's second turn, so succeeding there needs no rewind.
      twin->node = next;
      streak->is_endless = true;
      return;
    }
    VECTOR_PUSH(polls, (Position){next, event});
    node = next;
  }
}

Streak *streak_new(Run *run, Rank *rank) {
  Streak *streak = ARENA_NEW(&run->arena, Streak, 1);
  Position first = {rank->node, run_current_step(rank)->event};
  if (!streak_poll_of(first.event).turn) {
    *streak = (Streak){arena_copy(&run->arena, &first, sizeof first), .count = 1};
    return streak;
  }
  Positions polls = {0};
  VECTOR_PUSH(&polls, first);
  look_ahead(run, rank, streak, &polls);
  run->has_polled = true;
  streak->positions = arena_take(&run->arena, polls.count * sizeof first);
  VECTOR_EACH (poll, &polls)
    if (streak_poll_of(poll->event).turn <= run->options->failed_polls + 1)
      streak->positions[streak->count++] = *poll;
  VECTOR_FREE(&polls);
  return streak;
}

void streak_walk_to(Run *run, Rank *rank, const Node *node) {
  while (rank->node != node) {
    rank->node = history_child(run->history, rank->node, NULL, 0);
    for (rank->cursor = 0; rank->cursor < rank->node->event_count; rank->cursor++)
      run_take_aside(run, rank, &rank->node->events[rank->cursor]);
  }
}
