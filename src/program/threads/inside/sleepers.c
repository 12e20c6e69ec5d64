#include "program/threads/inside/sleepers.h"

#include "program/runtime/clock.h"
#include "program/runtime/control.h"
#include "program/runtime/system_calls.h"
#include "program/runtime/trouble.h"
#include "program/threads/inside/races.h"

#include <errno.h>
#include <linux/futex.h>
#include <stdarg.h>
#include <sys/syscall.h>

typedef struct {
  char sleepers[sizeof(Value)];
  int setting; // A condition's clock, or a barrier's count.
} Bedroom;

_Static_assert(sizeof(Bedroom) <= sizeof(pthread_barrier_t), "it fits in the library's types");

typedef enum { SLEEPS, WAKES_FOR_NO_REASON, TIMES_OUT } Fate;

static Value own_bit(void) {
  return (Value)1 << run->current->id;
}

static Call quietly(Call call) {
  return (Call){"", .caller = call.caller};
}

static Operation on_sleepers(Call call, void *address, bool is_futex, OperationKind kind,
                             MemoryOrder order, Value operand) {
  Operation operation = locks_operation(call, address, sizeof(Value), kind, order, operand);
  operation.is_hidden = is_futex;
  return operation;
}

// A wait that ends by itself is the same as one that never began, so that is settled first.
static Fate choose_fate(Call call) {
  Thread *thread = run->current;
  int budget = run->briefing.options.surprises, count = 1;
  Fate fates[3] = {SLEEPS};
  if (thread->wake_ups < budget)
    fates[count++] = WAKES_FOR_NO_REASON;
  int time_out = call.deadline && thread->time_outs < budget ? count++ : 0;
  fates[time_out] = time_out ? TIMES_OUT : SLEEPS;
  if (count == 1)
    return SLEEPS;
  Fate fate =
      fates[scheduler_perform((Operation){count, time_out, .caller = call.caller, .name = call.name,
                                          .kind = OP_CHOOSE, .may_fail = true})];
  thread->wake_ups += fate == WAKES_FOR_NO_REASON;
  thread->time_outs += fate == TIMES_OUT;
  return fate;
}

// The thread is among the sleepers. Returns false if it timed out.
static bool sleep_in(Call call, void *address, bool is_futex) {
  Operation awake = on_sleepers(call, address, is_futex, OP_AWAKE, RELAXED, 0);
  awake.may_fail = call.deadline;
  return scheduler_perform(awake) ||
         !(scheduler_perform(
               on_sleepers(quietly(call), address, is_futex, OP_LEAVE, RELAXED, own_bit())) &
           own_bit());
}

EXPORTED int pthread_cond_init(pthread_cond_t *condition, const pthread_condattr_t *attributes) {
  locks_initialise(CALL, condition, sizeof(pthread_cond_t));
  return attributes ? pthread_condattr_getclock(attributes, &((Bedroom *)condition)->setting) : 0;
}

EXPORTED int pthread_cond_destroy(pthread_cond_t *condition) {
  races_access((char *)condition, sizeof(Value), true, CALLER);
  if (value_load(condition, sizeof(Value)))
    trouble_fatal(KIND_MISUSE, "destroys a condition variable on which a thread waits");
  return 0;
}

int sleepers_wait(Call call, pthread_cond_t *condition, pthread_mutex_t *mutex) {
  bool is_own = locks_is_own(mutex);
  if (!is_own && mutex->__data.__kind == PTHREAD_MUTEX_ERRORCHECK)
    return EPERM;
  if (!is_own)
    trouble_fatal(KIND_MISUSE, "waits on a condition variable without holding its mutex");
  Fate fate = choose_fate(call);
  if (fate == SLEEPS)
    scheduler_perform(on_sleepers(call, condition, false, OP_OR, RELAXED, own_bit()));
  locks_unlock(quietly(call), mutex);
  if (fate == SLEEPS && !sleep_in(call, condition, false))
    fate = TIMES_OUT;
  if (fate == TIMES_OUT)
    clock_advance_to(call.clock, call.deadline);
  locks_lock(quietly(call), mutex);
  return fate == TIMES_OUT ? ETIMEDOUT : 0;
}

EXPORTED int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
  return sleepers_wait(CALL, condition, mutex);
}

EXPORTED int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                    const struct timespec *deadline) {
  return sleepers_wait(TIMED_CALL(((Bedroom *)condition)->setting, deadline), condition, mutex);
}

EXPORTED int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                    clockid_t clock, const struct timespec *deadline) {
  return sleepers_wait(TIMED_CALL(clock, deadline), condition, mutex);
}

int sleepers_wake(Call call, pthread_cond_t *condition, OperationKind kind) {
  scheduler_perform(on_sleepers(call, condition, false, kind, RELEASE, 0));
  return 0;
}

