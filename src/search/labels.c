#include "search/labels.h"

#include "base/hash.h"
#include "base/region.h"

typedef struct {
  Labels *labels;
  const uint64_t *label;
} Key;

bool labels_open(Labels *labels, int width) {
  size_t size = region_allowance(4ULL << 30, 4);
  *labels = (Labels){width, region_reserve(size), size, .table = table_new(true)};
  return labels->words && labels->table;
}

void labels_close(Labels *labels) {
  table_free(labels->table);
  region_release(labels->words, labels->size);
}

static bool is_same(const void *context, uint32_t id) {
  const Key *key = context;
  return !memcmp(labels_at(key->labels, id - 1), key->label, key->labels->width * sizeof(uint64_t));
}

static uint32_t store(void *context) {
  Key *key = context;
  size_t size = key->labels->width * sizeof(uint64_t), number = key->labels->count++;
  if ((number + 1) * size > key->labels->size)
    return 0;
  memcpy((uint64_t *)labels_at(key->labels, number), key->label, size);
  return number + 1;
}

int64_t labels_number(Labels *labels, const uint64_t *label) {
  uint64_t hash = hash_bytes(label, labels->width * sizeof *label, 0);
  return table_intern(labels->table, hash, is_same, store, &(Key){labels, label}) - 1L;
}
