// symbols.h: turns addresses in a running process into places in its source.
#pragma once

#include "report/result.h"

#include <sys/types.h>

typedef struct Symbols Symbols;

// The strings of the places go into `arena`.
Symbols *symbols_new(Arena *arena);
void symbols_free(Symbols *symbols);

// Adds the user's own calls on a stack, innermost first and inlined ones too. Frames in the
// system's libraries and headers are left out, unless there is nothing else.
void symbols_add_places(Symbols *symbols, pid_t process, const uintptr_t *frames, int count,
                        Places *places);

// The name of the variable at an offset in the module that starts at `base`, or NULL. The offset
// becomes that within the variable.
const char *symbols_variable(Symbols *symbols, pid_t process, uintptr_t base, uint64_t *offset);
