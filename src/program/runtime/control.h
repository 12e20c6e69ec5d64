// control.h: the runtime's own memory and stack, which no rewind touches and no state hash sees.
//
// Code that may go differently from one run to the next (waiting, replaying, unwinding) runs on
// this stack. So what is left on the program's stack depends on the program alone, and a program
// that sends an uninitialised variable still repeats itself exactly.
#pragma once

#include <stddef.h>

// Marks a function of the C library that the runtime replaces.
#define EXPORTED __attribute__((visibility("default")))

// Begins the definition of a replacement whose symbol is reserved, mangled or known to the
// compiler.
#define REPLACES(symbol, Type, name, ...) \
  EXPORTED Type name(__VA_ARGS__) __asm__(symbol); \
  Type name(__VA_ARGS__)

void control_start(void);

// The memory is zeroed, and never freed.
void *control_allocate(size_t size);

char *control_stack_top(void);

// Signal handlers are on this stack already.
void control_call(void (*function)(void *), void *argument);
