// operation.h: what a thread is about to do that other threads can notice, and what that does to
// the value that it meets. Locks and their kin are small state machines in one atomic word.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef unsigned __int128 Value;

// As the compilers number them.
typedef enum { RELAXED, CONSUME, ACQUIRE, RELEASE, ACQUIRE_RELEASE, SEQUENTIAL } MemoryOrder;

static inline bool order_acquires(int order) {
  return order != RELAXED && order != RELEASE;
}

static inline bool order_releases(int order) {
  return order >= RELEASE;
}

// A set of sleepers has one bit for each thread. This last bit keeps others out for a moment.
#define SLEEPERS_GUARD ((Value)1 << 127)

enum { ONCE_NOT_BEGUN, ONCE_UNDER_WAY, ONCE_DONE };

// Saved traces hold these numbers, so new kinds go at the end.
typedef enum {
  OP_STORE,
  OP_LOAD,
  OP_EXCHANGE,
  OP_ADD,
  OP_SUBTRACT,
  OP_AND,
  OP_OR,
  OP_XOR,
  OP_NAND,
  OP_COMPARE_EXCHANGE,
  OP_ENTER, // Waits until the bits of `expected` are clear, and adds the operand.
  OP_TRY_ENTER,
  OP_TAKE, // Waits until the value is not 0, and subtracts 1.
  OP_TRY_TAKE,
  OP_ONCE,
  OP_WAKE_ONE, // Of the sleepers. With an operand, it writes even if there are none.
  OP_WAKE_ALL,
  OP_LEAVE,  // Takes the operand's sleeper out.
  OP_ARRIVE, // Adds the operand's sleeper, or wakes all if that would make `expected` of them.
  // The rest have no location.
  OP_FENCE,
  OP_CHOOSE, // One of `operand` ways.
  OP_CREATE, // The operand is a thread, here and for OP_JOIN.
  OP_START,
  OP_JOIN,
  OP_END,
  OP_AWAKE, // Waits to be taken out of the sleepers at the address.
  OP_PAUSE, // Lets the others go first, and means nothing.
} OperationKind;

typedef struct {
  Value operand;
  Value expected;
  char *address;
  const void *caller;
  const char *name; // Of the library call that it is a part of. NULL for the program's own access.
  void
      *write_back; // Where a failed compare-exchange leaves the value. For OP_START, the OP_CREATE.
  uint8_t kind, size, order, failure_order;
  bool may_fail;  // A weak compare-exchange, or a wait that can time out.
  bool is_hidden; // Its word is not in the program's memory.
} Operation;

static inline bool operation_has_location(const Operation *operation) {
  return operation->kind < OP_FENCE;
}

// A lock that one thread holds at a time, and that waits, orders all that it touches by itself.
static inline bool operation_is_of_mutex(const Operation *operation) {
  return operation->name && operation->size == sizeof(int) &&
         (operation->kind == OP_STORE ||
          (operation->kind == OP_ENTER && operation->expected == UINT32_MAX));
}

typedef enum { EFFECT_BLOCKS, EFFECT_READS, EFFECT_WRITES } Effect;

// In how many ways the operation can go on from the value. The first, variant 0, is the plain one.
int operation_variants(const Operation *operation, Value value);

// For an operation with a location. Changes `value` to what is written.
Effect operation_apply(const Operation *operation, int variant, Value *value);

static inline int value_count_bits(Value value) {
  return __builtin_popcountll((uint64_t)value) + __builtin_popcountll((uint64_t)(value >> 64));
}

static inline Value value_truncated(Value value, int size) {
  return size == sizeof value ? value : (uint64_t)value & ~0UL >> (64 - 8 * size);
}

static inline bool operation_is_same(const Operation *one, const Operation *other) {
  return one->caller == other->caller && one->kind == other->kind &&
         one->address == other->address && one->operand == other->operand &&
         one->expected == other->expected;
}

// Both processors put the low bytes first. Copies of a known size need no call.
#define VALUE_COPY(to, from, size) \
  ((size) == 4   ? memcpy(to, from, 4) \
   : (size) == 8 ? memcpy(to, from, 8) \
   : (size) == 1 ? memcpy(to, from, 1) \
   : (size) == 2 ? memcpy(to, from, 2) \
                 : memcpy(to, from, sizeof(Value)))

static inline Value value_load(const void *address, int size) {
  Value value = 0;
  VALUE_COPY(&value, address, size);
  return value;
}

static inline void value_store(void *address, Value value, int size) {
  VALUE_COPY(address, &value, size);
}
