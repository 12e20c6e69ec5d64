// script.h: small random MPI programs, as data. `interpreter.c` runs one as a real MPI program, and
// `brute_force.c` works out all that it can do from the rules of the standard.
#pragma once

#include <stdint.h>

enum { MOST_RANKS = 4, MOST_INSTRUCTIONS = 9, ANY = -1, LAST_SOURCE = -2 };

// WAIT to CANCEL name a request by the index of the instruction that made it. WAITANY to WAITALL
// take all requests. SKIP_IF skips the next instruction if the last message came from `peer` or,
// for ANY, if the instruction before it told the rank something.
// clang-format off
#define EACH_OPERATION(X) \
  X(SEND) X(SSEND) X(ISEND) X(ISSEND) X(RECV) X(IRECV) X(PROBE) X(IPROBE) X(IPROBE_LOOP) \
  X(WAIT) X(TEST) X(TEST_LOOP) X(CANCEL) X(WAITANY) X(TESTANY) X(WAITSOME) X(TESTALL) X(WAITALL) \
  X(BARRIER) X(BCAST) X(REDUCE) X(SCAN) X(SKIP_IF)
// clang-format on

#define AS_CONSTANT(name) name,
typedef enum { EACH_OPERATION(AS_CONSTANT) } Operation;

static inline const char *script_name(Operation operation) {
#define AS_NAME(name) #name,
  static const char *const names[] = {EACH_OPERATION(AS_NAME)};
  return names[operation];
}

typedef struct {
  Operation operation;
  int peer; // A rank, a root, an instruction, ANY or LAST_SOURCE.
  int tag;
} Instruction;

// Each rank ends with WAITALL, and all have the same collectives in the same order.
typedef struct {
  int ranks;
  int lengths[MOST_RANKS];
  Instruction code[MOST_RANKS][MOST_INSTRUCTIONS];
} Script;

Script script_from_seed(uint32_t seed);

// After each instruction a rank prints one number, made of all that the instruction told it. A
// message is known by its sender and the instruction that sent it.
enum { NOTHING = 0, WAS_CANCELLED = 1, WAS_SENT = 2, FIRST_MESSAGE = 3 };

static inline int script_message(int rank, int index) {
  return FIRST_MESSAGE + rank * MOST_INSTRUCTIONS + index;
}

static inline uint32_t script_learn(uint32_t known, int index, int outcome) {
  return known * 1009 + index * 64 + outcome;
}
