// check: -- timed
// expect: livelock
// check: -- pollers
// expect: livelock
// check: -- poller
// expect: livelock
// Nobody ever sets `ready`.
#include "frame.h"
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
int ready;
static void timed(void) {
  pthread_mutex_lock(&mutex);
  while (!ready) {
    struct timespec deadline = in_seconds(1);
    pthread_cond_timedwait(&changed, &mutex, &deadline);
  }
  pthread_mutex_unlock(&mutex);
}
static void poller(void) {
  for (int seen = 0; !seen;) {
    pthread_mutex_lock(&mutex);
    seen = ready;
    pthread_mutex_unlock(&mutex);
  }
}
static void body(void) {
  if (IS("timed"))
    TOGETHER(timed);
  if (IS("poller"))
    TOGETHER(poller);
  if (IS("pollers"))
    TOGETHER(poller, poller);
}
