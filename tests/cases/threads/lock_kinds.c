// check: -- recursive
// expect: holds outputs=1 prints="count=4"
// check: -- errorcheck
// expect: holds outputs=1 prints="count=2"
// check: -- try
// expect: holds outputs=2 prints="count=1" prints="count=2"
// check: -- timed
// expect: holds outputs=2 prints="count=1" prints="count=2"
// check: -- retry
// expect: holds outputs=1 prints="count=2"
// check: -- spin
// expect: holds outputs=1 prints="count=2"
// check: -- spin_try
// expect: holds outputs=2 prints="count=1" prints="count=2"
// check: -- readers
// expect: holds outputs=2 prints="count=0" prints="count=1"
// check: -- try_write
// expect: holds outputs=2 prints="count=0" prints="count=1"
// check: -- write_as_reader
// expect: data-race says=count
// Each kind of lock, and each way to take it.
#include "frame.h"

static pthread_mutex_t plain = PTHREAD_MUTEX_INITIALIZER, checked;
static pthread_mutex_t nested = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static pthread_rwlock_t shared = PTHREAD_RWLOCK_INITIALIZER;
static pthread_spinlock_t spin;
static atomic_int inside, overlapped;
static int count;

static void recursive(void) {
  pthread_mutex_lock(&nested);
  assert(!pthread_mutex_trylock(&nested));
  count++;
  pthread_mutex_unlock(&nested);
  count++;
  pthread_mutex_unlock(&nested);
  assert(pthread_mutex_unlock(&nested) == EPERM);
}

static void errorcheck(void) {
  assert(pthread_mutex_unlock(&checked) == EPERM);
  pthread_mutex_lock(&checked);
  assert(pthread_mutex_lock(&checked) == EDEADLK);
  assert(pthread_mutex_trylock(&checked) == EBUSY);
  count++;
  pthread_mutex_unlock(&checked);
}

static void attempt(void) {
  struct timespec deadline = in_seconds(5);
  int error;
  do
    error =
        IS("timed") ? pthread_mutex_timedlock(&plain, &deadline) : pthread_mutex_trylock(&plain);
  while (error && IS("retry"));
  if (error) {
    assert(IS("timed") ? error == ETIMEDOUT && in_seconds(0).tv_sec >= deadline.tv_sec
                       : error == EBUSY);
    return;
  }
  count++;
  pthread_mutex_unlock(&plain);
}

static void spinner(void) {
  if (IS("spin") ? pthread_spin_lock(&spin) : pthread_spin_trylock(&spin))
    return;
  count++;
  pthread_spin_unlock(&spin);
}

static void reader(void) {
  pthread_rwlock_rdlock(&shared);
  if (IS("write_as_reader"))
    count++;
  if (inside++)
    overlapped = 1;
  inside--;
  pthread_rwlock_unlock(&shared);
}

static void writer(void) {
  if (pthread_rwlock_trywrlock(&shared))
    return;
  assert(!inside);
  count++;
  pthread_rwlock_unlock(&shared);
}

static void body(void) {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ERRORCHECK);
  pthread_mutex_init(&checked, &attributes);
  pthread_spin_init(&spin, PTHREAD_PROCESS_PRIVATE);
  if (IS("recursive"))
    TOGETHER(recursive, recursive);
  if (IS("errorcheck"))
    TOGETHER(errorcheck, errorcheck);
  if (IS("try") || IS("timed") || IS("retry"))
    TOGETHER(attempt, attempt);
  if (IS("spin") || IS("spin_try"))
    TOGETHER(spinner, spinner);
  if (IS("readers") || IS("write_as_reader"))
    TOGETHER(reader, reader);
  if (IS("try_write"))
    TOGETHER(reader, writer);
  printf("count=%d\n", count + overlapped);
}
