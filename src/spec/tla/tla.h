// tla.h: the front end for TLA+ and PlusCal.
#pragma once

#include "spec/model/system.h"

typedef struct {
  const char *file;
  const char *config; // NULL for the one of the same name, if there is one.
  Words constants;    // As `N=3`.
  Words folders;      // With more modules.
} TlaInput;

// Refuses what is wrong with the input. Adds the files that it reads to `files`, in the result's
// arena. Afterwards the calling thread's machine is open on the system's code.
void tla_load(const TlaInput *input, Result *result, System *system, Words *files);
