// hooks.h: the calls that gcc and clang put into a program for -fsanitize=thread. Two libraries
// define them: one that checks the program, and one that lets it run on its own.
#pragma once

#include "program/runtime/control.h"

#include <stdint.h>

// clang-format off
#define EACH_WIDTH(X) \
  X(8, 1, uint8_t) X(16, 2, uint16_t) X(32, 4, uint32_t) X(64, 8, uint64_t) X(128, 16, unsigned __int128)

#define EACH_FETCH(X, bits, Type) \
  X(bits, Type, add, OP_ADD) X(bits, Type, sub, OP_SUBTRACT) X(bits, Type, and, OP_AND) \
  X(bits, Type, or, OP_OR) X(bits, Type, xor, OP_XOR) X(bits, Type, nand, OP_NAND)
// clang-format on

#define HOOK(Type, name, ...) REPLACES("__tsan_" #name, Type, hook_##name, __VA_ARGS__)

// libstdc++'s table for `atomic::wait`, if the program has one. Naming it makes the linker export
// it.
enum { HOOKS_WAITER_POOLS = 16 };
typedef struct {
  _Alignas(64) int waiters;
  _Alignas(64) int version;
} WaiterPool;
extern WaiterPool
    hooks_waiter_pools[] __asm__("_ZZNSt8__detail18__waiter_pool_base6_S_forEPKvE3__w")
        __attribute__((weak, visibility("default")));
