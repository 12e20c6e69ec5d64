// native.h: the operators of the bundled modules that are written in C.
#pragma once

#include "spec/value/function.h"

typedef struct Node Node;

typedef struct {
  const Value *arguments; // Without the operator among them.
  const Node *callback;   // That operator, if there is one.
} NativeCall;

// Applies the operator that was passed. One with a single parameter ignores `second`.
Value native_call_back(const NativeCall *call, Value first, Value second);

typedef enum {
  NATIVE_PURE,   // Equal arguments give equal results, so results may be cached.
  NATIVE_PRINTS, // It has an effect, but its result is a function of its arguments.
  NATIVE_VARIES, // Its result depends on the world outside.
  NATIVE_RANDOM,
  NATIVE_OBSERVES, // Its result depends on how far the search has come.
} NativePurity;

// It replaces the definition of the same name and arity in a module of the same name.
typedef struct {
  const char *module;
  const char *name;
  int arity;
  NativePurity purity;
  Value (*run)(const NativeCall *call);
} Native;

// Each file's table ends in a zeroed row.
const Native *native_find(const char *module, const char *name, int arity);

// Fails with FAILURE_UNSUPPORTED.
_Noreturn void native_refuse(const char *name, const char *reason);

static inline bool native_test(const NativeCall *call, Value first, Value second) {
  return value_truth(native_call_back(call, first, second));
}
