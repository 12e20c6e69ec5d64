// executable.h: decides whether the rank library can take over an executable.
#pragma once

#include "program/build/program.h"

// `name` is what errors call the file.
bool executable_check(const char *path, const ProgramInput *input, bool was_built_here,
                      Result *result);
