#include "program/explore/outputs.h"

enum { MOST_LISTED = 1000, MOST_LISTED_SIZE = 16 << 20, MOST_SLOTS = 1 << 22 };

static uint64_t *find(const Outputs *outputs, uint64_t hash) {
  for (size_t i = hash >> 1;; i++) {
    uint64_t *slot = &outputs->hashes[i & (outputs->capacity - 1)];
    if (!*slot || *slot == hash)
      return slot;
  }
}

static void grow(Outputs *outputs) {
  g_autofree uint64_t *old = outputs->hashes;
  size_t old_capacity = outputs->capacity;
  outputs->capacity = MAX(2 * old_capacity, 64);
  outputs->hashes = g_new0(uint64_t, outputs->capacity);
  for (size_t i = 0; i < old_capacity; i++)
    if (old[i])
      *find(outputs, old[i]) = old[i];
}

bool outputs_count(Outputs *outputs, uint64_t hash) {
  if (2 * outputs->count >= outputs->capacity && outputs->capacity < MOST_SLOTS)
    grow(outputs);
  uint64_t *slot = find(outputs, hash | 1);
  if (*slot || (outputs->is_full = outputs->count >= MOST_SLOTS / 10 * 9UL))
    return false;
  *slot = hash | 1;
  outputs->count++;
  return outputs->texts.count < MOST_LISTED && outputs->text_size < MOST_LISTED_SIZE;
}

void outputs_list(Outputs *outputs, GString *text) {
  VECTOR_PUSH(&outputs->texts, text);
  outputs->text_size += text->len;
}

static int compare_texts(const void *left, const void *right) {
  return strcmp((*(GString *const *)left)->str, (*(GString *const *)right)->str);
}

void outputs_report(Outputs *outputs, Result *result) {
  if (outputs->texts.count)
    qsort(outputs->texts.items, outputs->texts.count, sizeof(GString *), compare_texts);
  VECTOR_EACH(text, &outputs->texts)
    VECTOR_PUSH(
        &result->outputs,
        (Printout){NULL, arena_copy(&result->arena, (*text)->str, (*text)->len), (*text)->len});
  result->statistics.outputs = outputs->count;
  if (outputs->is_full)
    result_note(result, "distinct outputs were counted only up to %zu", outputs->count);
}

void outputs_clear(Outputs *outputs) {
  VECTOR_EACH(text, &outputs->texts)
    g_string_free(*text, true);
  VECTOR_FREE(&outputs->texts);
  g_free(outputs->hashes);
  *outputs = (Outputs){0};
}
