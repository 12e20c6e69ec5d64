// options.h: the one table of options, from which parsing and `--help` both come.
#pragma once

#include "program/mpi/check.h"
#include "program/threads/check.h"
#include "spec/check.h"

typedef struct {
  ProgramInput input;
  ExploreOptions explore;
  MpiOptions mpi;
  ThreadOptions threads;
  SpecOptions spec;
  const char *for_programs, *for_specifications; // The name of one such option that was given.
  const char *trace;
  bool json;
  bool help;
} Options;

// The arguments begin with the command's name, and must outlast the options. Errors go to `result`.
// Whatever can be read is read even then, so that `--json` still applies.
bool options_parse(Options *options, Words *arguments, Result *result);
void options_free(Options *options);

void options_print_help(void);
