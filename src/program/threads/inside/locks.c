#include "program/threads/inside/locks.h"

#include "program/runtime/clock.h"
#include "program/runtime/control.h"
#include "program/runtime/trouble.h"
#include "program/threads/inside/races.h"

#include <errno.h>
#include <semaphore.h>

enum { DESTROYED = -1, TYPE_BITS = 3, WRITER = 1 << 30 };
#define ANYONE 0xffffffffU

static int own_mark(void) {
  return run->current->id + 1;
}

void locks_initialise(Call call, void *object, size_t size) {
  races_access(object, size, true, call.caller);
  memset(object, 0, size);
}

// A wait with a deadline is a try: the holder may always be slow enough.
static int give_up(Call call) {
  if (call.deadline)
    clock_advance_to(call.clock, call.deadline);
  return call.deadline ? ETIMEDOUT : EBUSY;
}

static int enter(Call call, void *word, unsigned obstacles, unsigned amount) {
  Operation operation = locks_operation(
      call, word, sizeof(int), call.may_give_up ? OP_TRY_ENTER : OP_ENTER, ACQUIRE, amount);
  operation.expected = obstacles;
  return scheduler_perform(operation) & obstacles ? give_up(call) : 0;
}

static int release(Call call, void *word, OperationKind kind, unsigned operand) {
  return (int)scheduler_perform(locks_operation(call, word, sizeof(int), kind, RELEASE, operand));
}

EXPORTED int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
  locks_initialise(CALL, mutex, sizeof(pthread_mutex_t));
  return attributes ? pthread_mutexattr_gettype(attributes, &mutex->__data.__kind) : 0;
}

static int type_of(Call call, const pthread_mutex_t *mutex) {
  races_check_not_freed(run->current, (const char *)mutex, call.caller);
  if (mutex->__data.__kind == DESTROYED)
    trouble_fatal(KIND_MISUSE, "uses a mutex that has been destroyed");
  return mutex->__data.__kind & TYPE_BITS;
}

EXPORTED int pthread_mutex_destroy(pthread_mutex_t *mutex) {
  type_of(CALL, mutex);
  if (mutex->__data.__owner)
    trouble_fatal(KIND_MISUSE, "destroys a mutex that is locked");
  races_access((char *)mutex, sizeof(int), true, CALLER);
  mutex->__data.__kind = DESTROYED;
  return 0;
}

bool locks_is_own(const pthread_mutex_t *mutex) {
  return mutex->__data.__owner == own_mark();
}

int locks_lock(Call call, pthread_mutex_t *mutex) {
  int type = type_of(call, mutex);
  bool is_own = locks_is_own(mutex);
  if (is_own && type == PTHREAD_MUTEX_ERRORCHECK && (!call.may_give_up || call.deadline))
    return EDEADLK;
  int error = is_own && type == PTHREAD_MUTEX_RECURSIVE ? 0 : enter(call, mutex, ANYONE, 1);
  if (error)
    return error;
  type_of(call, mutex);
  mutex->__data.__owner = own_mark();
  mutex->__data.__count++;
  return 0;
}

int locks_unlock(Call call, pthread_mutex_t *mutex) {
  int type = type_of(call, mutex);
  if (!locks_is_own(mutex) && (type == PTHREAD_MUTEX_ERRORCHECK || type == PTHREAD_MUTEX_RECURSIVE))
    return EPERM;
  if (!locks_is_own(mutex))
    trouble_fatal(KIND_MISUSE, "unlocks a mutex that it does not hold");
  if (--mutex->__data.__count)
    return 0;
  mutex->__data.__owner = 0;
  release(call, mutex, OP_STORE, 0);
  return 0;
}

EXPORTED int pthread_mutex_unlock(pthread_mutex_t *mutex) {
  return locks_unlock(CALL, mutex);
}

// The four ways to take a lock: waiting, trying, and with a deadline on the calendar or any clock.
#define WAYS_TO_TAKE(prefix, verb, Type, take) \
  EXPORTED int prefix##verb(__typeof__(Type) *lock) { \
    return take(CALL, lock); \
  } \
  EXPORTED int prefix##try##verb(__typeof__(Type) *lock) { \
    return take(TRYING_CALL, lock); \
  } \
  EXPORTED int prefix##timed##verb(__typeof__(Type) *lock, const struct timespec *deadline) { \
    return take(TIMED_CALL(CLOCK_REALTIME, deadline), lock); \
  } \
  EXPORTED int prefix##clock##verb(__typeof__(Type) *lock, clockid_t clock_id, \
                                   const struct timespec *deadline) { \
    return take(TIMED_CALL(clock_id, deadline), lock); \
  }

