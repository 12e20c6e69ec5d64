// check: -- exchange
// expect: holds outputs=1 prints="count=3"
// check: -- back_off
// expect: holds outputs=1 prints="count=2"
// check: -- polling
// expect: holds outputs=1 prints="count=1"
// check: -- peterson
// expect: holds outputs=1 prints="count=2"
// check: -DSTORE=memory_order_release -- peterson
// expect: data-race says=count
// check: -DSTORE=memory_order_release --memory-model sc -- peterson
// expect: holds
// check: -- dekker
// expect: holds outputs=1 prints="count=2"
// check: -DSTORE=memory_order_release --memory-model tso -- dekker
// expect: data-race says=count
// check: -- sleeping
// expect: holds outputs=1 prints="count=1"
// check: -- deadline
// expect: holds outputs=2 prints="late" prints="in time"
// check: -- sleep_orders_nothing
// expect: data-race says=count
// Waiting loops of many shapes.
#include "frame.h"

#ifndef STORE
#define STORE memory_order_seq_cst
#endif
#define SET(atomic, value) atomic_store_explicit(&(atomic), value, STORE)

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_int flag, wants[2], turn;
static int count;

static void exchange(void) {
  while (atomic_exchange_explicit(&flag, 1, memory_order_acquire)) {
  }
  count++;
  atomic_store_explicit(&flag, 0, memory_order_release);
}

static void back_off(void) {
  for (int delay = 1; atomic_exchange(&flag, 1); delay = delay < 1024 ? 2 * delay : delay)
    usleep(delay);
  count++;
  flag = 0;
}

static void poll_count(void) {
  for (int seen = 0; !seen;) {
    pthread_mutex_lock(&mutex);
    seen = count;
    pthread_mutex_unlock(&mutex);
  }
}

static void raise_count(void) {
  pthread_mutex_lock(&mutex);
  count++;
  pthread_mutex_unlock(&mutex);
  flag = 1;
}

static void peterson(int me) {
  SET(wants[me], 1);
  SET(turn, !me);
  while (wants[!me] && turn != me) {
  }
  count++;
  SET(wants[me], 0);
}

static void dekker(int me) {
  SET(wants[me], 1);
  while (wants[!me])
    if (turn != me) {
      SET(wants[me], 0);
      while (turn != me) {
      }
      SET(wants[me], 1);
    }
  count++;
  SET(turn, !me);
  SET(wants[me], 0);
}

static void left(void) {
  (IS("dekker") ? dekker : peterson)(0);
}

static void right(void) {
  (IS("dekker") ? dekker : peterson)(1);
}

static void sleeping(void) {
  while (!flag)
    usleep(1000);
  assert(count);
}

static void deadline(void) {
  time_t end = time(NULL) + 2;
  int seen;
  while (!(seen = flag) && time(NULL) < end)
    usleep(1000);
  puts(seen ? "in time" : "late");
}

static void hopeful(void) {
  sleep(1);
  assert(count < 2);
}

static void body(void) {
  if (IS("exchange"))
    TOGETHER(exchange, exchange, exchange);
  if (IS("back_off"))
    TOGETHER(back_off, back_off);
  if (IS("polling"))
    TOGETHER(poll_count, raise_count);
  if (IS("peterson") || IS("dekker"))
    TOGETHER(left, right);
  if (IS("sleeping"))
    TOGETHER(sleeping, raise_count);
  if (IS("deadline"))
    TOGETHER(deadline, raise_count);
  if (IS("sleep_orders_nothing"))
    TOGETHER(hopeful, raise_count);
  printf("count=%d\n", count);
}
