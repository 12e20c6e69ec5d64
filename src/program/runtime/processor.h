// processor.h: all that the runtime needs to know about the processor, and about the system calls
// that only one processor has.
#pragma once

#include <stdint.h>
#include <ucontext.h>

typedef struct {
  long number;
  long arguments[6];
} SystemCall;

// Returns minus an errno on failure. This is the one place whose system calls are not trapped.
long processor_system_call(long number, long a, long b, long c, long d, long e, long f);
extern const char processor_after_system_call[];

#define KERNEL_WITH(number, a, b, c, d, e, f, ...) \
  processor_system_call(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))
#define KERNEL(name, ...) KERNEL_WITH(SYS_##name, __VA_ARGS__, 0, 0, 0, 0, 0, 0)

// Calls a function on another stack, and clears the scratch registers afterwards.
void processor_call_on_stack(void *top, void (*function)(void *), void *argument);

// Reads a trapped system call. An older form of a call comes back as its newer form.
SystemCall processor_trapped_call(const ucontext_t *context);
void processor_set_result(ucontext_t *context, long result);

void processor_reset_floating_point(void);

// The DWARF numbers of the registers that survive a call, ended by -1.
extern const int processor_saved_registers[];
