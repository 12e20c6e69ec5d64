// check: -- cleanup
// expect: holds outputs=1 prints="inner outer key key "
// check: -- main_cleanup
// expect: holds outputs=1 prints="inner outer key key last "
// check: -- detached
// expect: holds outputs=1 prints="7 "
// check: -- exit_hides_nothing
// expect: assertion
// check: -- exit_with_waiter
// expect: holds
// check: -- exit_with_spinner
// expect: holds
// check: -- exit_handler_races
// expect: data-race says=value
// check: -- exit_from_thread
// expect: holds never="joined"
// check: -- main_leaves_waiter
// expect: deadlock
// check: -- nested
// expect: holds outputs=1 prints="3 "
// check: -- many
// expect: holds outputs=1 prints="64 " executions=1
// check: -- overflow
// expect: crash says=stack
// The ways in which threads begin and end.
#include "frame.h"
#include <semaphore.h>

static pthread_key_t key;
static pthread_t main_thread;
static sem_t done;
static atomic_int flag;
static int value, cells[64];

static void say(void *text) {
  printf("%s ", (char *)text);
}

static void drop(void *again) {
  say("key");
  if (again == &key)
    pthread_setspecific(key, &value);
}

static void leave(void) {
  pthread_setspecific(key, &key);
  pthread_cleanup_push(say, "outer");
  pthread_cleanup_push(say, "inner");
  pthread_exit(NULL);
  pthread_cleanup_pop(false);
  pthread_cleanup_pop(false);
}

static void last(void) {
  pthread_join(main_thread, NULL);
  say("last");
}

static void at_exit(void) {
  value++;
  say("atexit");
}

static void detached(void) {
  pthread_detach(pthread_self());
  value = 7;
  sem_post(&done);
}

static void doubter(void) {
  assert(!flag);
}

static void waiter(void) {
  sem_wait(&done);
}

static void spinner(void) {
  while (!flag) {
  }
}

static void quitter(void) {
  exit(0);
}

static void nest(void) {
  if (++value < 3)
    TOGETHER(nest);
}

static void *fill(void *cell) {
  *(int *)cell = 1;
  return NULL;
}

static int descend(volatile char *above) {
  volatile char frame[512] = {*above};
  return value ? 0 : descend(frame) + frame[1];
}

static void overflow(void) {
  descend("");
}

static void many(void) {
  pthread_t threads[64];
  for (int i = 0; i < 64; i++)
    pthread_create(&threads[i], NULL, fill, &cells[i]);
  for (int i = 0; i < 64; i++) {
    pthread_join(threads[i], NULL);
    value += cells[i];
  }
}

static void body(void) {
  pthread_key_create(&key, drop);
  sem_init(&done, 0, 0);
  main_thread = pthread_self();
  if (IS("exit_handler_races"))
    atexit(at_exit);
  if (IS("cleanup"))
    TOGETHER(leave);
  if (IS("main_cleanup")) {
    start(last);
    leave();
  }
  if (IS("detached")) {
    start(detached);
    waiter();
  }
  if (IS("exit_hides_nothing")) {
    start(doubter);
    flag = 1;
  }
  if (IS("exit_with_waiter") || IS("main_leaves_waiter"))
    start(waiter);
  if (IS("main_leaves_waiter"))
    pthread_exit(NULL);
  if (IS("exit_with_spinner"))
    start(spinner);
  if (IS("exit_handler_races")) {
    start(detached);
    return;
  }
  if (IS("exit_from_thread")) {
    TOGETHER(quitter);
    say("joined");
  }
  if (IS("nested"))
    nest();
  if (IS("many"))
    many();
  if (IS("overflow"))
    TOGETHER(overflow);
  printf("%d ", value);
}
