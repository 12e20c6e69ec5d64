#include "spec/model/layout.h"

#include "base/lock.h"
#include "spec/value/function.h"

enum { MOST_CHILDREN = 256, MOST_SPLIT_FIELDS = 2048, MOST_DEPTH = 3 };

// Fields are split level by level, so that the room for them goes to the outer ones.
static const Value *split_fields(Layout *layout, const Value *variables) {
  int most = layout->variable_count + MOST_SPLIT_FIELDS;
  Value *samples = workspace_scratch(most * sizeof(Value));
  for (int i = 0; i < layout->variable_count; i++)
    samples[i] = variables[i];
  for (int depth = 0, index = 0; depth < MOST_DEPTH; depth++)
    for (int end = layout->field_count; index < end; index++) {
      const Object *object =
          function_is_listed(samples[index]) ? value_object(samples[index]) : NULL;
      if (!object || !object->count || object->count > MOST_CHILDREN ||
          layout->field_count + object->count > most)
        continue;
      Field *field = &layout->fields[index];
      *field = (Field){layout->field_count, object->count, .code_count = 1};
      memcpy(&field->header, object, sizeof *object);
      memcpy(samples + layout->field_count, object->items, object->count * sizeof(Value));
      layout->field_count += object->count;
    }
  return samples;
}

Layout *layout_new(const Value *variables, int count, bool splits) {
  Layout *layout = g_new(Layout, 1);
  *layout = (Layout){g_new0(Field, count + MOST_SPLIT_FIELDS), count, .variable_count = count};
  g_mutex_init(&layout->lock);
  const Value *samples = splits ? split_fields(layout, variables) : variables;
  size_t bits = (size_t)layout->field_count * LAYOUT_CODE_BITS;
  layout->most_words = bits / 64 + 1;
  layout->owners = g_new(BitOwner, bits);
  for (Field *field = layout->fields; field < layout->fields + layout->field_count; field++) {
    field->codes = g_malloc0(2UL * LAYOUT_NAMED_CODES * sizeof(uint64_t));
    field->values = g_new0(Value, LAYOUT_NAMED_CODES);
    if (!field->child_count)
      layout_add_code(layout, field, samples[field - layout->fields]);
  }
  return layout;
}

void layout_free(Layout *layout) {
  for (int i = 0; i < layout->field_count; i++) {
    g_free(layout->fields[i].codes);
    g_free(layout->fields[i].values);
  }
  g_mutex_clear(&layout->lock);
  g_free(layout->fields);
  g_free(layout->owners);
  g_free(layout);
}

uint64_t layout_add_code(Layout *layout, Field *field, Value value) {
  LOCKED(&layout->lock);
  uint32_t index = layout_hash(value), code = field->code_count;
  for (; field->codes[index]; index = (index + 1) % (2 * LAYOUT_NAMED_CODES))
    if (field->codes[index] >> 32 == value)
      return (uint32_t)field->codes[index];
  if (code == LAYOUT_NAMED_CODES)
    return (uint64_t)value << LAYOUT_RAW_SHIFT;
  field->values[code] = value;
  atomic_store_explicit(&field->codes[index], (uint64_t)value << 32 | code, memory_order_release);
  atomic_store_explicit(&field->code_count, code + 1, memory_order_release);
  return code;
}

uint32_t layout_add_place(Layout *layout, Field *field, int bit) {
  LOCKED(&layout->lock);
  if (!field->places[bit]) {
    layout->owners[layout->bit_count] = (BitOwner){field - layout->fields, bit};
    // The count comes first, so that whoever has the place finds the state wide enough for it.
    field->places[bit] = ++layout->bit_count;
  }
  return field->places[bit];
}
