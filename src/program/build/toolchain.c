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
  words_add(command, "-L" MPICH_LIBRARY_FOLDER, NULL);
  if (language == LANGUAGE_CXX)
    words_add(command, "-lmpichcxx", NULL);
  words_add(command, "-lmpich", NULL);
}

char *toolchain_library_folder(void) {
  g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(self ? self : "");
  return g_build_filename(folder, "lib", NULL);
}
