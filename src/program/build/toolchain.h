// toolchain.h: the compilers, MPICH's header and library, and our own library.
#pragma once

#include "base/words.h"
#include "program/build/language.h"

#define TOOLCHAIN_RANK_LIBRARY "libeveryway-mpi.so"

// $EVERYWAY_CC or `cc`, and $EVERYWAY_CXX or `c++`.
const char *toolchain_compiler(Language language);

// These come after the user's own flags.
void toolchain_add_compile_flags(Words *command);
void toolchain_add_mpich_link_flags(Words *command, Language language);

// Where the rank library lies. The caller frees it.
char *toolchain_library_folder(void);
