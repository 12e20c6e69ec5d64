// engine.h: what the runtime asks of the library that it is linked into, MPI's or that of threads.
#pragma once

#include "program/runtime/site.h"

// Does not return from fatal trouble.
void engine_report(Trouble trouble, const Site *site, const char *text);

void engine_keep_output(int stream, const void *bytes, size_t size);
_Noreturn void engine_exit(Exit exit);

// The program has done something that its own memory does not show, such as reading the clock.
void engine_note_effect(void);

// The program is about to sleep in the kernel until another thread wakes it.
_Noreturn void engine_wait_unseen(void);

// Returns true if the fault was one of the engine's own traps, and is mended.
bool engine_absorb_fault(const char *address);
