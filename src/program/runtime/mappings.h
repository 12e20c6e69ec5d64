// mappings.h: memory that the program maps during a run. A rewind unmaps it.
#pragma once

#include "program/runtime/processor.h"

void mappings_freeze(void);
void mappings_undo(void);
uint64_t mappings_hash(uint64_t seed);

long mappings_map(const SystemCall *call);
// munmap, mprotect and madvise.
long mappings_change(const SystemCall *call);
