// compile.c: `everyway cc` and `everyway c++`. They link with MPICH itself, so what they build runs
// on its own and under mpiexec. `everyway check` puts its own libraries in the place of MPICH
// and of the hooks, which otherwise do nothing.
#include "cli/commands.h"

#include "program/build/toolchain.h"

#include <stdio.h>
#include <unistd.h>

static bool is_among(const char *word, const char *list) {
  g_auto(GStrv) words = g_strsplit(list, " ", -1);
  return g_strv_contains((const char *const *)words, word);
}

static int show(Words *command) {
  VECTOR_EACH(word, command) {
    g_autofree char *quoted =
        strpbrk(*word, " \t\n\"'\\$`*?;&|<>()#~") ? g_shell_quote(*word) : g_strdup(*word);
    printf("%s%c", quoted, word == VECTOR_LAST(command) ? '\n' : ' ');
  }
  VECTOR_FREE(command);
  return 0;
}

int command_compile(const Words *arguments) {
  Language language = strcmp(arguments->items[0], "cc") ? LANGUAGE_CXX : LANGUAGE_C;
  bool only_shows = false, links = true, has_input = false;
  Words command = {0};
  words_add(&command, toolchain_compiler(language), NULL);
  for (int i = 1; i < arguments->count; i++) {
    const char *word = arguments->items[i];
    // CMake's FindMPI asks MPICH's wrappers for their flags with these.
    if (is_among(word, "-show -compile-info -link-info -compile_info -link_info")) {
      only_shows = has_input = true;
      continue;
    }
    links &= !is_among(word, "-c -S -E -M -MM -fsyntax-only");
    has_input |= word[0] != '-' || !word[1];
    VECTOR_PUSH(&command, word);
  }
  toolchain_add_compile_flags(&command);
  static Arena arena;
  if (!only_shows)
    toolchain_add_hook_flags(&command, language, &arena);
  if (links && has_input)
    toolchain_add_mpich_link_flags(&command, language);
  if (links && has_input && !only_shows)
    toolchain_add_hook_link_flags(&command, &arena);
  if (only_shows)
    return show(&command);
  execvp(command.items[0], words_terminated(&command));
  fprintf(stderr, "everyway: error: cannot run the compiler `%s`: %s\n", command.items[0],
          g_strerror(errno));
  VECTOR_FREE(&command);
  return VERDICT_ERROR;
}
