// trouble.h: how the runtime reports what goes wrong. Each text follows the name of the process,
// as in "rank 1 frees the same memory twice". The place is that of the current stack.
#pragma once

#include "program/runtime/control.h"
#include "program/runtime/site.h"

#include <stdarg.h>
#include <stdio.h>

#define FORMATS(index) __attribute__((format(printf, index, (index) + 1)))

#define TROUBLE_FORMAT_INTO(text, format) \
  char text[1024]; \
  va_list arguments; \
  va_start(arguments, format); \
  vsnprintf(text, sizeof(text), format, arguments); \
  va_end(arguments)

// A finding that ends the run of this process.
_Noreturn void trouble_fatal(Kind kind, const char *format, ...) FORMATS(2);
// A finding that the program survives. `site` may be NULL.
void trouble_finding(Kind kind, const Site *site, const char *format, ...) FORMATS(3);

_Noreturn void trouble_unsupported(const char *format, ...) FORMATS(1);
_Noreturn void trouble_limit(const char *format, ...) FORMATS(1);

// Replaces a function of the C library with its refusal.
#define REFUSE_CALL(name) \
  EXPORTED void trouble_refuse_##name(void) __asm__(#name); \
  void trouble_refuse_##name(void) { \
    trouble_unsupported("calls " #name); \
  }

// These two texts stand alone.
void trouble_caveat(const char *text);
void trouble_assumption(const char *text);
