// check:
// expect: holds outputs=1 prints="results=-1,5 set_up=1 dropped=2"
// check: -- signal
// expect: deadlock
// The threads of C11.
#include "frame.h"
#include <threads.h>

static once_flag once = ONCE_FLAG_INIT;
static mtx_t mutex;
static cnd_t changed;
static tss_t key;
static atomic_int dropped;
static int set_up, is_open;

static void drop(void *value) {
  dropped += value != NULL;
}

static void prepare(void) {
  set_up++;
  tss_create(&key, drop);
}

static int worker(void *exits) {
  call_once(&once, prepare);
  tss_set(key, &key);
  mtx_lock(&mutex);
  while (!is_open)
    cnd_wait(&changed, &mutex);
  assert(mtx_trylock(&mutex) == thrd_busy);
  mtx_unlock(&mutex);
  if (exits)
    thrd_exit(5);
  return -1;
}

static void body(void) {
  thrd_t threads[2];
  int results[2];
  mtx_init(&mutex, mtx_timed);
  cnd_init(&changed);
  for (int i = 0; i < 2; i++)
    thrd_create(&threads[i], worker, i ? &key : NULL);
  thrd_yield();
  mtx_lock(&mutex);
  is_open = 1;
  mtx_unlock(&mutex);
  (IS("signal") ? cnd_signal : cnd_broadcast)(&changed);
  for (int i = 0; i < 2; i++)
    thrd_join(threads[i], &results[i]);
  printf("results=%d,%d set_up=%d dropped=%d\n", results[0], results[1], set_up, dropped);
}
