#include "spec/value/print.h"

#include "spec/value/function.h"

#include <inttypes.h>

enum { BRIEF_BYTES = 200, MOST_LISTED = 1 << 16, MOST_DEPTH = 2000 };

typedef struct {
  GString *text;
  size_t most_bytes;
  int depth;
} Writer;

static void put_value(Writer *writer, Value value);

static void put(Writer *writer, const char *text) {
  g_string_append(writer->text, text);
}

static bool is_full(const Writer *writer) {
  return writer->text->len > writer->most_bytes;
}

static void put_string(Writer *writer, const char *content) {
  static const char special[] = "\"\\\t\n\f\r", escapes[] = "\"\\tnfr";
  put(writer, "\"");
  for (; *content; content++)
    if (strchr(special, *content))
      g_string_append_printf(writer->text, "\\%c", escapes[strchr(special, *content) - special]);
    else
      g_string_append_c(writer->text, *content);
  put(writer, "\"");
}

static void put_items(Writer *writer, const Object *object, const char *open, const char *between,
                      const char *close) {
  put(writer, open);
  for (uint32_t i = 0; i < object->count && !is_full(writer); i++) {
    put(writer, i ? between : "");
    put_value(writer, object->items[i]);
  }
  put(writer, close);
}

bool print_is_field(Value key) {
  if (value_kind(key) != VALUE_STRING)
    return false;
  const char *text = value_atom_text(key), *end = text;
  while (g_ascii_isalnum(*end) || *end == '_')
    end++;
  return !*end && text[strspn(text, "0123456789_")];
}

static void put_pairs(Writer *writer, const Object *function, const char *field_arrow) {
  bool is_record = true;
  for (uint32_t i = 0; i < function->count; i++)
    is_record &= print_is_field(function_key(function, i));
  put(writer, is_record ? "[" : "(");
  for (uint32_t i = 0; i < function->count && !is_full(writer); i++) {
    put(writer, !i ? "" : is_record ? ", " : " @@ ");
    if (is_record)
      put(writer, value_atom_text(function_key(function, i)));
    else
      put_value(writer, function_key(function, i));
    put(writer, is_record ? field_arrow : " :> ");
    put_value(writer, function->items[i]);
  }
  put(writer, is_record ? "]" : ")");
}

static void put_described(Writer *writer, const Object *object) {
  static const char *const layouts[][3] = {
      [VALUE_RULE] = {"[x \\in ", NULL, " |-> ...]"},
      [VALUE_PATCH] = {"[x \\in ", NULL, " |-> ...]"},
      [VALUE_INTERVAL] = {"", "..", ""},
      [VALUE_NATURALS] = {"Nat", "", ""},
      [VALUE_INTEGERS] = {"Int", "", ""},
      [VALUE_STRINGS] = {"STRING", "", ""},
      [VALUE_ANYTHING] = {"Any", "", ""},
      [VALUE_SEQUENCES] = {"Seq(", "", ")"},
      [VALUE_SUBSETS] = {"SUBSET ", "", ""},
      [VALUE_FUNCTIONS] = {"[", " -> ", "]"},
      [VALUE_UNION] = {"(", " \\cup ", ")"},
      [VALUE_INTERSECTION] = {"(", " \\cap ", ")"},
      [VALUE_DIFFERENCE] = {"(", " \\ ", ")"},
      [VALUE_FILTER] = {"{x \\in ", NULL, " : ...}"},
  };
  const char *const *layout = layouts[object->kind];
  if (object->kind == VALUE_PRODUCT && value_kind(object->items[0]) == VALUE_TUPLE) {
    put_items(writer, value_object(object->items[0]), "(", " \\X ", ")");
  } else if (object->kind == VALUE_PRODUCT) {
    put_pairs(writer, value_object(object->items[0]), " : ");
  } else if (layout[1]) {
    put_items(writer, object, layout[0], layout[1], layout[2]);
  } else {
    put(writer, layout[0]);
    put_value(writer, object->items[0]);
    put(writer, layout[2]);
  }
}

