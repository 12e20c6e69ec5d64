#include "spec/library/build.h"

Value build_record(size_t count, const BuildField *fields) {
  BuildPairs pairs = {0};
  for (size_t i = 0; i < count; i++)
    build_add_pair(&pairs, value_of_string(fields[i].name), fields[i].value);
  return build_function(&pairs);
}

void build_add_pair(BuildPairs *pairs, Value key, Value value) {
  value_list_add(&pairs->keys, key);
  value_list_add(&pairs->values, value);
}

Value build_function(const BuildPairs *pairs) {
  if (!pairs->keys.count)
    return value_new(VALUE_TUPLE, 0, VALUE_NONE);
  return function_of_pairs(pairs->keys.count, value_items(pairs->keys.object),
                           value_items(pairs->values.object));
}

void build_add_bytes(BuildText *text, const char *bytes, size_t length) {
  if (text->length + length >= text->capacity) {
    text->capacity = 2 * text->length + length + 1;
    text->bytes = memcpy(workspace_scratch(text->capacity), build_text(text), text->length);
  }
  memcpy(text->bytes + text->length, bytes, length);
  text->length += length;
  text->bytes[text->length] = 0;
}

void build_add_text(BuildText *text, const char *more) {
  build_add_bytes(text, more, strlen(more));
}

typedef struct {
  const char *original;
  BuildText copy;
} Adoption;

static void copy_original(void *context) {
  Adoption *adoption = context;
  build_add_text(&adoption->copy, adoption->original);
}

char *build_adopt(char *owned) {
  Adoption adoption = {owned ? owned : "", {0}};
  bool is_copied = workspace_try(copy_original, &adoption);
  g_free(owned);
  if (!is_copied)
    workspace_fail_again();
  return adoption.copy.bytes;
}

Value build_string(const char *bytes, size_t length) {
  BuildText text = {0};
  build_add_bytes(&text, bytes, length);
  return value_of_string(text.bytes);
}

int64_t build_natural_of(Value value) {
  if (integer_of(value) < 0)
    value_fail_kind(value, "a natural number");
  return integer_of(value);
}
