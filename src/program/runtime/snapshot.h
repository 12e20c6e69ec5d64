// snapshot.h: the process as it was at one moment, and the way back to it.
//
// Its memory is write-protected, and each part is saved when it is first written. A rewind copies
// back only the parts that some run has written, which are few even in a large program.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Returns once at first, and once more after every rewind.
void snapshot_take(void);

// Call it on the control stack.
_Noreturn void snapshot_rewind(void);

// For the fault handler. Returns true if the fault was a first write, which can now be repeated.
bool snapshot_allow_write(const char *address);
// The kernel raises no fault when it cannot write. Returns false if nothing was protected any more.
bool snapshot_allow_all_writes(void);

// Hashes all that a rewind would undo, of the stack only what lies above `stack_pointer`.
uint64_t snapshot_hash_state(const char *stack_pointer, uint64_t seed);
