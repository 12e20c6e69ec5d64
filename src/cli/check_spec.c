// check_spec.c: `check` and `translate` for specifications.
#include "cli/commands.h"

#include "spec/pluscal/pluscal.h"

enum { USUAL_DEPTH = 100 };

bool command_is_for_spec(const Options *options) {
  VECTOR_EACH(file, &options->input.files)
    if (g_str_has_suffix(*file, ".tla") || g_str_has_suffix(*file, ".csp"))
      return true;
  return false;
}

static bool take_flag(SpecOptions *spec, const char *flag, Result *result) {
  const char *library = "-DTLA-Library=";
  if (g_str_has_prefix(flag, library)) {
    g_auto(GStrv) folders = g_strsplit(flag + strlen(library), ":", -1);
    for (char **folder = folders; *folder; folder++)
      ARENA_PUSH(&result->arena, &spec->folders, arena_print(&result->arena, "%s", *folder));
  } else if (flag[1] == 'I' && !g_file_test(flag + 2, G_FILE_TEST_IS_DIR)) {
    return result_error(result, (Place){.file = flag + 2},
                        "-I names this folder, which is not there");
  } else if (flag[1] == 'I' || flag[1] == 'D') {
    ARENA_PUSH(&result->arena, flag[1] == 'I' ? &spec->folders : &spec->constants, flag + 2);
  } else {
    return result_error(result, (Place){0}, "%s is not an option for a specification", flag);
  }
  return true;
}

static bool gather(const Options *options, SpecOptions *spec, Result *result) {
  const ExploreOptions *explore = &options->explore;
  *spec = options->spec;
  spec->file = options->input.files.items[0];
  spec->ignore = explore->ignore;
  spec->keeps_going = explore->keep_going;
  spec->workers = explore->workers;
  spec->max_seconds = explore->max_seconds;
  spec->max_memory = explore->max_memory;
  spec->random_runs = options->threads.random_runs;
  spec->seed = options->threads.seed;
  spec->print_stream = options->json ? NULL : stdout;
  if (spec->depth && !spec->random_runs)
    return result_error(result, (Place){0},
                        "--depth is for --random; bound a full search with a CONSTRAINT");
  bool is_csp = g_str_has_suffix(spec->file, ".csp");
  if (is_csp ? spec->config != NULL : spec->assertion || spec->fairness)
    return result_error(result, (Place){0},
                        is_csp ? "--config is for TLA+"
                               : "--assertion and --fairness are for CSP#");
  spec->depth = spec->depth ? spec->depth : USUAL_DEPTH;
  if (options->mpi.ranks)
    return result_error(result, (Place){0},
                        "-n is for MPI programs; give a constant a value with -DN=3");
  if (options->for_programs)
    return result_error(result, (Place){0}, "--%s is for programs, not specifications",
                        options->for_programs);
  if (options->input.files.count > 1 || options->input.arguments.count)
    return result_error(result, (Place){0},
                        "a specification is checked on its own, as in `everyway check Spec.tla "
                        "--config Small.cfg`");
  VECTOR_EACH(flag, &options->input.compiler_flags)
    take_flag(spec, *flag, result);
  return !result->errors.count;
}

void command_check_spec(const Options *options, TraceFile *trace, Result *result) {
  SpecOptions spec;
  SpecRun run = {.script.loop_start = -1};
  if (gather(options, &spec, result))
    spec_check(&spec, result, &run);
  const Script *script = &run.script;
  // The first choice says only which run or assertion it is.
  VECTOR_PUSH(&trace->witness.choices, (Choice){(int)script->run, -1, 0, 0});
  for (int i = 0; i < script->choices.count; i++)
    VECTOR_PUSH(&trace->witness.choices,
                (Choice){(int)script->run, i, script->choices.items[i], i == script->loop_start});
  VECTOR_EACH(file, &run.files)
    VECTOR_PUSH(&trace->files, *file);
}

void command_check_spec_again(const Options *options, const TraceFile *trace, Result *result) {
  SpecOptions spec;
  SpecRun run = {.script.loop_start = -1};
  VECTOR_EACH(choice, &trace->witness.choices) {
    run.script.run = choice->actor;
    if (choice->step < 0)
      continue;
    run.script.loop_start = choice->value ? run.script.choices.count : run.script.loop_start;
    ARENA_PUSH(&result->arena, &run.script.choices, choice->position);
  }
  if (gather(options, &spec, result))
    spec_replay(&spec, result, &run);
}

void command_translate(const Options *options, Result *result) {
  if (options->input.files.count != 1 || !g_str_has_suffix(options->input.files.items[0], ".tla"))
    result_error(result, (Place){0}, "name just one module, as in `everyway translate Spec.tla`");
  else
    pluscal_translate_file(options->input.files.items[0], result);
}
