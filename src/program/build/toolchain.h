// toolchain.h: the compilers, MPICH's header and library, and our own library.
#pragma once

#include "base/arena.h"
#include "base/words.h"
#include "program/build/language.h"

#define TOOLCHAIN_RANK_LIBRARY "libeveryway-mpi.so"
#define TOOLCHAIN_THREAD_LIBRARY "libeveryway-threads.so"

// $EVERYWAY_CC or `cc`, and $EVERYWAY_CXX or `c++`.
const char *toolchain_compiler(Language language);

// These come after the user's own flags.
void toolchain_add_compile_flags(Words *command);
void toolchain_add_mpich_link_flags(Words *command, Language language);

// The hooks through which the accesses of threads are seen. The arena keeps the words.
void toolchain_add_hook_flags(Words *command, Language language, Arena *arena);
void toolchain_add_hook_link_flags(Words *command, Arena *arena);

// Where our libraries lie. The caller frees it.
char *toolchain_library_folder(void);
