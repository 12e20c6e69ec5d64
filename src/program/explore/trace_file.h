// trace_file.h: a saved counterexample. docs/traces.md gives the format.
#pragma once

#include "program/explore/witness.h"
#include "report/result.h"

#include <glib.h>

typedef struct {
  const char *folder; // Where `check` ran.
  Words command;      // Its arguments.
  Words files;        // That a specification was read from. Those of a program are in the command.
  Words checksums;    // Of its input files, in their order.
  const char *input;  // Standard input, as far as it was read.
  size_t input_size;
  Witness witness;
} TraceFile;

// These report their failures to `result`, in whose arena the strings live.
bool trace_file_write(const TraceFile *trace, const char *path, Result *result);
bool trace_file_read(TraceFile *trace, const char *path, Result *result);

// Returns "" for a file that cannot be read.
const char *trace_file_checksum(const char *path, Arena *arena);
