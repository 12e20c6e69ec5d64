// output.h: captures what the program writes to standard output and standard error.
#pragma once

#include <stddef.h>
#include <stdint.h>

void output_start(void);
void output_write(int stream, const void *bytes, size_t size);

// Takes what waits in the buffer of `stdout`, with no system call. A run that never ends still
// shows what it printed, and in the right order with its other records.
void output_drain(void);

// Ends the run of this process.
_Noreturn void output_exit(int status);

// Of what was written to standard output past the limit.
uint64_t output_lost_hash(void);
