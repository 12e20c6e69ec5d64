#include "program/threads/inside/once.h"

#include "program/runtime/control.h"
#include "program/threads/inside/modules.h"
#include "program/threads/inside/races.h"

// The standard libraries set themselves up in whichever thread comes first. That is not explored.
static Value perform(Call call, void *word, int size, OperationKind kind, Value operand) {
  Operation operation =
      locks_operation(call, word, size, kind, kind == OP_ONCE ? ACQUIRE : RELEASE, operand);
  operation.failure_order = operation.order;
  if (kind == OP_ONCE && *(int *)word == ONCE_DONE &&
      (run->is_solo || !races_find_location(&operation)))
    return ONCE_DONE;
  return modules_is_instrumented(call.caller) ? scheduler_perform(operation)
                                              : scheduler_perform_unseen(operation);
}

typedef struct {
  Call call;
  int *word;
  int outcome;
} Running;

static void finish(const Running *running) {
  perform((Call){"", .caller = running->call.caller}, running->word, sizeof(int), OP_STORE,
          running->outcome);
}

// If the routine throws, the next caller tries again.
void once_call(Call call, int *word, void (*routine)(void)) {
  if (perform(call, word, sizeof *word, OP_ONCE, 0) == ONCE_DONE)
    return;
  __attribute__((cleanup(finish))) Running running = {call, word, ONCE_NOT_BEGUN};
  routine();
  running.outcome = ONCE_DONE;
}

EXPORTED int pthread_once(pthread_once_t *word, void (*routine)(void)) {
  once_call(CALL, word, routine);
  return 0;
}

// The program itself looks at the first byte.
typedef struct {
  char is_done;
  int state;
} Guard;

REPLACES("__cxa_guard_acquire", int, once_acquire_guard, Guard *guard) {
  return perform((Call){"the initialiser of a static", .caller = CALLER}, &guard->state,
                 sizeof(int), OP_ONCE, 0) != ONCE_DONE;
}

REPLACES("__cxa_guard_release", void, once_release_guard, Guard *guard) {
  perform((Call){"", .caller = CALLER}, &guard->is_done, 1, OP_STORE, true);
  finish(&(Running){CALL, &guard->state, ONCE_DONE});
}

REPLACES("__cxa_guard_abort", void, once_abort_guard, Guard *guard) {
  finish(&(Running){CALL, &guard->state, ONCE_NOT_BEGUN});
}
