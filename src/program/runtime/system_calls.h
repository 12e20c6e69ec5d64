// system_calls.h: every system call of the program is trapped, wherever it comes from. It is then
// emulated, passed on because it changes nothing, or refused by name. None goes unseen.
#pragma once

// From here on, only `KERNEL` reaches the kernel.
void system_calls_trap(void);
