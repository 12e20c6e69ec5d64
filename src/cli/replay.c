#include "cli/commands.h"

#include <unistd.h>

static bool check_inputs(const Options *saved, const TraceFile *trace, Result *result) {
  const Words *files = trace->files.count ? &trace->files : &saved->input.files;
  for (int i = 0; i < files->count && i < trace->checksums.count; i++)
    if (strcmp(trace_file_checksum(files->items[i], &result->arena), trace->checksums.items[i]) !=
        0)
      return result_error(
          result, (Place){.file = files->items[i]},
          "this file has changed or gone since the trace was saved; run `everyway check` again");
  return true;
}

static void replay(TraceFile *trace, const char *path, bool is_json, Result *result) {
  // If the project has moved, its files are looked for here.
  if (chdir(trace->folder))
    result_note(result, "the trace was saved in %s, which is gone", trace->folder);
  Options saved;
  if (options_parse(&saved, &trace->command, result) && check_inputs(&saved, trace, result)) {
    saved.trace = NULL;
    saved.json = is_json;
    saved.spec.allows_io = false;
    saved.explore.max_seconds = 0;
    command_check_again(&saved, trace, result);
  }
  if (result_verdict(result) == VERDICT_HOLDS)
    result_error(result, (Place){.file = path},
                 "this run no longer goes wrong, so a header, a library or an input file has "
                 "changed; run `everyway check` again");
  options_free(&saved);
}

void command_replay(const Options *options, Result *result) {
  if (options->input.files.count != 1 || options->input.compiler_flags.count ||
      options->input.arguments.count || options->mpi.ranks) {
    result_error(result, (Place){0}, "name just one trace, as in `everyway replay bug.trace`");
    return;
  }
  TraceFile trace = {0};
  if (trace_file_read(&trace, options->input.files.items[0], result))
    replay(&trace, options->input.files.items[0], options->json, result);
  VECTOR_FREE(&trace.command);
  VECTOR_FREE(&trace.files);
  VECTOR_FREE(&trace.checksums);
  witness_free(&trace.witness);
}
