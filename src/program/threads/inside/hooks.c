// hooks.c: turns each access of the program into an operation, or into a check for races.
#include "program/threads/hooks.h"

#include "program/runtime/trouble.h"
#include "program/threads/inside/modules.h"
#include "program/threads/inside/races.h"
#include "program/threads/inside/scheduler.h"
#include "program/threads/inside/volatile.h"

// gcc keeps flags in the higher bits.
static uint8_t order_of(int order) {
  return (order & 7) > SEQUENTIAL ? SEQUENTIAL : order & 7;
}

static bool may_fail_weakly(void) {
  return run->current->weak_failures < run->briefing.options.surprises;
}

// With a declaration of the hook's own type, the switch is a tail call. Then the saved state of the
// thread is the program's and nothing else, which is what lets a loop be seen to repeat at once.
#define DECLARE_SWITCH(name, Type) \
  Type switch_##name(Fiber *own, void *stack_top, const Fiber *(*choose)(void), \
                     const Value *result) __asm__("processor_switch") \
      __attribute__((visibility("hidden")));

#define PERFORM(name, success, failure, ...) \
  Thread *thread = run->current; \
  thread->pending = (Operation){__VA_ARGS__, .caller = CALLER, .order = order_of(success), \
                                .failure_order = order_of(failure)}; \
  if (run->is_solo || thread->atomic_access.address) \
    return scheduler_perform_pending(); \
  return switch_##name(&thread->fiber, run->stack_top, scheduler_choose, &run->result)

DECLARE_SWITCH(int, int)

#define UPDATE(bits, Type, name, operation) \
  HOOK(Type, atomic##bits##_##name, char *at, Type value, int order) { \
    PERFORM(bits, order, order, value, .address = at, .kind = (operation), .size = sizeof value); \
  }
#define FETCH(bits, Type, name, operation) UPDATE(bits, Type, fetch_##name, operation)

#define COMPARE_EXCHANGE(bits, Type, strength, can_fail) \
  HOOK(int, atomic##bits##_compare_exchange_##strength, char *at, void *wanted, Type value, \
       int order, int failure) { \
    PERFORM(int, order, failure, value, value_load(wanted, sizeof value), at, \
            .write_back = wanted, .kind = OP_COMPARE_EXCHANGE, .size = sizeof value, \
            .may_fail = (can_fail)); \
  }

#define ACCESS(name, size, is_write, function) \
  HOOK(void, name##size, char *address) { \
    function(address, size, is_write, CALLER); \
  }

#define HOOKS_OF_WIDTH(bits, bytes, Type) \
  DECLARE_SWITCH(bits, Type) \
  HOOK(Type, atomic##bits##_load, char *at, int order) { \
    PERFORM(bits, order, order, .address = at, .kind = OP_LOAD, .size = (bytes)); \
  } \
  HOOK(Type, atomic##bits##_compare_exchange_val, char *at, Type wanted, Type value, int order, \
       int failure) { \
    PERFORM(bits, order, failure, value, wanted, at, .kind = OP_COMPARE_EXCHANGE, \
            .size = (bytes)); \
  } \
  UPDATE(bits, Type, store, OP_STORE) \
  UPDATE(bits, Type, exchange, OP_EXCHANGE) \
  EACH_FETCH(FETCH, bits, Type) \
  COMPARE_EXCHANGE(bits, Type, strong, false) \
  COMPARE_EXCHANGE(bits, Type, weak, may_fail_weakly()) \
  ACCESS(read, bytes, false, races_access) \
  ACCESS(write, bytes, true, races_access) \
  ACCESS(unaligned_read, bytes, false, races_access) \
  ACCESS(unaligned_write, bytes, true, races_access) \
  ACCESS(volatile_read, bytes, false, volatile_access) \
  ACCESS(volatile_write, bytes, true, volatile_access) \
  ACCESS(unaligned_volatile_read, bytes, false, volatile_access) \
  ACCESS(unaligned_volatile_write, bytes, true, volatile_access)

EACH_WIDTH(HOOKS_OF_WIDTH)

HOOK(int, atomic_thread_fence, int order) {
  PERFORM(int, order, order, .kind = OP_FENCE);
}

HOOK(void, read_range, char *address, size_t size) {
  races_access(address, size, false, CALLER);
}

HOOK(void, write_range, char *address, size_t size) {
  races_access(address, size, true, CALLER);
}

HOOK(void, vptr_read, char *address) {
  races_access(address, sizeof(void *), false, CALLER);
}

// A destructor first writes the table pointer that is already there, before it can stop any thread.
HOOK(void, vptr_update, void **address, const void *table) {
  if (*address != table)
    races_access((char *)address, sizeof *address, true, CALLER);
}

HOOK(void, init, void) {
  modules_add(CALLER);
}

// libatomic's ways for objects of other sizes.
REFUSE_CALL(__atomic_load)
REFUSE_CALL(__atomic_store)
REFUSE_CALL(__atomic_exchange)
REFUSE_CALL(__atomic_compare_exchange)
