// hooks.c: the hooks of a program that runs on its own. Its atomics are sequentially consistent.
#include "program/threads/hooks.h"

#include <stdbool.h>

#define STRONGEST __ATOMIC_SEQ_CST

#define FETCH(bits, Type, name, kind) \
  HOOK(Type, atomic##bits##_fetch_##name, void *address, Type operand) { \
    return __atomic_fetch_##name((__typeof__(operand) *)address, operand, STRONGEST); \
  }

#define COMPARE_EXCHANGE(bits, Type, strength) \
  HOOK(int, atomic##bits##_compare_exchange_##strength, void *address, void *expected, \
       Type desired) { \
    return __atomic_compare_exchange_n((__typeof__(desired) *)address, expected, desired, false, \
                                       STRONGEST, STRONGEST); \
  }

#define NOTHING(name) \
  HOOK(void, name, void) { \
  }

#define HOOKS_OF_WIDTH(bits, size, Type) \
  HOOK(Type, atomic##bits##_load, const void *address) { \
    return __atomic_load_n((const __typeof__((Type)0) *)address, STRONGEST); \
  } \
  HOOK(void, atomic##bits##_store, void *address, Type value) { \
    __atomic_store_n((__typeof__(value) *)address, value, STRONGEST); \
  } \
  HOOK(Type, atomic##bits##_exchange, void *address, Type value) { \
    return __atomic_exchange_n((__typeof__(value) *)address, value, STRONGEST); \
  } \
  HOOK(Type, atomic##bits##_compare_exchange_val, void *address, Type expected, Type desired) { \
    __atomic_compare_exchange_n((__typeof__(desired) *)address, &expected, desired, false, \
                                STRONGEST, STRONGEST); \
    return expected; \
  } \
  COMPARE_EXCHANGE(bits, Type, strong) \
  COMPARE_EXCHANGE(bits, Type, weak) \
  EACH_FETCH(FETCH, bits, Type) \
  NOTHING(read##size) \
  NOTHING(write##size) \
  NOTHING(unaligned_read##size) \
  NOTHING(unaligned_write##size) \
  NOTHING(volatile_read##size) \
  NOTHING(volatile_write##size) \
  NOTHING(unaligned_volatile_read##size) \
  NOTHING(unaligned_volatile_write##size)

EACH_WIDTH(HOOKS_OF_WIDTH)
NOTHING(init)
NOTHING(read_range)
NOTHING(write_range)
NOTHING(vptr_read)
NOTHING(vptr_update)
NOTHING(func_entry)
NOTHING(func_exit)
NOTHING(atomic_signal_fence)

HOOK(void, atomic_thread_fence, void) {
  __atomic_thread_fence(STRONGEST);
}

const WaiterPool *const hooks_exported_pools = hooks_waiter_pools;
