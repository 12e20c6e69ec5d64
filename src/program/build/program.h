// program.h: turns what the user names, sources or an executable, into something to launch.
#pragma once

#include "report/result.h"

#define NEEDS_RANKS "this program uses MPI; give the number of ranks with -n"

typedef struct {
  Words files;
  Words compiler_flags;
  Words arguments;
  bool is_mpi; // Or else it is checked as a program with threads.
} ProgramInput;

typedef struct {
  const char *path;
  Words arguments; // With the program's name first.
  char **environment;
  char *scratch_folder; // Holds what was compiled.
} Program;

// Reports why to `result` if it fails. Either way the program must be closed.
bool program_open(Program *program, const ProgramInput *input, int jobs, Result *result);
void program_close(Program *program);
