#include "cli/commands.h"

#include "base/interrupt.h"
#include "report/json.h"
#include "report/terminal.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static void dispatch(const char *command, const Options *options, const Words *arguments,
                     Result *result) {
  if (!strcmp(command, "check"))
    command_check(options, arguments, result);
  else if (!strcmp(command, "replay"))
    command_replay(options, result);
  else if (!strcmp(command, "translate"))
    command_translate(options, result);
  else if (g_strv_contains((const char *[]){"simulate", "graph", "tlc", NULL}, command))
    result_error(result, (Place){0}, "`everyway %s` is not supported", command);
  else
    result_error(result, (Place){0}, "unknown command `%s`; see `everyway --help`", command);
}

static int run(Words *arguments) {
  const char *command = arguments->items[0];
  if (!strcmp(command, "cc") || !strcmp(command, "c++"))
    return command_compile(arguments);
  Result result = {0};
  Options options;
  bool is_understood = options_parse(&options, arguments, &result);
  if (options.help || g_strv_contains((const char *[]){"help", "--help", "-h", NULL}, command)) {
    options_print_help();
  } else {
    if (is_understood)
      dispatch(command, &options, arguments, &result);
    if (options.json)
      json_write_result(&result, stdout);
    else if (result.errors.count || strcmp(command, "translate") != 0)
      terminal_write_result(&result, stdout, stderr);
    else
      terminal_write_notes(&result, stdout);
  }
  Verdict verdict = result_verdict(&result);
  options_free(&options);
  result_free(&result);
  return verdict;
}

int main(int count, char **words) {
  // Under the names everyway-cc and everyway-c++, for builds that want one word as the compiler.
  g_autofree char *name = g_path_get_basename(words[0]);
  Words arguments = {0};
  if (!strcmp(name, "everyway-cc") || !strcmp(name, "everyway-c++"))
    VECTOR_PUSH(&arguments, strchr(name, '-') + 1);
  for (int i = 1; i < count; i++)
    VECTOR_PUSH(&arguments, words[i]);
  if (!arguments.count) {
    options_print_help();
    return VERDICT_ERROR;
  }
  // Whoever started us may have closed a standard stream, or may ignore the ends of children.
  for (int taken = 0;
       (taken = open("/dev/null", O_RDWR)) >= 0 && (taken <= STDERR_FILENO || close(taken));)
    continue;
  signal(SIGCHLD, SIG_DFL);
  signal(SIGXFSZ, SIG_IGN);
  interrupt_catch();
  int status = run(&arguments);
  VECTOR_FREE(&arguments);
  return status;
}
