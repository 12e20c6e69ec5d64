// check: -- try
// expect: holds outputs=2 prints="got 7" prints="empty"
// check: -- timed
// expect: holds outputs=2 prints="got 7" prints="empty"
// check: -- rounds
// expect: holds outputs=1 prints="leaders=4"
// check: -- one_barrier
// expect: data-race
// check: -- odd_one_out
// expect: deadlock
// A semaphore is tried, and a barrier is used again.
#include "frame.h"
#include <semaphore.h>

static sem_t items;
static pthread_barrier_t barrier;
static atomic_int leaders;
static int item, cells[2];

static void post(void) {
  item = 7;
  sem_post(&items);
}

static void take(void) {
  struct timespec deadline = in_seconds(1);
  if (!(IS("try") ? sem_trywait(&items) : sem_timedwait(&items, &deadline)))
    printf("got %d\n", item);
  else if (errno == (IS("try") ? EAGAIN : ETIMEDOUT))
    puts("empty");
}

static void meet(void) {
  if (pthread_barrier_wait(&barrier))
    leaders++;
}

static void rounds(int me) {
  for (int round = 1; round <= 2; round++) {
    cells[me] = round;
    meet();
    assert(cells[!me] >= round);
    if (IS("rounds"))
      meet();
  }
}

static void left(void) {
  rounds(0);
}

static void right(void) {
  rounds(1);
}

static void body(void) {
  sem_init(&items, 0, 0);
  pthread_barrier_init(&barrier, NULL, 2);
  if (IS("try") || IS("timed"))
    TOGETHER(take, post);
  else if (IS("odd_one_out"))
    TOGETHER(meet, meet, meet);
  else
    TOGETHER(left, right);
  printf("leaders=%d\n", leaders);
}
