// printed.h: what the current run has written to standard output and standard error.
#pragma once

#include <stddef.h>

void printed_add(int stream, const void *bytes, size_t size);

// What has been printed so far will be there at the start of every run.
void printed_freeze(void);
void printed_reset(void);

// Tells the checker the output of a complete execution, unless it has heard it lately.
void printed_count(void);
// Sends both streams, as a part of a story.
void printed_tell(void);
