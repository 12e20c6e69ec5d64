// input.h: our standard input, read only as far as the program asks, and recorded for all runs.
// Any thread may use it.
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
  GMutex lock;
  GString *bytes;
  bool has_ended;
} Input;

// Appends up to `length` bytes to `into`: fewer only at the end of the input, or of a line that is
// typed at a terminal. Gives up waiting when `stop` is set.
void input_read(Input *input, size_t offset, size_t length, const atomic_bool *stop, GString *into);

// Makes these bytes the whole input, so that none is read.
void input_preset(Input *input, const char *bytes, size_t size);
