// system_calls.h: every system call of the program is trapped, wherever it comes from. It is then
// emulated, passed on because it changes nothing, or refused by name. None goes unseen.
#pragma once

#include "program/runtime/processor.h"

// From here on, only `KERNEL` reaches the kernel.
void system_calls_trap(void);

// Returns minus an errno on failure.
long system_calls_handle(const SystemCall *call);
