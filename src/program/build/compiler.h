// compiler.h: builds sources into an executable that is linked with the rank library.
#pragma once

#include "program/build/program.h"

// Object files go beside `executable`. A failure is reported in the compiler's own words.
bool compiler_build(const ProgramInput *program, const char *executable, int jobs, Result *result);
