#include "spec/model/codec.h"

#include "spec/value/function.h"

static void refresh(Codec *codec, int index) {
  Unpacked *field = &codec->fields[index];
  *field->home = field->object && !field->code
                     ? field->object
                     : layout_value(&codec->layout->fields[index], field->code);
  field->is_stale = false;
}

void codec_open(Codec *codec, Layout *layout) {
  *codec = (Codec){layout,
                   g_new0(uint64_t, layout->most_words),
                   0,
                   g_new0(Value, layout->variable_count + 1),
                   g_new0(Unpacked, layout->field_count + 1),
                   g_new(int, layout->field_count + 1)};
  for (int i = 0; i < layout->field_count; i++) {
    const Field *field = &layout->fields[i];
    if (i < layout->variable_count)
      codec->fields[i].home = &codec->variables[i];
    if (field->child_count) {
      Value object = codec->fields[i].object = value_new(VALUE_TUPLE, field->child_count, 0);
      memcpy(value_object(object), &field->header, sizeof(Object));
      for (int child = 0; child < field->child_count; child++)
        codec->fields[field->first_child + child].home = &value_items(object)[child];
    }
    refresh(codec, i);
  }
  workspace_keep_all();
}

void codec_close(Codec *codec) {
  g_free(codec->words);
  g_free(codec->variables);
  g_free(codec->fields);
  g_free(codec->stale);
}

int codec_unpack(Codec *codec, State state) {
  int stale_count = 0;
  codec->width = MAX(codec->width, state.width);
  for (uint32_t i = 0; i < codec->width; i++) {
    uint64_t word = state_word(state, i);
    for (uint64_t changed = word ^ codec->words[i]; changed; changed &= changed - 1) {
      BitOwner owner = codec->layout->owners[64 * i + __builtin_ctzll(changed)];
      Unpacked *field = &codec->fields[owner.field];
      field->code ^= 1ULL << owner.bit;
      codec->stale[stale_count] = owner.field;
      stale_count += !field->is_stale;
      field->is_stale = true;
    }
    codec->words[i] = word;
  }
  for (int i = 0; i < stale_count; i++)
    refresh(codec, codec->stale[i]);
  return stale_count;
}

static inline void put_code(const Codec *codec, int index, uint64_t code, uint64_t *words) {
  Field *field = &codec->layout->fields[index];
  for (uint64_t changed = code ^ codec->fields[index].code; changed; changed &= changed - 1) {
    int bit = __builtin_ctzll(changed);
    uint32_t place = atomic_load_explicit(&field->places[bit], memory_order_acquire);
    place = (place ? place : layout_add_place(codec->layout, field, bit)) - 1;
    words[place / 64] ^= 1ULL << place % 64;
  }
}

static void clear_children(const Codec *codec, const Field *field, uint64_t *words) {
  for (int child = field->first_child; child < field->first_child + field->child_count; child++) {
    put_code(codec, child, 0, words);
    clear_children(codec, &codec->layout->fields[child], words);
  }
}

static bool fits(const Field *field, Value *value) {
  if (!field->child_count || !value_is_function(*value))
    return false;
  *value = function_listed(*value);
  return !memcmp(value_object(*value), &field->header, sizeof(Object));
}

void codec_put(const Codec *codec, int index, Value value, uint64_t *words) {
  Field *field = &codec->layout->fields[index];
  if (!fits(field, &value)) {
    put_code(codec, index, layout_code(codec->layout, field, value_intern(value)), words);
    if (field->child_count && !codec->fields[index].code)
      clear_children(codec, field, words);
    return;
  }
  put_code(codec, index, 0, words);
  const Value *items = value_items(value), *old = value_items(codec->fields[index].object);
  for (int child = 0; child < field->child_count; child++)
    if (items[child] != old[child])
      codec_put(codec, field->first_child + child, items[child], words);
}

void codec_begin(const Codec *codec, uint64_t *words) {
  for (uint32_t i = 0, width = layout_width(codec->layout); i < width; i++)
    words[i] = codec->words[i];
}

uint32_t codec_pack(const Codec *codec, const Value *variables, uint64_t *words) {
  codec_begin(codec, words);
  for (int i = 0; i < codec->layout->variable_count; i++)
    if (variables[i] != codec->variables[i])
      codec_put(codec, i, variables[i], words);
  return layout_width(codec->layout);
}
