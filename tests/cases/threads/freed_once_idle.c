// check: -- condition
// expect: holds
// check: -- barrier
// expect: holds
// check: -- semaphore
// expect: holds
// check: -- mutex
// expect: holds
// POSIX lets an object be destroyed and freed as soon as no thread is blocked on it.
#include "frame.h"
#include <semaphore.h>

static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER, *mutex;
static pthread_cond_t *condition;
static pthread_barrier_t *barrier;
static sem_t *semaphore;
static int users = 2;

static void waiter(void) {
  pthread_mutex_lock(&guard);
  while (condition)
    pthread_cond_wait(condition, &guard);
  pthread_mutex_unlock(&guard);
}

static void waker(void) {
  pthread_mutex_lock(&guard);
  pthread_cond_t *old = condition;
  condition = NULL;
  pthread_cond_broadcast(old);
  pthread_mutex_unlock(&guard);
  pthread_cond_destroy(old);
  free(old);
}

static void meet(void) {
  if (pthread_barrier_wait(barrier)) {
    pthread_barrier_destroy(barrier);
    free(barrier);
  }
}

static void post(void) {
  sem_post(semaphore);
}

static void take(void) {
  sem_wait(semaphore);
  sem_destroy(semaphore);
  free(semaphore);
}

static void leave(void) {
  pthread_mutex_lock(mutex);
  bool is_last = !--users;
  pthread_mutex_unlock(mutex);
  if (is_last) {
    pthread_mutex_destroy(mutex);
    free(mutex);
  }
}

static void body(void) {
  pthread_cond_init(condition = malloc(sizeof *condition), NULL);
  pthread_barrier_init(barrier = malloc(sizeof *barrier), NULL, 2);
  sem_init(semaphore = malloc(sizeof *semaphore), 0, 0);
  pthread_mutex_init(mutex = malloc(sizeof *mutex), NULL);
  if (IS("condition"))
    TOGETHER(waiter, waker);
  if (IS("barrier"))
    TOGETHER(meet, meet);
  if (IS("semaphore"))
    TOGETHER(take, post);
  if (IS("mutex"))
    TOGETHER(leave, leave);
}
