#include "program/build/toolchain.h"

#include <glib.h>

const char *toolchain_compiler(Language language) {
  const char *chosen = getenv(language == LANGUAGE_CXX ? "EVERYWAY_CXX" : "EVERYWAY_CC");
  return chosen && *chosen ? chosen : language == LANGUAGE_CXX ? "c++" : "cc";
}

// A call in tail position would leave no trace of its line on the stack.
void toolchain_add_compile_flags(Words *command) {
  words_add(command, "-I" MPICH_INCLUDE_FOLDER, "-g", "-fno-optimize-sibling-calls", NULL);
}

void toolchain_add_mpich_link_flags(Words *command, Language language) {
  words_add(command, "-L" MPICH_LIBRARY_FOLDER, "-Wl,--as-needed", NULL);
  if (language == LANGUAGE_CXX)
    words_add(command, "-lmpichcxx", NULL);
  words_add(command, "-lmpich", NULL);
}

static bool is_clang(Language language) {
  g_autofree char *path = g_find_program_in_path(toolchain_compiler(language));
  g_autofree char *target = path ? realpath(path, NULL) : NULL;
  return target && (strstr(basename(path), "clang") || strstr(basename(target), "clang"));
}

// Neither compiler may link its own sanitizer, so gcc's driver is not told of it. The functions of
// <string.h> must stay calls, since gcc puts no hooks in the code that it makes for them, and a
// load must stay in its loop. libstdc++ 12's own semaphore can lose a wake-up, so it is told to use
// sem_t.
void toolchain_add_hook_flags(Words *command, Language language, Arena *arena) {
  g_autofree char *folder = toolchain_library_folder();
  if (is_clang(language))
    words_add(command, "-fsanitize=thread", "-fno-sanitize-link-runtime", "-Qunused-arguments",
              "-fno-sanitize-thread-func-entry-exit", "-mllvm", "-tsan-distinguish-volatile",
              "-mllvm", "-tsan-instrument-read-before-write", "-mcx16", NULL);
  else
    words_add(command, "-Wp,-fsanitize=thread", "--param=tsan-distinguish-volatile=1",
              "--param=tsan-instrument-func-entry-exit=0", "-Wno-tsan", "-fno-tree-ch",
              "-fno-tree-loop-im", NULL);
  words_add(command, "-fno-builtin-memcpy", "-fno-builtin-memmove", "-fno-builtin-memset",
            "-fno-builtin-memcmp", "-fno-builtin-strcpy", "-fno-builtin-strcat",
            "-fno-builtin-strcmp", "-fno-builtin-strncpy", "-fno-builtin-sprintf",
            "-fno-builtin-snprintf", "-fno-lto", "-D_GLIBCXX_USE_POSIX_SEMAPHORE",
            "-U_FORTIFY_SOURCE", arena_print(arena, "-I%s/include", folder), NULL);
}

void toolchain_add_hook_link_flags(Words *command, Arena *arena) {
  g_autofree char *folder = toolchain_library_folder();
  words_add(command, arena_print(arena, "%s/libeveryway-hooks.so", folder), "-Xlinker",
            arena_print(arena, "-rpath=%s", folder), "-latomic", NULL);
}

char *toolchain_library_folder(void) {
  g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(self ? self : "");
  return g_build_filename(folder, "lib", NULL);
}
