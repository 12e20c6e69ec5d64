#include "spec/model/memo.h"

#include <glib.h>

enum {
  FIRST_BITS = 3,
  FIRST_JUDGED = 1 << 11,
  SMALL_BYTES = 8 << 10,
  MOST_BYTES = 4 << 20,
  LONGEST_NAP = 1 << 28
};

static size_t size_of(const Memo *memo, uint32_t width) {
  return (memo->last + 1UL) * (width + 1) * sizeof(uint64_t);
}

static void allocate(Memo *memo, uint32_t bits, uint32_t width) {
  memo->shift = 64 - bits;
  memo->last = (1U << bits) - 1;
  memo->entries = g_malloc0(size_of(memo, width));
}

void memo_empty(Memo *memo, uint32_t key_width) {
  g_free(memo->entries);
  allocate(memo, FIRST_BITS, key_width);
  VECTOR_FREE(&memo->words);
  memo->words = (__typeof__(memo->words)){0};
  memo->hits = memo->count = 0;
}

void memo_free(Memo *memo) {
  g_free(memo->entries);
  g_free(memo->mask);
  VECTOR_FREE(&memo->words);
}

void memo_rest(Memo *memo) {
  memo->sleep = memo->nap = MIN(4 * memo->nap + 8 * MAX(memo->count, FIRST_JUDGED), LONGEST_NAP);
}

static void grow(Memo *memo, uint32_t width) {
  uint64_t *old = memo->entries, *end = old + size_of(memo, width) / sizeof *old;
  allocate(memo, 64 - memo->shift + 1, width);
  for (const uint64_t *entry = old; entry < end; entry += width + 1)
    if (*entry)
      memcpy(memo_entry(memo, entry + 1, width), entry, (width + 1) * sizeof *entry);
  g_free(old);
}

void memo_add(Memo *memo, const uint64_t *key, uint32_t width, uint64_t result, int64_t *budget) {
  uint64_t *entry = memo_entry(memo, key, width);
  *entry = result;
  memcpy(entry + 1, key, width * sizeof *key);
  size_t size = size_of(memo, width), extra = memo->words.count * sizeof(uint64_t);
  // Each further probe is a mispredicted branch, so a small memo is kept sparse.
  if ((size < SMALL_BYTES ? 8 : 2) * ++memo->count <= memo->last && extra < MOST_BYTES)
    return;
  bool is_full = size + extra >= MOST_BYTES || (int64_t)size > *budget;
  bool is_useless = is_full ? memo->hits < memo->count
                            : memo->count >= FIRST_JUDGED && memo->hits < memo->count / 4;
  if (is_useless)
    memo_rest(memo);
  if (is_useless || is_full)
    memo_empty(memo, width);
  else
    grow(memo, width);
  *budget += (int64_t)size - (int64_t)size_of(memo, width);
}
