// check: -- timed
// expect: holds outputs=3 prints="ready=1 late=0" prints="ready=0 late=1" prints="ready=1 late=1"
// check: -- timed_alone
// expect: holds outputs=1 prints="ready=0 late=1"
// check: -- patient
// expect: holds outputs=1
// check: -- three_tries
// expect: holds outputs=1 prints="tries=3"
// check: -- broadcast
// expect: holds outputs=1
// check: -- signal
// expect: deadlock
// check: --surprises 0 -- choice
// expect: holds outputs=2 prints="first=1" prints="first=2"
// Time-outs, broadcasts, and the choice that a signal makes among its waiters.
#include "frame.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER, arrived = PTHREAD_COND_INITIALIZER;
static int ready, waiting, first;

static void announce(void) {
  pthread_mutex_lock(&mutex);
  ready = 1;
  if (IS("broadcast"))
    pthread_cond_broadcast(&changed);
  else
    pthread_cond_signal(&changed);
  pthread_mutex_unlock(&mutex);
}

static void waiter(void) {
  pthread_mutex_lock(&mutex);
  while (!ready)
    pthread_cond_wait(&changed, &mutex);
  pthread_mutex_unlock(&mutex);
}

static void timed(void) {
  struct timespec deadline = in_seconds(1);
  int error = 0;
  pthread_mutex_lock(&mutex);
  while (!ready && !error)
    error = pthread_cond_timedwait(&changed, &mutex, &deadline);
  printf("ready=%d late=%d\n", ready, error == ETIMEDOUT);
  pthread_mutex_unlock(&mutex);
}

static void patient(void) {
  bool is_limited = IS("three_tries");
  int tries = 0;
  pthread_mutex_lock(&mutex);
  while (!ready && tries < 3) {
    struct timespec deadline = in_seconds(1);
    tries += pthread_cond_timedwait(&changed, &mutex, &deadline) && is_limited;
  }
  pthread_mutex_unlock(&mutex);
  printf("tries=%d\n", tries);
}

static void in_line(void) {
  pthread_mutex_lock(&mutex);
  int place = ++waiting;
  pthread_cond_signal(&arrived);
  pthread_cond_wait(&changed, &mutex);
  first = first ? first : place;
  pthread_cond_signal(&changed);
  pthread_mutex_unlock(&mutex);
}

static void usher(void) {
  pthread_mutex_lock(&mutex);
  while (waiting < 2)
    pthread_cond_wait(&arrived, &mutex);
  pthread_cond_signal(&changed);
  pthread_mutex_unlock(&mutex);
}

static void body(void) {
  if (IS("timed"))
    TOGETHER(timed, announce);
  if (IS("timed_alone"))
    TOGETHER(timed);
  if (IS("patient"))
    TOGETHER(patient, announce);
  if (IS("three_tries"))
    TOGETHER(patient);
  if (IS("broadcast") || IS("signal"))
    TOGETHER(waiter, waiter, announce);
  if (IS("choice"))
    TOGETHER(in_line, in_line, usher);
  printf("first=%d\n", first);
}
