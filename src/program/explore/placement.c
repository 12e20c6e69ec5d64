#include "program/explore/placement.h"

#include "base/lock.h"
enum { WINDOW_EXCHANGES = 64, WINDOW_MICROSECONDS = 20000, SHORT_MICROSECONDS = 100 };

void placement_follow(const Placement *placement, pid_t process) {
  cpu_set_t processors = placement->exploration->processors;
  if (placement->is_gathered) {
    CPU_ZERO(&processors);
    CPU_SET(placement->processor, &processors);
  }
  sched_setaffinity(process, sizeof processors, &processors);
}

// The search starts where the kernel has put us, which keeps clear of other busy programs.
static bool gather(Placement *placement) {
  Exploration *exploration = placement->exploration;
  LOCKED(&exploration->lock);
  for (int i = 0, here = MAX(sched_getcpu(), 0); i < CPU_SETSIZE; i++) {
    placement->processor = (here + i) % CPU_SETSIZE;
    if (CPU_ISSET(placement->processor, &exploration->free_processors)) {
      CPU_CLR(placement->processor, &exploration->free_processors);
      placement->is_gathered = true;
      placement_follow(placement, 0);
      return true;
    }
  }
  return false;
}

void placement_release(Placement *placement) {
  if (!placement->is_gathered)
    return;
  LOCKED(&placement->exploration->lock);
  CPU_SET(placement->processor, &placement->exploration->free_processors);
  placement->is_gathered = false;
  placement_follow(placement, 0);
}

bool placement_adapt(Placement *placement) {
  int64_t now = g_get_monotonic_time(), elapsed = now - placement->window_start;
  if (++placement->exchanges < WINDOW_EXCHANGES && elapsed < WINDOW_MICROSECONDS)
    return false;
  // Moving costs time too, so it takes a clear difference to move back.
  int64_t limit = placement->is_gathered ? 3 * SHORT_MICROSECONDS : SHORT_MICROSECONDS;
  bool is_talkative = elapsed < limit * placement->exchanges;
  placement->exchanges = 0;
  placement->window_start = now;
  if (is_talkative == placement->is_gathered)
    return false;
  if (is_talkative)
    return gather(placement);
  placement_release(placement);
  return true;
}
