// compiler.h: has the system's C compiler build generated code in the background, and swaps the
// result into the running search. Whatever goes wrong, the interpreter simply carries on.
#pragma once

#include "spec/native/emit.h"

#include <sys/types.h>

typedef struct {
  Emitter emitter;
  char *cache, *key; // The folder, or NULL, and how the names of this code's files begin there.
  char *workshop, *product;
  pid_t child;
  bool is_broken;
  VECTOR(void *) libraries;
  int unit_count; // That have been swapped in.
} Compiler;

// Swaps in what earlier checks have compiled of the same code. `key` is a hash of all of its C.
void compiler_open(Compiler *compiler, const Code *code, const char *key);
// No thread may be running compiled code any more.
void compiler_close(Compiler *compiler);

// Compiles what has been emitted. No other compilation may be under way.
void compiler_start(Compiler *compiler);

// Swaps the code in if it is ready. Returns whether it is still being compiled.
bool compiler_poll(Compiler *compiler);

// Of the text together with the runtime that it is compiled with. The caller frees it.
char *compiler_hash(const char *text);
