#include "program/explore/trace_file.h"

#include <jansson.h>

#define FORMAT "everyway trace"
enum { VERSION = 1 };

// JSON holds only UTF-8, and a path or an argument may be any bytes.
static json_t *escaped(const char *text) {
  g_autofree char *copy = g_uri_escape_string(text, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH " ", true);
  return json_string(copy);
}

static json_t *from_words(const Words *words) {
  json_t *array = json_array();
  VECTOR_EACH(word, words)
    json_array_append_new(array, escaped(*word));
  return array;
}

bool trace_file_write(const TraceFile *trace, const char *path, Result *result) {
  json_t *choices = json_array();
  VECTOR_EACH(choice, &trace->witness.choices)
    json_array_append_new(
        choices, json_pack("[iiii]", choice->actor, choice->step, choice->position, choice->value));
  g_autofree char *input = g_base64_encode((const guchar *)trace->input, trace->input_size);
  json_auto_t *object =
      json_pack("{ss si so so so ss so so}", "format", FORMAT, "version", VERSION, "folder",
                escaped(trace->folder), "command", from_words(&trace->command), "checksums",
                from_words(&trace->checksums), "input", input, "lessons",
                from_words(&trace->witness.lessons), "choices", choices);
  if (trace->files.count)
    json_object_set_new(object, "files", from_words(&trace->files));
  g_autofree char *text = json_dumps(object, 0), *line = g_strconcat(text, "\n", NULL);
  g_autoptr(GError) error = NULL;
  return g_file_set_contents(path, line, -1, &error) ||
         result_error(result, (Place){.file = path}, "cannot save the trace: %s", error->message);
}

static const char *unescaped(const json_t *value, Arena *arena) {
  g_autofree char *text = g_uri_unescape_string(json_string_value(value), NULL);
  return text ? arena_print(arena, "%s", text) : NULL;
}

static bool read_words(const json_t *array, Words *words, Arena *arena) {
  for (size_t i = 0; i < json_array_size(array); i++) {
    const char *word = unescaped(json_array_get(array, i), arena);
    if (!word)
      return false;
    VECTOR_PUSH(words, word);
  }
  return json_is_array(array);
}

static bool read_choices(json_t *array, Witness *witness) {
  for (size_t i = 0; i < json_array_size(array); i++) {
    Choice choice;
    if (json_unpack(json_array_get(array, i), "[iiii!]", &choice.actor, &choice.step,
                    &choice.position, &choice.value))
      return false;
    VECTOR_PUSH(&witness->choices, choice);
  }
  return json_is_array(array);
}

static bool read_fields(json_t *object, TraceFile *trace, Arena *arena) {
  const char *encoded = json_string_value(json_object_get(object, "input"));
  g_autofree guchar *input = g_base64_decode(encoded ? encoded : "", &trace->input_size);
  trace->input = arena_copy(arena, input, trace->input_size);
  trace->folder = unescaped(json_object_get(object, "folder"), arena);
  json_t *files = json_object_get(object, "files");
  return encoded && trace->folder && (!files || read_words(files, &trace->files, arena)) &&
         read_words(json_object_get(object, "command"), &trace->command, arena) &&
         read_words(json_object_get(object, "checksums"), &trace->checksums, arena) &&
         read_words(json_object_get(object, "lessons"), &trace->witness.lessons, arena) &&
         read_choices(json_object_get(object, "choices"), &trace->witness);
}

bool trace_file_read(TraceFile *trace, const char *path, Result *result) {
  g_autofree char *text = NULL;
  g_autoptr(GError) failure = NULL;
  Place place = {.file = path};
  if (!g_file_get_contents(path, &text, NULL, &failure))
    return result_error(result, place, "%s", failure->message);
  json_error_t error;
  json_auto_t *object =
      json_loads(text + (g_str_has_prefix(text, "\uFEFF") ? strlen("\uFEFF") : 0), 0, &error);
  if (!object)
    return result_error(result, (Place){path, NULL, error.line, error.column},
                        "this is not a trace: %s", error.text);
  if (g_strcmp0(json_string_value(json_object_get(object, "format")), FORMAT))
    return result_error(result, place,
                        "this is not a trace; save one with `everyway check --trace`");
  json_int_t version = json_integer_value(json_object_get(object, "version"));
  if (version > VERSION)
    return result_error(result, place,
                        "this trace has format version %lld, and needs a newer everyway", version);
  return (version == VERSION && read_fields(object, trace, &result->arena)) ||
         result_error(result, place, "this trace is damaged");
}

const char *trace_file_checksum(const char *path, Arena *arena) {
  g_autofree char *bytes = NULL;
  gsize size;
  if (!g_file_get_contents(path, &bytes, &size, NULL))
    return "";
  g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)bytes, size);
  return arena_print(arena, "%s", checksum);
}
