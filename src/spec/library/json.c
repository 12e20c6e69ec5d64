#include "spec/library/json.h"

#include "spec/library/outside.h"
#include "spec/library/tables.h"
#include "spec/value/print.h"

#include <fcntl.h>
#include <math.h>

static const char *text_of(Value value) {
  json_t *json = print_json(value_intern(value));
  char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY);
  json_decref(json);
  if (!text)
    VALUE_FAIL("%s cannot be written as JSON", print_brief(value));
  return build_adopt(text);
}

const char *json_lines_of(Value sequence) {
  const Object *items = function_sequence(sequence);
  BuildText lines = {0};
  for (uint32_t i = 0; i < items->count; i++) {
    build_add_text(&lines, text_of(items->items[i]));
    build_add_text(&lines, "\n");
  }
  return build_text(&lines);
}

static Value to_json(const NativeCall *call) {
  return value_of_string(text_of(call->arguments[0]));
}

static Value to_array(const NativeCall *call) {
  if (!value_is_set(call->arguments[0]) && !value_is_function(call->arguments[0]))
    value_fail_kind(call->arguments[0], "a set or a sequence");
  return to_json(call);
}

static Value to_object(const NativeCall *call) {
  return function_object(call->arguments[0])->count ? to_json(call) : value_of_string("{}");
}

static Value save(const char *name, Value file, const char *text) {
  outside_require_permission(name, "write a file");
  const char *path = outside_path(file);
  g_mkdir_with_parents(build_adopt(g_path_get_dirname(path)), 0777);
  outside_write(path, O_CREAT | O_TRUNC, text);
  return VALUE_TRUE;
}

static Value save_whole(const NativeCall *call) {
  if (!value_is_function(call->arguments[1]))
    value_fail_kind(call->arguments[1], "a sequence or a record");
  return save("JsonSerialize", call->arguments[0], text_of(call->arguments[1]));
}

static Value save_lines(const NativeCall *call) {
  return save("ndJsonSerialize", call->arguments[0], json_lines_of(call->arguments[1]));
}

static Value value_of_json(json_t *json);

static Value sequence_of_array(json_t *array) {
  Value sequence = value_new(VALUE_TUPLE, json_array_size(array), VALUE_NONE);
  for (size_t i = 0; i < json_array_size(array); i++)
    value_items(sequence)[i] = value_of_json(json_array_get(array, i));
  return sequence;
}

static Value record_of_object(json_t *object) {
  BuildPairs fields = {0};
  for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
    Value name = value_of_string(json_object_iter_key(at));
    build_add_pair(&fields, name, value_of_json(json_object_iter_value(at)));
  }
  return build_function(&fields);
}

static Value value_of_json(json_t *json) {
  workspace_poll();
  if (json_is_array(json))
    return sequence_of_array(json);
  if (json_is_object(json))
    return record_of_object(json);
  if (json_is_string(json))
    return value_of_string(json_string_value(json));
  if (json_is_boolean(json))
    return value_of_truth(json_is_true(json));
  if (json_is_integer(json))
    return integer_value(json_integer_value(json));
  if (json_is_null(json))
    VALUE_FAIL("JSON's null has no counterpart in TLA+");
  if (fabs(json_real_value(json)) >= 0x1p63)
    VALUE_FAIL("the number %g in JSON overflows 64 bits", json_real_value(json));
  return integer_value((int64_t)json_real_value(json)); // TLC drops the fraction too.
}

typedef struct {
  json_t *json;
  Value value;
} Conversion;

static void convert(void *context) {
  Conversion *conversion = context;
  conversion->value = value_of_json(conversion->json);
}

static Value parse(const char *text, const char *path, int lines_before) {
  json_error_t error;
  Conversion conversion = {json_loads(text, JSON_DECODE_ANY, &error), VALUE_NONE};
  if (!conversion.json)
    VALUE_FAIL("line %d of %s is not JSON: %s", lines_before + error.line, path, error.text);
  bool is_converted = workspace_try(convert, &conversion);
  json_decref(conversion.json);
  if (!is_converted)
    workspace_fail_again();
  return conversion.value;
}

static Value load_whole(const NativeCall *call) {
  const char *path = outside_path(call->arguments[0]);
  return parse(outside_read(path), path, 0);
}

static Value load_lines(const NativeCall *call) {
  const char *path = outside_path(call->arguments[0]);
  char *text = outside_read(path), *line;
  ValueList values = {0};
  for (int before = 0; (line = outside_next_line(&text)); before++)
    if (*g_strchomp(line))
      value_list_add(&values, parse(line, path, before));
  return value_list_finish(&values, VALUE_TUPLE);
}

const Native json_natives[] = {
    {"Json", "ToJson", 1, NATIVE_PURE, to_json},
    {"Json", "ToJsonArray", 1, NATIVE_PURE, to_array},
    {"Json", "ToJsonObject", 1, NATIVE_PURE, to_object},
    {"Json", "JsonSerialize", 2, NATIVE_PRINTS, save_whole},
    {"Json", "ndJsonSerialize", 2, NATIVE_PRINTS, save_lines},
    {"Json", "JsonDeserialize", 1, NATIVE_VARIES, load_whole},
    {"Json", "ndJsonDeserialize", 1, NATIVE_VARIES, load_lines},
    {0},
};
