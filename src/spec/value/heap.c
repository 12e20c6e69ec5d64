#include "spec/value/heap.h"

#include "base/hash.h"
#include "base/lock.h"
#include "base/region.h"
#include "spec/value/function.h"
#include "spec/value/set.h"

enum { SHARE_WORDS = 1 << 14, MOST_TEXTS = 1 << (ATOM_CLASS_SHIFT - 2) };

static size_t texts_size(void) {
  return region_allowance(MOST_TEXTS * sizeof(char *), 8);
}

Heap *heap_new(int threads) {
  size_t size = region_allowance(HEAP_MOST_BYTES, 1);
  Heap *heap = g_new(Heap, 1);
  *heap = (Heap){threads,
                 region_reserve(size),
                 size,
                 value_words(0),
                 table_new(threads > 1),
                 .strings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 .texts = region_reserve(texts_size())};
  g_mutex_init(&heap->lock);
  if (heap->words && heap->objects && heap->texts)
    return heap;
  heap_free(heap);
  return NULL;
}

void heap_free(Heap *heap) {
  region_release(heap->words, heap->size);
  region_release(heap->texts, texts_size());
  table_free(heap->objects);
  g_hash_table_unref(heap->strings);
  g_mutex_clear(&heap->lock);
  g_free(heap);
}

void heap_settle_order(Heap *heap) {
  heap->is_late = true;
}

static Value find_string(Heap *heap, const char *text) {
  LOCKED(&heap->lock);
  Value atom = GPOINTER_TO_UINT(g_hash_table_lookup(heap->strings, text));
  uint32_t number = g_hash_table_size(heap->strings);
  if (atom || number == texts_size() / sizeof(char *))
    return atom;
  atom = (Value)(heap->is_late ? ATOM_LATE_STRING : ATOM_STRING) << ATOM_CLASS_SHIFT;
  atom |= number << 2 | 3;
  heap->texts[number] = g_strdup(text);
  g_hash_table_insert(heap->strings, (char *)heap->texts[number], GUINT_TO_POINTER(atom));
  return atom;
}

Value value_of_string(const char *text) {
  Value atom = find_string(workspace.heap, text);
  if (!atom)
    workspace_fail(FAILURE_LIMIT, "there are too many different strings");
  return atom;
}

Value value_of_model(const char *name) {
  bool is_typed = strlen(name) > 2 && name[1] == '_';
  return (Value)(is_typed ? ATOM_TYPED_MODEL : ATOM_MODEL) << ATOM_CLASS_SHIFT |
         value_of_string(name) % (1U << ATOM_CLASS_SHIFT);
}

const char *value_atom_text(Value atom) {
  return workspace.heap->texts[(atom >> 2) % MOST_TEXTS];
}

const char *value_string(Value value) {
  if (value_kind(value) != VALUE_STRING)
    value_fail_kind(value, "a string");
  return value_atom_text(value);
}

static size_t size_of(const Object *object) {
  return sizeof *object + object->count * sizeof(Value);
}

static bool is_same_object(const void *key, uint32_t id) {
  const Object *object = key, *other = (const Object *)(workspace.bases[0] + id);
  return !memcmp(object, other, sizeof *object) &&
         !memcmp(object->items, other->items, object->count * sizeof(Value));
}

static uint32_t store_object(void *key) {
  const Object *object = key;
  uint32_t words = value_words(object->count);
  if (words > workspace.interned_end - workspace.next_interned) {
    uint32_t share = MAX(words, SHARE_WORDS);
    uint64_t start = atomic_fetch_add(&workspace.heap->used_words, share);
    if (start + share >= workspace.heap->size / sizeof(Value))
      return 0;
    workspace.next_interned = start;
    workspace.interned_end = start + share;
  }
  Value value = workspace.next_interned;
  workspace.next_interned += words;
  memcpy(value_object(value), object, size_of(object));
  return value;
}

static bool has_temporary_items(const Object *object) {
  Value bits = 0;
  for (uint32_t i = 0; i < object->count; i++)
    bits |= object->items[i] & ~(object->items[i] << 1);
  return bits & 2 && object->kind != VALUE_INTEGER;
}

Value value_intern_object(Value value) {
  ValueKind kind = value_object(value)->kind;
  if (kind > VALUE_SET)
    return value_intern(set_listed(value));
  if (kind == VALUE_RULE || kind == VALUE_PATCH)
    return value_intern(function_listed(value));
  Object *object = value_object(value);
  if (has_temporary_items(object)) {
    workspace_poll();
    Object *copy = value_object(value_new(kind, object->count, object->domain));
    for (uint32_t i = 0; i < object->count; i++)
      copy->items[i] = value_intern(object->items[i]);
    object = copy;
  }
  Value interned = table_intern(workspace.heap->objects, hash_bytes(object, size_of(object), 0),
                                is_same_object, store_object, object);
  if (!interned)
    workspace_fail(FAILURE_LIMIT, "there is no room for more values");
  return interned;
}