EXPORTED int pthread_cond_signal(pthread_cond_t *condition) {
  return sleepers_wake(CALL, condition, OP_WAKE_ONE);
}

EXPORTED int pthread_cond_broadcast(pthread_cond_t *condition) {
  return sleepers_wake(CALL, condition, OP_WAKE_ALL);
}

EXPORTED int pthread_barrier_init(pthread_barrier_t *barrier,
                                  const pthread_barrierattr_t *attributes, unsigned count) {
  (void)attributes;
  locks_initialise(CALL, barrier, sizeof *barrier);
  ((Bedroom *)barrier)->setting = (int)count;
  return count ? 0 : EINVAL;
}

EXPORTED int pthread_barrier_destroy(pthread_barrier_t *barrier) {
  ((Bedroom *)barrier)->setting = 0;
  return 0;
}

EXPORTED int pthread_barrier_wait(pthread_barrier_t *barrier) {
  int count = ((Bedroom *)barrier)->setting;
  if (!count)
    trouble_fatal(KIND_MISUSE, "waits at a barrier that is not initialised");
  Operation arrive = on_sleepers(CALL, barrier, false, OP_ARRIVE, ACQUIRE_RELEASE, own_bit());
  arrive.expected = count;
  if (value_count_bits(scheduler_perform(arrive)) + 1 == count)
    return PTHREAD_BARRIER_SERIAL_THREAD;
  sleep_in(CALL, barrier, false);
  return 0;
}

// As in the kernel, the word is compared under a lock that wakers take too.
static long wait_on_futex(Call call, unsigned *word, unsigned expected) {
  Operation guard = on_sleepers(quietly(call), word, true, OP_ENTER, ACQUIRE, SLEEPERS_GUARD);
  guard.expected = SLEEPERS_GUARD;
  Value sleepers = scheduler_perform(guard);
  bool is_equal =
      scheduler_perform(locks_operation(call, word, sizeof *word, OP_LOAD, RELAXED, 0)) == expected;
  Fate fate = is_equal ? choose_fate(call) : WAKES_FOR_NO_REASON;
  scheduler_perform(on_sleepers(quietly(call), word, true, OP_STORE, RELEASE,
                                sleepers | (fate == SLEEPS ? own_bit() : 0)));
  if (fate == SLEEPS ? sleep_in(call, word, true) : fate == WAKES_FOR_NO_REASON)
    return is_equal ? 0 : -EAGAIN;
  clock_advance_to(call.clock, call.deadline);
  return -ETIMEDOUT;
}

static long wake_futex(Call call, unsigned *word, int most) {
  if (most >= MOST_THREADS)
    return value_count_bits(
        scheduler_perform(on_sleepers(call, word, true, OP_WAKE_ALL, ACQUIRE_RELEASE, 1)));
  int woken = 0;
  while (woken < most &&
         scheduler_perform(on_sleepers(call, word, true, OP_WAKE_ONE, ACQUIRE_RELEASE, 1)))
    woken++;
  return woken;
}

static long use_futex(const long *arguments, const void *caller) {
  unsigned *word = (unsigned *)arguments[0];
  int command = (int)arguments[1] & FUTEX_CMD_MASK;
  const struct timespec *limit = (const struct timespec *)arguments[3];
  if (command == FUTEX_WAKE ||
      (command == FUTEX_WAKE_BITSET && (unsigned)arguments[5] == FUTEX_BITSET_MATCH_ANY))
    return wake_futex((Call){"FUTEX_WAKE", .caller = caller}, word, (int)arguments[2]);
  if (command != FUTEX_WAIT &&
      (command != FUTEX_WAIT_BITSET || (unsigned)arguments[5] != FUTEX_BITSET_MATCH_ANY))
    trouble_unsupported("uses a futex for more than plain waiting and waking");
  Call call = {"FUTEX_WAIT", caller, limit,
               arguments[1] & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC, limit};
  struct timespec deadline;
  if (limit && command == FUTEX_WAIT) {
    clock_gettime(call.clock, &deadline);
    deadline =
        (struct timespec){deadline.tv_sec + limit->tv_sec, deadline.tv_nsec + limit->tv_nsec};
    call.deadline = &deadline;
  }
  return wait_on_futex(call, word, (unsigned)arguments[2]);
}

REPLACES("syscall", long, sleepers_system_call, long number, ...) {
  SystemCall call = {.number = number};
  va_list arguments;
  va_start(arguments, number);
  for (int i = 0; i < 6; i++)
    call.arguments[i] = va_arg(arguments, long);
  va_end(arguments);
  long result =
      number == SYS_futex ? use_futex(call.arguments, CALLER) : system_calls_handle(&call);
  if (result >= 0)
    return result;
  errno = (int)-result;
  return -1;
}