WAYS_TO_TAKE(pthread_mutex_, lock, pthread_mutex_t, locks_lock)

EXPORTED int pthread_spin_init(pthread_spinlock_t *lock, int is_shared) {
  (void)is_shared;
  locks_initialise(CALL, (void *)lock, sizeof *lock);
  return 0;
}

EXPORTED int pthread_spin_lock(pthread_spinlock_t *lock) {
  return enter(CALL, (void *)lock, ANYONE, own_mark());
}

EXPORTED int pthread_spin_trylock(pthread_spinlock_t *lock) {
  return enter(TRYING_CALL, (void *)lock, ANYONE, own_mark());
}

EXPORTED int pthread_spin_unlock(pthread_spinlock_t *lock) {
  if (*lock != own_mark())
    trouble_fatal(KIND_MISUSE, "unlocks a spin lock that it does not hold");
  release(CALL, (void *)lock, OP_STORE, 0);
  return 0;
}

EXPORTED int pthread_rwlock_init(pthread_rwlock_t *lock, const pthread_rwlockattr_t *attributes) {
  (void)attributes;
  locks_initialise(CALL, lock, sizeof *lock);
  return 0;
}

static int lock_for(Call call, pthread_rwlock_t *lock, unsigned amount) {
  if (lock->__data.__cur_writer == own_mark() && (!call.may_give_up || call.deadline))
    return EDEADLK;
  int error = enter(call, lock, amount == WRITER ? ANYONE : WRITER, amount);
  if (!error && amount == WRITER)
    lock->__data.__cur_writer = own_mark();
  run->current->read_locks += !error && amount != WRITER;
  return error;
}

static int lock_for_reading(Call call, pthread_rwlock_t *lock) {
  return lock_for(call, lock, 1);
}

static int lock_for_writing(Call call, pthread_rwlock_t *lock) {
  return lock_for(call, lock, WRITER);
}

WAYS_TO_TAKE(pthread_rwlock_, rdlock, pthread_rwlock_t, lock_for_reading)
WAYS_TO_TAKE(pthread_rwlock_, wrlock, pthread_rwlock_t, lock_for_writing)

EXPORTED int pthread_rwlock_unlock(pthread_rwlock_t *lock) {
  bool is_writer = lock->__data.__cur_writer == own_mark();
  if (is_writer)
    lock->__data.__cur_writer = 0;
  int old = release(CALL, lock, OP_SUBTRACT, is_writer ? WRITER : 1);
  if (!is_writer && (!old || old == WRITER || !run->current->read_locks--))
    trouble_fatal(KIND_MISUSE, "unlocks a read-write lock that it does not hold");
  return 0;
}

EXPORTED int pthread_rwlock_destroy(pthread_rwlock_t *lock) {
  locks_initialise(CALL, lock, sizeof(int));
  return 0;
}

EXPORTED int sem_destroy(sem_t *semaphore) {
  locks_initialise(CALL, semaphore, sizeof(int));
  return 0;
}

EXPORTED int sem_init(sem_t *semaphore, int is_shared, unsigned value) {
  (void)is_shared;
  locks_initialise(CALL, semaphore, sizeof *semaphore);
  value_store(semaphore, value, sizeof value);
  return 0;
}

static int take_one(Call call, sem_t *semaphore) {
  if (scheduler_perform(locks_operation(call, semaphore, sizeof(int),
                                        call.may_give_up ? OP_TRY_TAKE : OP_TAKE, ACQUIRE, 0)))
    return 0;
  errno = give_up(call) == EBUSY ? EAGAIN : ETIMEDOUT;
  return -1;
}

WAYS_TO_TAKE(sem_, wait, sem_t, take_one)

EXPORTED int sem_post(sem_t *semaphore) {
  release(CALL, semaphore, OP_ADD, 1);
  return 0;
}

EXPORTED int sem_getvalue(sem_t *semaphore, int *value) {
  *value =
      (int)scheduler_perform(locks_operation(CALL, semaphore, sizeof *value, OP_LOAD, RELAXED, 0));
  return 0;
}
