#include "program/build/compiler.h"

#include "base/interrupt.h"
#include "base/subprocess.h"
#include "program/build/toolchain.h"

#include <errno.h>
#include <glib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// Fast enough for real programs, and it keeps every call on its own line.
#define DEFAULT_OPTIMISATION "-O1"
// What gcc takes by itself, and clang only from version 16.
#define DEFAULT_CXX_STANDARD "-std=gnu++17"

typedef struct {
  pid_t process;
  int output;
} Job;

typedef struct {
  const Words *flags;
  bool is_mpi;
  Result *result;
  VECTOR(Job) jobs;
  int finished;
  bool has_failed;
} Build;

static void report_failure(Result *result, bool is_mpi, const char *output) {
  g_autoptr(GRegex) pattern = g_regex_new("^(.+?):(\\d+):(?:(\\d+):)? (?:fatal )?error: (.*)$",
                                          G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(pattern, output, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    Place place = {arena_print(&result->arena, "%s", parts[1]),
                   .line = (int)strtol(parts[2], NULL, 10),
                   .column = (int)strtol(parts[3], NULL, 10)};
    result_error(result, place, "%s", parts[4]);
  }
  if (!is_mpi && strstr(output, "undefined reference to `MPI_")) {
    result_error(result, (Place){0}, NEEDS_RANKS);
    return;
  }
  if (!result->errors.count)
    result_error(result, (Place){0}, "the build failed: %s", output);
  if (*output)
    result->compiler_output = arena_print(&result->arena, "%s", output);
}

static void finish_oldest(Build *build) {
  g_assert(build->jobs.items);
  Job job = build->jobs.items[build->finished++];
  int status = 0;
  pid_t ended = 0;
  while (!build->has_failed && !interrupt_requested() &&
         (ended = waitpid(job.process, &status, 0)) < 0 && errno == EINTR)
    continue;
  if (ended <= 0)
    subprocess_kill(job.process);
  if (interrupt_requested()) {
    result_cut_short(build->result, "interrupted while compiling");
  } else if (status) {
    g_autofree char *output = subprocess_output(job.output);
    report_failure(build->result, build->is_mpi, output);
  }
  build->has_failed |= status || ended <= 0;
  close(job.output);
}

static bool finish_all(Build *build) {
  while (build->finished < build->jobs.count)
    finish_oldest(build);
  return !build->has_failed;
}

static void start(Build *build, Words command) {
  Subprocess compiler = {command.items[0], words_terminated(&command),
                         .output = memfd_create("compiler", MFD_CLOEXEC)};
  Job job = {subprocess_start(&compiler), compiler.output};
  if (job.process < 0) {
    build->has_failed = true;
    result_error(build->result, (Place){0}, "cannot run the compiler `%s`: %s", compiler.path,
                 g_strerror(errno));
    close(job.output);
  } else {
    VECTOR_PUSH(&build->jobs, job);
  }
  VECTOR_FREE(&command);
}

static bool is_for_linker(const char *flag) {
  return g_str_has_prefix(flag, "-l") || g_str_has_prefix(flag, "-L") ||
         g_str_has_prefix(flag, "-Wl,");
}

// A standard of the other language is left out, so that C and C++ can be mixed.
static Words command_for(const Build *build, Language language) {
  Words command = {0};
  words_add(&command, toolchain_compiler(language), DEFAULT_OPTIMISATION, "-pipe", NULL);
  if (language == LANGUAGE_CXX)
    words_add(&command, DEFAULT_CXX_STANDARD, NULL);
  VECTOR_EACH(flag, build->flags)
    if (!is_for_linker(*flag) &&
        (!g_str_has_prefix(*flag, "-std=") || !strstr(*flag, "++") == (language != LANGUAGE_CXX)))
      VECTOR_PUSH(&command, *flag);
  toolchain_add_compile_flags(&command);
  if (!build->is_mpi)
    toolchain_add_hook_flags(&command, language, &build->result->arena);
  return command;
}

// The compiler would take a name that begins with - or @ for something else.
static const char *as_operand(Build *build, const char *file) {
  return strchr("-@", file[0]) ? arena_print(&build->result->arena, "./%s", file) : file;
}

static void link_all(Build *build, Language language, const Words *inputs, const char *executable) {
  g_autofree char *folder = toolchain_library_folder();
  g_autofree char *library = g_build_filename(folder, TOOLCHAIN_RANK_LIBRARY, NULL);
  Words command = command_for(build, language);
  words_add_all(&command, inputs);
  VECTOR_EACH(flag, build->flags)
    if (is_for_linker(*flag))
      VECTOR_PUSH(&command, *flag);
  if (build->is_mpi && language == LANGUAGE_CXX)
    words_add(&command, "-L" MPICH_LIBRARY_FOLDER, "-lmpichcxx", NULL);
  if (build->is_mpi)
    words_add(&command, library, NULL);
  else
    toolchain_add_hook_link_flags(&command, &build->result->arena);
  words_add(&command, "-lm", "-o", executable, NULL);
  start(build, command);
}

static void describe_build(const Words *flags, Result *result) {
  const char *optimisation = DEFAULT_OPTIMISATION " (the default)";
  bool has_no_assertions = false;
  VECTOR_EACH(flag, flags) {
    if (g_str_has_prefix(*flag, "-O"))
      optimisation = *flag;
    if (!strcmp(*flag, "-DNDEBUG") || g_str_has_prefix(*flag, "-DNDEBUG=") ||
        !strcmp(*flag, "-UNDEBUG"))
      has_no_assertions = (*flag)[1] == 'D';
  }
  result_assume(result, "the program behaves as compiled with %s", optimisation);
  if (has_no_assertions) {
    result_assume(result, "-DNDEBUG has removed the program's assertions");
    result_note(result, "no assertion was checked, since -DNDEBUG removes them");
  }
}

bool compiler_build(const ProgramInput *program, const char *executable, int jobs, Result *result) {
  const Words *files = &program->files, *flags = &program->compiler_flags;
  Build build = {flags, program->is_mpi, .result = result};
  Words inputs = {0};
  Language linked = LANGUAGE_C;
  VECTOR_EACH(file, files) {
    Language language = language_of(*file);
    const char *input = as_operand(&build, *file);
    linked = language == LANGUAGE_CXX ? language : linked;
    if (files->count > 1 && language <= LANGUAGE_CXX && !build.has_failed) {
      Words command = command_for(&build, language);
      const char *object = arena_print(&result->arena, "%s-%d.o", executable, inputs.count);
      words_add(&command, "-c", input, "-o", object, NULL);
      input = object;
      start(&build, command);
    }
    if (language != LANGUAGE_HEADER)
      VECTOR_PUSH(&inputs, input);
    if (build.jobs.count - build.finished >= jobs)
      finish_oldest(&build);
  }
  if (finish_all(&build))
    link_all(&build, linked, &inputs, executable);
  bool is_built = finish_all(&build);
  describe_build(flags, result);
  VECTOR_FREE(&build.jobs);
  VECTOR_FREE(&inputs);
  return is_built;
}
