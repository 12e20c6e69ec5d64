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

uintptr_t processor_stack_pointer(const ucontext_t *context);

void processor_reset_floating_point(void);

// A fiber that is not running: its stack pointer first, and then the registers that survive a call.
typedef struct {
  uintptr_t registers[22];
} Fiber;

// Saves the caller in `own` and calls `choose` on another stack. That returns the fiber to go on
// with, in which this call then returns what `choose` left in `*result`.
unsigned __int128 processor_switch(Fiber *own, void *stack_top, const Fiber *(*choose)(void),
                                   const unsigned __int128 *result);
_Noreturn void processor_resume(const Fiber *fiber, const unsigned __int128 *result);
// The function must not return.
Fiber processor_new_fiber(char *stack_top, void (*function)(void));

void processor_set_thread_pointer(void *pointer);
// Fills in what the C library expects in a new thread's control block, from the current one.
void processor_prepare_thread_block(void *pointer);

// The DWARF numbers of the registers that survive a call, ended by -1.
extern const int processor_saved_registers[];
