// kind.h: the kinds of finding, by the names that JSON and `--ignore` use.
#pragma once

#define EACH_KIND(X) \
  X(KIND_DEADLOCK, "deadlock") \
  X(KIND_LIVELOCK, "livelock") \
  X(KIND_ASSERTION, "assertion") \
  X(KIND_CRASH, "crash") \
  X(KIND_DATA_RACE, "data-race") \
  X(KIND_MEMORY, "memory") \
  X(KIND_LEAK, "leak") \
  X(KIND_MISUSE, "misuse") \
  X(KIND_INVARIANT, "invariant") \
  X(KIND_PROPERTY, "property") \
  X(KIND_ASSUMPTION, "assumption") \
  X(KIND_EVALUATION, "evaluation")

#define AS_CONSTANT(constant, name) constant,
typedef enum { EACH_KIND(AS_CONSTANT) KIND_COUNT } Kind;
#undef AS_CONSTANT

const char *kind_name(Kind kind);
