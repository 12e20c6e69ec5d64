// c11.c: <threads.h>. The C library's own goes straight to its insides, past our replacements.
#include "program/runtime/control.h"
#include "program/threads/inside/lifetime.h"
#include "program/threads/inside/once.h"
#include "program/threads/inside/sleepers.h"

#include <errno.h>
#include <threads.h>

static int outcome(int error) {
  return !error               ? thrd_success
         : error == EBUSY     ? thrd_busy
         : error == ETIMEDOUT ? thrd_timedout
                              : thrd_error;
}

// On both processors, a function that returns an int can be called as one that returns a pointer.
EXPORTED int thrd_create(thrd_t *handle, thrd_start_t routine, void *argument) {
  return outcome(lifetime_create(handle, NULL, (void *)routine, argument, CALLER));
}

EXPORTED int thrd_join(thrd_t handle, int *result) {
  void *value = NULL;
  int error = lifetime_join(handle, &value, CALLER);
  if (result)
    *result = (int)(intptr_t)value;
  return outcome(error);
}

EXPORTED int thrd_detach(thrd_t handle) {
  return outcome(pthread_detach(handle));
}

EXPORTED void thrd_exit(int result) {
  pthread_exit((void *)(intptr_t)result);
}

EXPORTED int mtx_init(mtx_t *mutex, int type) {
  locks_initialise(CALL, mutex, sizeof *mutex);
  ((pthread_mutex_t *)mutex)->__data.__kind =
      type & mtx_recursive ? PTHREAD_MUTEX_RECURSIVE : PTHREAD_MUTEX_NORMAL;
  return thrd_success;
}

EXPORTED void mtx_destroy(mtx_t *mutex) {
  pthread_mutex_destroy((void *)mutex);
}

EXPORTED int mtx_lock(mtx_t *mutex) {
  return outcome(locks_lock(CALL, (void *)mutex));
}

EXPORTED int mtx_trylock(mtx_t *mutex) {
  return outcome(locks_lock(TRYING_CALL, (void *)mutex));
}

EXPORTED int mtx_timedlock(mtx_t *mutex, const struct timespec *deadline) {
  return outcome(locks_lock(TIMED_CALL(CLOCK_REALTIME, deadline), (void *)mutex));
}

EXPORTED int mtx_unlock(mtx_t *mutex) {
  return outcome(locks_unlock(CALL, (void *)mutex));
}

EXPORTED int cnd_init(cnd_t *condition) {
  locks_initialise(CALL, condition, sizeof *condition);
  return thrd_success;
}

EXPORTED void cnd_destroy(cnd_t *condition) {
  pthread_cond_destroy((void *)condition);
}

EXPORTED int cnd_wait(cnd_t *condition, mtx_t *mutex) {
  return outcome(sleepers_wait(CALL, (void *)condition, (void *)mutex));
}

EXPORTED int cnd_timedwait(cnd_t *condition, mtx_t *mutex, const struct timespec *deadline) {
  return outcome(
      sleepers_wait(TIMED_CALL(CLOCK_REALTIME, deadline), (void *)condition, (void *)mutex));
}

EXPORTED int cnd_signal(cnd_t *condition) {
  return outcome(sleepers_wake(CALL, (void *)condition, OP_WAKE_ONE));
}

EXPORTED int cnd_broadcast(cnd_t *condition) {
  return outcome(sleepers_wake(CALL, (void *)condition, OP_WAKE_ALL));
}

EXPORTED void call_once(once_flag *flag, void (*routine)(void)) {
  once_call(CALL, &flag->__data, routine);
}

EXPORTED int tss_create(tss_t *key, tss_dtor_t destructor) {
  return outcome(pthread_key_create(key, destructor));
}

EXPORTED void tss_delete(tss_t key) {
  pthread_key_delete(key);
}

EXPORTED void *tss_get(tss_t key) {
  return pthread_getspecific(key);
}

EXPORTED int tss_set(tss_t key, void *value) {
  return outcome(pthread_setspecific(key, value));
}
