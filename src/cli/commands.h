// commands.h: the commands. Each gets its arguments with its own name first.
#pragma once

#include "cli/options.h"
#include "program/explore/trace_file.h"

void command_check(const Options *options, const Words *arguments, Result *result);
void command_replay(const Options *options, Result *result);

// Makes only the run of the trace.
void command_check_again(const Options *options, const TraceFile *trace, Result *result);

// Returns an exit status, unless it has become the compiler.
int command_compile(const Words *arguments);

bool command_is_for_spec(const Options *options);
// Adds the run of the first finding, and the files that were read, to the trace.
void command_check_spec(const Options *options, TraceFile *trace, Result *result);
void command_check_spec_again(const Options *options, const TraceFile *trace, Result *result);
void command_translate(const Options *options, Result *result);
