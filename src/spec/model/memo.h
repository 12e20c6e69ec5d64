// memo.h: one thread's cache of what a part gave for some bits of a state. A memo that seldom hits
// goes to sleep, for longer each time.
#pragma once

#include "base/hash.h"
#include "base/vector.h"

typedef struct {
  uint64_t *entries; // Each is a result, which is never 0, and then a key.
  uint64_t *mask;    // The bits of a state that its part reads.
  uint32_t shift, last;
  uint32_t hits, count; // Since it was last emptied.
  uint32_t sleep, nap;
  VECTOR(uint64_t) words; // For results that need more than a word.
} Memo;

// Also prepares a zeroed one.
void memo_empty(Memo *memo, uint32_t key_width);
void memo_free(Memo *memo);

static inline bool memo_is_asleep(Memo *memo) {
  if (!memo->sleep)
    return false;
  memo->sleep--;
  return true;
}

// Puts it to sleep.
void memo_rest(Memo *memo);

// The key's entry, or the free one where it would go.
static inline uint64_t *memo_entry(const Memo *memo, const uint64_t *key, uint32_t width) {
  uint64_t hash = 0;
  for (uint32_t i = 0; i < width; i++)
    hash = ((hash << 29 | hash >> 35) ^ key[i]) * HASH_MULTIPLIER;
  hash = (hash ^ hash >> 32) * HASH_MULTIPLIER;
  for (size_t index = hash >> memo->shift;; index = (index + 1) & memo->last) {
    uint64_t *entry = &memo->entries[index * (width + 1)], difference = 0;
    for (uint32_t i = 0; i < width; i++)
      difference |= entry[1 + i] ^ key[i];
    if (!difference || !*entry)
      return entry;
  }
}

// Returns 0 for a miss.
static inline uint64_t memo_find(Memo *memo, const uint64_t *key, uint32_t width) {
  uint64_t result = *memo_entry(memo, key, width);
  memo->hits += result != 0;
  return result;
}

// It may empty the memo instead. `budget` is the bytes that the thread's memos may still take.
void memo_add(Memo *memo, const uint64_t *key, uint32_t width, uint64_t result, int64_t *budget);
