// check: -- relock
// expect: deadlock|misuse
// check: -- abandoned
// expect: deadlock
// check: -- destroy_locked
// expect: misuse
// check: -- destroyed
// expect: misuse
// check: -- destroy_early
// expect: misuse|data-race
// check: -- upgrade
// expect: deadlock|misuse
// check: -- unlock_rwlock
// expect: misuse
// check: -- unlock_spin
// expect: misuse
// check: -- wait_unlocked
// expect: misuse
// check: -- join_twice
// expect: misuse
// check: -- join_detached
// expect: misuse
// What POSIX leaves undefined, or lets hang.
#include "frame.h"

static pthread_mutex_t *mutex;
static pthread_rwlock_t shared = PTHREAD_RWLOCK_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_spinlock_t spin;

static void take(void) {
  pthread_mutex_lock(mutex);
}

static void use(void) {
  take();
  pthread_mutex_unlock(mutex);
}

static void destroy(void) {
  pthread_mutex_destroy(mutex);
}

static void initialise(void) {
  pthread_mutex_init(mutex, NULL);
}

static void unlock_shared(void) {
  pthread_rwlock_unlock(&shared);
}

static void body(void) {
  mutex = malloc(sizeof *mutex);
  initialise();
  pthread_spin_init(&spin, PTHREAD_PROCESS_PRIVATE);
  pthread_t thread = start(use);
  if (IS("join_detached"))
    pthread_detach(thread);
  pthread_join(thread, NULL);
  if (IS("join_twice"))
    pthread_join(thread, NULL);
  if (IS("relock") || IS("destroy_locked"))
    take();
  if (IS("destroy_locked") || IS("destroyed"))
    destroy();
  if (IS("relock") || IS("destroyed"))
    take();
  if (IS("abandoned"))
    TOGETHER(use, take);
  if (IS("destroy_early"))
    TOGETHER(destroy, use);
  if (IS("upgrade"))
    pthread_rwlock_rdlock(&shared);
  if (IS("upgrade"))
    pthread_rwlock_wrlock(&shared);
  if (IS("unlock_rwlock"))
    TOGETHER(unlock_shared);
  if (IS("unlock_spin"))
    pthread_spin_unlock(&spin);
  if (IS("wait_unlocked"))
    pthread_cond_wait(&condition, mutex);
}