static void list_if_small(void *context) {
  Value *value = context;
  if (value_is_within(*value, MOST_LISTED))
    *value = value_is_set(*value) ? set_listed(*value) : function_listed(*value);
}

static void put_object(Writer *writer, Value value) {
  // A brief text is part of a complaint, which may be about the very listing.
  bool is_brief = writer->most_bytes == BRIEF_BYTES;
  if (value_is_temporary(value) && value_kind(value) != VALUE_INTERVAL && !is_brief)
    workspace_try(list_if_small, &value);
  const Object *object = value_object(value);
  if (object->kind == VALUE_TUPLE)
    put_items(writer, object, "<<", ", ", ">>");
  else if (object->kind == VALUE_SET)
    put_items(writer, object, "{", ", ", "}");
  else if (object->kind == VALUE_FUNCTION)
    put_pairs(writer, object, " |-> ");
  else
    put_described(writer, object);
}

static void put_value(Writer *writer, Value value) {
  ValueKind kind = value_kind(value);
  if (++writer->depth > MOST_DEPTH || is_full(writer) || kind == VALUE_FAILURE)
    put(writer, "...");
  else if (kind == VALUE_BOOLEAN)
    put(writer, value == VALUE_TRUE ? "TRUE" : "FALSE");
  else if (kind == VALUE_MODEL)
    put(writer, value_atom_text(value));
  else if (kind == VALUE_STRING)
    put_string(writer, value_atom_text(value));
  else if (kind == VALUE_INTEGER)
    g_string_append_printf(writer->text, "%" PRId64, integer_of(value));
  else
    put_object(writer, value);
  writer->depth--;
}

const char *print_within(Value value, size_t most_bytes) {
  g_autoptr(GString) text = g_string_new("");
  put_value(&(Writer){text, most_bytes, 0}, value);
  if (text->len > most_bytes) {
    g_string_truncate(text, g_utf8_find_prev_char(text->str, text->str + most_bytes) - text->str);
    g_string_append(text, " ...");
  }
  return memcpy(workspace_scratch(text->len + 1), text->str, text->len + 1);
}

const char *print_whole(Value value) {
  enum { MOST_BYTES = 256 << 20 };
  const char *text = print_within(value, MOST_BYTES);
  if (strlen(text) > MOST_BYTES)
    value_fail_too_large();
  return text;
}

const char *print_brief(Value value) {
  return print_within(value, BRIEF_BYTES);
}

static json_t *json_within(Value value, int depth, int64_t *room) {
  ValueKind kind = value_kind(value);
  if (kind == VALUE_BOOLEAN)
    return json_boolean(value == VALUE_TRUE);
  if (kind == VALUE_INTEGER)
    return json_integer(integer_of(value));
  if (!value_is_object(value) || !depth || (*room -= value_object(value)->count) < 0)
    return json_string(value_is_object(value) ? "..." : value_atom_text(value));
  const Object *object = value_object(value);
  json_t *json = kind == VALUE_FUNCTION ? json_object() : json_array();
  for (uint32_t i = 0; i < object->count; i++) {
    json_t *item = json_within(object->items[i], depth - 1, room);
    Value key = kind == VALUE_FUNCTION ? function_key(object, i) : VALUE_NONE;
    if (key)
      json_object_set_new(
          json, value_kind(key) == VALUE_STRING ? value_atom_text(key) : print_whole(key), item);
    else
      json_array_append_new(json, item);
  }
  return json;
}

json_t *print_json(Value value) {
  enum {
    MOST_JSON_DEPTH = 200,
    MOST_JSON_ITEMS = 1 << 20
  }; // The depth is what common readers take.
  return json_within(value, MOST_JSON_DEPTH, &(int64_t){MOST_JSON_ITEMS});
}
