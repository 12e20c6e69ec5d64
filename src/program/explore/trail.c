#include "program/explore/trail.h"

#include "program/explore/frontier.h"

void trail_begin(Trail *trail, Path path) {
  VECTOR_FREE(&trail->path);
  trail->path = path;
  trail->depth = 0;
  trail->shared_levels = path.count ? path.count - 1 : 0;
}

int trail_choose(Trail *trail, int options) {
  if (trail->depth == trail->path.count)
    VECTOR_PUSH(&trail->path, (Level){.options = options});
  const Level *level = &trail->path.items[trail->depth++];
  trail->has_diverged |= level->options != options;
  return trail->has_diverged ? 0 : level->taken;
}

static double weight_down_to(const Trail *trail, int depth) {
  double weight = 1;
  for (int level = 0; level < depth; level++)
    weight /= trail->path.items[level].options;
  return weight;
}

double trail_weight(const Trail *trail) {
  return weight_down_to(trail, trail->path.count);
}

static Path branches_from(const Trail *trail, int level, int first) {
  Path path = {0};
  for (int i = 0; i < level; i++)
    VECTOR_PUSH(&path, trail->path.items[i]);
  VECTOR_PUSH(&path, (Level){trail->path.items[level].options, .taken = first});
  return path;
}

// Several workers may be below a shared level, and each may see the need to wait there.
static bool share_waiting(Trail *trail, int level) {
  return frontier_add_once(trail->frontier,
                           branches_from(trail, level, trail->path.items[level].options));
}

void trail_allow_waiting(Trail *trail, int level) {
  if (!trail_could_allow_waiting(trail, level))
    return;
  trail->path.items[level].may_wait = true;
  if (level >= trail->shared_levels || share_waiting(trail, level))
    trail->added_weight += weight_down_to(trail, level + 1);
}

static bool has_branches_left(const Level *level) {
  return level->taken + 1 < level->options + level->may_wait;
}

bool trail_advance(Trail *trail) {
  trail->depth = 0;
  while (trail->path.count > trail->shared_levels && !has_branches_left(VECTOR_LAST(&trail->path)))
    trail->path.count--;
  if (trail->path.count == trail->shared_levels)
    return false;
  VECTOR_LAST(&trail->path)->taken++;
  return true;
}

void trail_share(Trail *trail) {
  for (int index = trail->shared_levels; index < trail->path.count; index++) {
    const Level *level = &trail->path.items[index];
    if (!has_branches_left(level))
      continue;
    if (level->taken + 1 < level->options)
      frontier_add(trail->frontier, branches_from(trail, index, level->taken + 1));
    if (level->may_wait)
      share_waiting(trail, index);
    trail->shared_levels = index + 1;
    return;
  }
}
