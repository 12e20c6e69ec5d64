#include "program/explore/frontier.h"

#include "base/interner.h"
#include "base/lock.h"

#include <glib.h>
#include <stdatomic.h>

struct Frontier {
  atomic_int hunger; // Waiting workers less waiting paths. A hint, read without the lock.
  GMutex lock;
  GCond has_work, has_closed;
  VECTOR(Path) paths;
  Interner added_once;
  int workers, waiting;
  bool is_closed;
};

Frontier *frontier_new(int workers) {
  Frontier *frontier = g_new0(Frontier, 1);
  g_mutex_init(&frontier->lock);
  g_cond_init(&frontier->has_work);
  g_cond_init(&frontier->has_closed);
  frontier->workers = workers;
  frontier_add(frontier, (Path){0});
  return frontier;
}

void frontier_free(Frontier *frontier) {
  VECTOR_EACH(path, &frontier->paths)
    VECTOR_FREE(path);
  VECTOR_FREE(&frontier->paths);
  interner_free(&frontier->added_once);
  g_mutex_clear(&frontier->lock);
  g_cond_clear(&frontier->has_work);
  g_cond_clear(&frontier->has_closed);
  g_free(frontier);
}

static void update_hunger(Frontier *frontier) {
  atomic_store_explicit(&frontier->hunger, frontier->waiting - frontier->paths.count,
                        memory_order_relaxed);
}

bool frontier_is_hungry(const Frontier *frontier) {
  return atomic_load_explicit(&frontier->hunger, memory_order_relaxed) > 0;
}

void frontier_add(Frontier *frontier, Path path) {
  LOCKED(&frontier->lock);
  VECTOR_PUSH(&frontier->paths, path);
  update_hunger(frontier);
  g_cond_signal(&frontier->has_work);
}

bool frontier_add_once(Frontier *frontier, Path path) {
  Digest key = {0};
  VECTOR_EACH(level, &path)
    key = hash_digest(&key, sizeof key, level->taken);
  g_mutex_lock(&frontier->lock);
  void **place = interner_place(&frontier->added_once, key);
  bool is_new = !*place;
  *place = frontier;
  g_mutex_unlock(&frontier->lock);
  if (is_new)
    frontier_add(frontier, path);
  else
    VECTOR_FREE(&path);
  return is_new;
}

static void close_locked(Frontier *frontier) {
  frontier->is_closed = true;
  g_cond_broadcast(&frontier->has_work);
  g_cond_broadcast(&frontier->has_closed);
}

bool frontier_take(Frontier *frontier, Path *path) {
  LOCKED(&frontier->lock);
  if (++frontier->waiting == frontier->workers && !frontier->paths.count)
    close_locked(frontier);
  update_hunger(frontier);
  while (!frontier->is_closed && !frontier->paths.count)
    g_cond_wait(&frontier->has_work, &frontier->lock);
  if (frontier->is_closed)
    return false;
  frontier->waiting--;
  *path = frontier->paths.items[--frontier->paths.count];
  update_hunger(frontier);
  return true;
}

void frontier_close(Frontier *frontier) {
  LOCKED(&frontier->lock);
  close_locked(frontier);
}

bool frontier_await_closing(Frontier *frontier, double seconds) {
  LOCKED(&frontier->lock);
  if (!frontier->is_closed)
    g_cond_wait_until(&frontier->has_closed, &frontier->lock,
                      g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC));
  return frontier->is_closed;
}
