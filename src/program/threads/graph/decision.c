#include "program/threads/graph/decision.h"

_Static_assert(sizeof(Sequel) == sizeof(((Level *)0)->notes) - sizeof(int),
               "a level's notes hold a sequel");

// `options` is where the path's share of the last level ends.
void decision_follow(Decision *decision, const Path *path) {
  const Level *level = &path->items[decision->depth];
  decision->taken = level->taken;
  decision->end = level == VECTOR_LAST(path) ? level->options : level->taken + 1;
  memcpy(&decision->sequel, &level->notes[NOTE_SEQUEL], sizeof decision->sequel);
}

static Level level_of(const Decision *decision) {
  Level level = {decision->end, decision->taken,
                 .notes[NOTE_AGE] = decision->attempt ? decision->attempt->age : -1};
  if (decision->event)
    memcpy(&level.notes[NOTE_SEQUEL], &decision->event->sequel, sizeof(Sequel));
  return level;
}

bool decision_share(Decision *top, Path *path) {
  Decision *highest = NULL;
  for (Decision *decision = top; decision; decision = decision->parent)
    if (decision->taken + 1 < decision->end)
      highest = decision;
  if (!highest)
    return false;
  VECTOR_RESERVE(path, highest->depth + 1);
  path->count = highest->depth + 1;
  for (const Decision *decision = highest; decision; decision = decision->parent)
    path->items[decision->depth] = level_of(decision);
  int split = highest->end - (highest->end - highest->taken) / 2;
  *VECTOR_LAST(path) =
      (Level){highest->end, split, .notes[NOTE_AGE] = VECTOR_LAST(path)->notes[NOTE_AGE]};
  highest->end = split;
  return true;
}
