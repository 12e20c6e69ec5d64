#include "program/build/program.h"

#include "program/build/compiler.h"
#include "program/build/executable.h"
#include "program/build/language.h"
#include "program/build/toolchain.h"

#include <errno.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool check_file(const char *file, Result *result) {
  struct stat status;
  if (stat(file, &status) != 0 || access(file, R_OK) != 0)
    return result_error(result, (Place){.file = file}, "cannot read this file: %s",
                        g_strerror(errno));
  return S_ISREG(status.st_mode) ||
         result_error(result, (Place){.file = file},
                      "this is not a file; name the sources or the executable");
}

static void prepend(char ***environment, const char *name, const char *value) {
  const char *old = g_environ_getenv(*environment, name);
  g_autofree char *joined = g_strjoin(":", value, old && *old ? old : NULL, NULL);
  *environment = g_environ_setenv(*environment, name, joined, true);
}

// The library goes by its name alone, since LD_PRELOAD cannot hold a path with a space.
static char **environment_for(const ProgramInput *input) {
  char **environment = g_get_environ();
  g_autofree char *folder = toolchain_library_folder();
  prepend(&environment, "LD_LIBRARY_PATH", folder);
  prepend(&environment, "LD_PRELOAD",
          input->is_mpi ? TOOLCHAIN_RANK_LIBRARY : TOOLCHAIN_THREAD_LIBRARY);
  // Symbols are then bound once, before the snapshot, and the kernel writes to no rewound memory.
  prepend(&environment, "GLIBC_TUNABLES", "glibc.pthread.rseq=0");
  return g_environ_setenv(environment, "LD_BIND_NOW", "1", true);
}

static bool build(Program *program, const ProgramInput *input, int jobs, Result *result) {
  g_autoptr(GError) error = NULL;
  if (!(program->scratch_folder = g_dir_make_tmp("everyway-XXXXXX", &error)))
    return result_error(result, (Place){0}, "cannot make a folder to build in: %s", error->message);
  program->path = arena_print(&result->arena, "%s/program", program->scratch_folder);
  return compiler_build(input, program->path, jobs, result) &&
         executable_check(program->path, input, true, result);
}

static bool take_executable(Program *program, const ProgramInput *input, Result *result) {
  const char *file = input->files.items[0];
  if (input->compiler_flags.count)
    return result_error(result, (Place){.file = file},
                        "this is not a source file, so `%s` would have no effect",
                        input->compiler_flags.items[0]);
  program->path = strchr(file, '/') ? file : arena_print(&result->arena, "./%s", file);
  return executable_check(program->path, input, false, result);
}

bool program_open(Program *program, const ProgramInput *input, int jobs, Result *result) {
  *program = (Program){.environment = environment_for(input)};
  const char *first = input->files.items[0];
  bool has_executable = language_of(first) == LANGUAGE_OTHER;
  VECTOR_EACH(file, &input->files) {
    if (file > input->files.items && (has_executable || language_of(*file) == LANGUAGE_OTHER))
      return result_error(result, (Place){.file = *file},
                          "only C and C++ sources can be checked together; put the program's own "
                          "arguments after `--`");
    if (!check_file(*file, result))
      return false;
  }
  if (!(has_executable ? take_executable(program, input, result)
                       : build(program, input, jobs, result)))
    return false;
  // A name that does not change from one check to the next.
  const char *name = has_executable ? program->path
                                    : arena_print(&result->arena, "%.*s",
                                                  (int)(strrchr(first, '.') - first), first);
  words_add(&program->arguments, name, NULL);
  words_add_all(&program->arguments, &input->arguments);
  words_terminated(&program->arguments);
  return true;
}

static void remove_flat_folder(const char *path) {
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    g_autofree char *file = g_build_filename(path, name, NULL);
    unlink(file);
  }
  rmdir(path);
}

void program_close(Program *program) {
  if (program->scratch_folder)
    remove_flat_folder(program->scratch_folder);
  g_free(program->scratch_folder);
  g_strfreev(program->environment);
  VECTOR_FREE(&program->arguments);
}
