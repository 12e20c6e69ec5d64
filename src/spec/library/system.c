// system.c: the module IOUtils: text files, commands and the environment.
#include "spec/library/host.h"
#include "spec/library/json.h"
#include "spec/library/outside.h"
#include "spec/library/tables.h"
#include "spec/library/template.h"
#include "spec/value/print.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

static Value string_of_bytes(const char *bytes, gssize length) {
  return value_of_string(build_adopt(g_utf8_make_valid(bytes, length)));
}

static Value outcome(int status, const char *output, const char *errors) {
  return BUILD_RECORD({"exitValue", integer_value(status)}, {"stdout", string_of_bytes(output, -1)},
                      {"stderr", string_of_bytes(errors, -1)});
}

static const char *option(Value options, const char *name) {
  return value_string(build_field_of(options, name));
}

// For a name in Java's StandardOpenOption.
static int open_flag(Value name) {
  static const struct {
    const char *name;
    int flag;
  } flags[] = {
      {"WRITE", 0},         {"CREATE", O_CREAT}, {"CREATE_NEW", O_CREAT | O_EXCL},
      {"APPEND", O_APPEND}, {"SYNC", O_SYNC},    {"TRUNCATE_EXISTING", O_TRUNC},
      {"DSYNC", O_DSYNC},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
    if (g_str_equal(flags[i].name, value_string(name)))
      return flags[i].flag;
  value_fail_kind(name, "a way to open a file, such as \"CREATE\" or \"APPEND\"");
}

static int open_flags(Value options) {
  const Object *names = function_sequence(build_field_of(options, "openOptions"));
  int flags = names->count ? 0 : O_CREAT | O_TRUNC;
  for (uint32_t i = 0; i < names->count; i++)
    flags |= open_flag(names->items[i]);
  return flags;
}

static Value serialize(const NativeCall *call) {
  outside_require_permission("Serialize", "write a file");
  Value content = call->arguments[0], options = call->arguments[2];
  bool is_text = g_str_equal(option(options, "format"), "TXT");
  if (!is_text && !g_str_equal(option(options, "format"), "NDJSON"))
    native_refuse("Serialize in that format", "the formats are \"TXT\" and \"NDJSON\"");
  const char *complaint = outside_try_write(
      outside_path(call->arguments[1]), option(options, "charset"), open_flags(options),
      is_text ? value_string(content) : json_lines_of(content));
  if (is_text)
    return outcome(complaint != NULL, "", complaint ? complaint : "");
  if (complaint)
    VALUE_FAIL("%s", complaint);
  return VALUE_TRUE;
}

static Value deserialize(const NativeCall *call) {
  Value options = call->arguments[1];
  if (!g_str_equal(option(options, "format"), "TXT"))
    native_refuse("Deserialize in that format", "the only format is \"TXT\"");
  char *text = NULL;
  const char *complaint =
      outside_try_read(outside_path(call->arguments[0]), option(options, "charset"), &text);
  return complaint ? outcome(1, "", complaint) : outcome(0, text, "");
}

// Ends in NULL. With `parameters`, each word is a template.
static char **words_of(Value command, Value parameters) {
  const Object *items = function_sequence(command);
  if (!items->count)
    value_fail_kind(command, "a command");
  const char **words = workspace_scratch((items->count + 1) * sizeof *words);
  for (uint32_t i = 0; i < items->count; i++) {
    const char *word = value_string(items->items[i]);
    words[i] = parameters ? template_fill(word, parameters, value_string) : word;
  }
  words[items->count] = NULL;
  return (char **)words;
}

// Our own environment, with a record's fields set in it. The caller frees it.
static char **environment_with(Value record) {
  const Object *fields = function_object(record);
  const char **texts = workspace_scratch(fields->count * sizeof *texts);
  for (uint32_t i = 0; i < fields->count; i++) {
    Value name = function_key(fields, i), value = fields->items[i];
    if (!*value_string(name) || strchr(value_string(name), '='))
      value_fail_kind(name, "the name of an environment variable");
    texts[i] = value_kind(value) == VALUE_STRING ? value_string(value) : print_whole(value);
  }
  char **environment = g_get_environ();
  for (uint32_t i = 0; i < fields->count; i++)
    environment =
        g_environ_setenv(environment, value_atom_text(function_key(fields, i)), texts[i], true);
  return environment;
}

typedef struct {
  int status;
  char *output, *errors;
  GError *error;
  Value result;
} Run;

static void describe_run(void *context) {
  Run *run = context;
  if (run->error)
    VALUE_FAIL("%s", run->error->message);
  int status = WIFEXITED(run->status) ? WEXITSTATUS(run->status) : 128 + WTERMSIG(run->status);
  run->result = outcome(status, run->output, run->errors);
}

// `variables` and `parameters` may be VALUE_NONE.
static Value execute(const char *name, Value variables, Value command, Value parameters) {
  outside_require_permission(name, "run a command");
  char **words = words_of(command, parameters);
  char **environment = variables ? environment_with(variables) : NULL;
  Run run = {0};
  g_spawn_sync(guest.host->folder, words, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &run.output,
               &run.errors, &run.status, &run.error);
  bool has_run = workspace_try(describe_run, &run);
  g_strfreev(environment);
  g_free(run.output);
  g_free(run.errors);
  g_clear_error(&run.error);
  if (!has_run)
    workspace_fail_again();
  return run.result;
}

static Value execute_plain(const NativeCall *call) {
  return execute("IOExec", VALUE_NONE, call->arguments[0], VALUE_NONE);
}

static Value execute_with_variables(const NativeCall *call) {
  return execute("IOEnvExec", call->arguments[0], call->arguments[1], VALUE_NONE);
}

static Value execute_template(const NativeCall *call) {
  return execute("IOExecTemplate", VALUE_NONE, call->arguments[0], call->arguments[1]);
}

static Value execute_template_with_variables(const NativeCall *call) {
  return execute("IOEnvExecTemplate", call->arguments[0], call->arguments[1], call->arguments[2]);
}

static Value environment_record(G_GNUC_UNUSED const NativeCall *call) {
  BuildPairs variables = {0};
  for (char **entry = environ; *entry; entry++) {
    const char *equals = strchr(*entry, '=');
    if (equals)
      build_add_pair(&variables, string_of_bytes(*entry, equals - *entry),
                     string_of_bytes(equals + 1, -1));
  }
  return build_function(&variables);
}

static Value parse_integer(const NativeCall *call) {
  gint64 number;
  if (!g_ascii_string_to_signed(value_string(call->arguments[0]), 10, INT64_MIN, INT64_MAX, &number,
                                NULL))
    value_fail_kind(call->arguments[0], "the digits of an integer");
  return integer_value(number);
}

const Native system_natives[] = {
    {"IOUtils", "Serialize", 3, NATIVE_VARIES, serialize},
    {"IOUtils", "Deserialize", 2, NATIVE_VARIES, deserialize},
    {"IOUtils", "IOExec", 1, NATIVE_VARIES, execute_plain},
    {"IOUtils", "IOEnvExec", 2, NATIVE_VARIES, execute_with_variables},
    {"IOUtils", "IOExecTemplate", 2, NATIVE_VARIES, execute_template},
    {"IOUtils", "IOEnvExecTemplate", 3, NATIVE_VARIES, execute_template_with_variables},
    {"IOUtils", "IOEnv", 0, NATIVE_PURE, environment_record},
    {"IOUtils", "atoi", 1, NATIVE_PURE, parse_integer},
    {0},
};
