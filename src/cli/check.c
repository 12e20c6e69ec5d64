#include "cli/commands.h"

#include "program/build/language.h"

#include <sys/stat.h>
#include <unistd.h>

static bool are_one_file(const char *path, const char *other) {
  struct stat one, two;
  return !stat(path, &one) && !stat(other, &two) && one.st_dev == two.st_dev &&
         one.st_ino == two.st_ino;
}

// It is better to hear of this now than after a long search.
static bool check_trace_path(const Options *options, Result *result) {
  Place place = {.file = options->trace};
  g_autofree char *folder = g_path_get_dirname(options->trace);
  if (access(folder, W_OK) || (g_file_test(options->trace, G_FILE_TEST_EXISTS) &&
                               !g_file_test(options->trace, G_FILE_TEST_IS_REGULAR)))
    return result_error(result, place, "a trace cannot be saved here");
  bool is_input =
      language_of(options->trace) != LANGUAGE_OTHER || g_str_has_suffix(options->trace, ".tla") ||
      g_str_has_suffix(options->trace, ".cfg") || g_str_has_suffix(options->trace, ".csp") ||
      (options->spec.config && are_one_file(options->spec.config, options->trace));
  VECTOR_EACH(file, &options->input.files)
    is_input |= are_one_file(*file, options->trace);
  return !is_input ||
         result_error(result, place,
                      "the trace would overwrite a part of the input; give --trace another name");
}

static bool check_usage(const Options *options, Result *result) {
  if (!options->input.files.count)
    return result_error(result, (Place){0},
                        "name a program to check, as in `everyway check -n 4 program.c`");
  const char *first = options->input.files.items[0];
  g_autofree char *module = g_strdup_printf(
      "%.*s.tla", (int)(strlen(first) - (g_str_has_suffix(first, ".cfg") ? strlen(".cfg") : 0)),
      first);
  if (g_file_test(module, G_FILE_TEST_EXISTS) && !g_file_test(first, G_FILE_TEST_IS_EXECUTABLE))
    return result_error(result, (Place){.file = first}, "to check the specification, name `%s`",
                        module);
  VECTOR_EACH(file, &options->input.files)
    if (language_refused_name(*file))
      return result_error(result, (Place){.file = *file}, "%s is not supported",
                          language_refused_name(*file));
  if (options->for_specifications && !command_is_for_spec(options))
    return result_error(result, (Place){0},
                        "--%s is for a specification, and no .tla or .csp file is named",
                        options->for_specifications);
  return !options->trace || check_trace_path(options, result);
}

static void save_trace(const Options *options, const Words *arguments, TraceFile *trace,
                       Result *result) {
  if (!options->trace || (result->errors.count && !result->findings.count))
    return;
  g_autofree char *folder = g_get_current_dir();
  trace->folder = folder;
  trace->command = *arguments;
  if (!result->findings.count)
    result_note(result, "no trace was saved, since nothing was found");
  else if (trace_file_write(trace, options->trace, result))
    result_note(result, "`everyway replay %s` runs this again", options->trace);
}

static void add_checksums(const Options *options, const Words *files, TraceFile *trace,
                          Result *result) {
  for (int i = 0; options->trace && i < files->count; i++)
    VECTOR_PUSH(&trace->checksums, trace_file_checksum(files->items[i], &result->arena));
}

static void explore(const Options *options, Exploration *exploration, const Witness *witness) {
  Program program;
  if (program_open(&program, &options->input, options->explore.workers, exploration->result)) {
    exploration->program = &program;
    if (options->input.is_mpi)
      mpi_check(exploration, &options->mpi, witness);
    else
      threads_check(exploration, &options->threads, witness);
    exploration->program = NULL;
  }
  program_close(&program);
  exploration->result->statistics.seconds = exploration_seconds(exploration);
}

static void check_program(const Options *options, const Words *arguments, Result *result) {
  TraceFile trace = {0};
  add_checksums(options, &options->input.files, &trace, result);
  Exploration exploration;
  exploration_init(&exploration, &options->explore, result);
  explore(options, &exploration, NULL);
  trace.input = exploration.input.bytes->str;
  trace.input_size = exploration.input.bytes->len;
  trace.witness = exploration.witness;
  save_trace(options, arguments, &trace, result);
  exploration_free(&exploration);
  VECTOR_FREE(&trace.checksums);
}

static void check_spec(const Options *options, const Words *arguments, Result *result) {
  TraceFile trace = {0};
  command_check_spec(options, &trace, result);
  add_checksums(options, &trace.files, &trace, result);
  save_trace(options, arguments, &trace, result);
  VECTOR_FREE(&trace.files);
  VECTOR_FREE(&trace.checksums);
  witness_free(&trace.witness);
}

void command_check(const Options *options, const Words *arguments, Result *result) {
  if (check_usage(options, result))
    (command_is_for_spec(options) ? check_spec : check_program)(options, arguments, result);
}

void command_check_again(const Options *options, const TraceFile *trace, Result *result) {
  if (!check_usage(options, result))
    return;
  if (command_is_for_spec(options)) {
    command_check_spec_again(options, trace, result);
    return;
  }
  Exploration exploration;
  exploration_init(&exploration, &options->explore, result);
  input_preset(&exploration.input, trace->input, trace->input_size);
  explore(options, &exploration, &trace->witness);
  exploration_free(&exploration);
}
