// check: -- seen_busy_twice
// expect: assertion
// check: -- checked_wait
// expect: holds
// check: -- dead_stack
// expect: memory|data-race|crash
// check: -- toggle
// expect: assertion
// check: -- cond_destroy
// expect: misuse|deadlock
// Loops that others can watch, and objects that end too soon.
#include "frame.h"
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER,
                       checked = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static atomic_int stop, lamp;
int plain, *dangling;
static void late(void) {
  bool s = IS("late_race_sleep"), a = IS("late_assert");
  for (int i = 0; !stop; i++) {
    if (i == 5) {
      plain = 1;
      assert(!a);
    }
    if (s)
      usleep(10);
  }
}
static void stopper(void) {
  printf("%d", IS("late_assert") ? 0 : plain);
  stop = 1;
}
static void holder(void) {
  plain = 1;
  pthread_mutex_lock(&mutex);
}
static void trier(void) {
  if (pthread_mutex_trylock(&mutex))
    plain = 2;
  else
    pthread_mutex_unlock(&mutex);
}
static void poller(void) {
  while (!stop) {
    pthread_mutex_lock(&mutex);
    pthread_mutex_unlock(&mutex);
  }
}
static bool busy(void) {
  return pthread_mutex_trylock(&mutex) || pthread_mutex_unlock(&mutex);
}
static void prober(void) {
  assert(!(busy() && !busy() && busy() && !busy() && busy()));
  stop = 1;
}
static void e1(void) {
  errno = 1;
  stop++;
  assert(errno == 1);
}
static void e2(void) {
  errno = 2;
  stop++;
  assert(errno == 2);
}
static void idle(void) {
}
static void waiter(void) {
  int n = 0, most = IS("watchdog") ? 1 : 2;
  pthread_mutex_lock(&mutex);
  while (!plain) {
    struct timespec d = in_seconds(1);
    n += !!pthread_cond_timedwait(&changed, &mutex, &d);
    assert(n < most);
  }
  pthread_mutex_unlock(&mutex);
}
static void slow(void) {
  sleep(10);
  pthread_mutex_lock(&mutex);
  plain = 1;
  pthread_cond_signal(&changed);
  pthread_mutex_unlock(&mutex);
}
static void leak(void) {
  int local = 1;
  dangling = &local;
}
static void toggle(void) {
  while (!stop)
    lamp ^= 1;
}
static void watch(void) {
  assert(!(lamp && !lamp && lamp && !lamp && lamp));
  stop = 1;
}
static void sleeper(void) {
  pthread_mutex_lock(&mutex);
  stop = 1;
  while (!plain)
    pthread_cond_wait(&changed, &mutex);
  pthread_mutex_unlock(&mutex);
}
static void destroyer(void) {
  while (!stop) {
  }
  pthread_mutex_lock(&mutex);
  pthread_cond_destroy(&changed);
  plain = 1;
  pthread_cond_signal(&changed);
  pthread_mutex_unlock(&mutex);
}
static void body(void) {
  if (strstr(variant, "late"))
    TOGETHER(late, stopper);
  if (IS("trylock_race"))
    TOGETHER(holder, trier);
  if (IS("seen_busy_twice"))
    TOGETHER(poller, prober);
  if (IS("checked_wait"))
    assert(pthread_cond_wait(&changed, &checked) == EPERM);
  if (IS("errno"))
    TOGETHER(e1, e2);
  if (IS("many_in_turn"))
    for (int i = 0; i < 300; i++)
      TOGETHER(idle);
  if (IS("watchdog") || IS("two_timeouts"))
    TOGETHER(waiter, slow);
  if (IS("dead_stack")) {
    TOGETHER(leak);
    printf("%d", *dangling);
  }
  if (IS("toggle"))
    TOGETHER(toggle, watch);
  if (IS("cond_destroy"))
    TOGETHER(sleeper, destroyer);
}
