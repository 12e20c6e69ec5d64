// heap.h: the program's `malloc`. It lies at one fixed address and only ever grows at its end, so
// addresses repeat from run to run, and a rewind clears just the part that was used.
#pragma once

#include <stdbool.h>

char *heap_start(void);
char *heap_end(void);
bool heap_contains(const void *address);

// After the heap's state was rewound, clears what lies between its end and its earlier end.
void heap_wipe_up_to(char *old_end);
