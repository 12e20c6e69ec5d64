// snapshot.h: the process as it was before any of the program ran, and the way back to it.
#pragma once

#include <stdint.h>

// Returns once at first, and once more after every rewind.
void snapshot_take(void);

// Call it on the control stack.
_Noreturn void snapshot_rewind(void);

// Hashes all that a rewind would undo, of the stack only what lies above `stack_pointer`.
uint64_t snapshot_hash_state(const char *stack_pointer, uint64_t seed);
