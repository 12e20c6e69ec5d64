#include "base/interner.h"

#include <glib.h>

static InternerSlot *find(const Interner *interner, Digest key) {
  for (size_t i = key.low64;; i++) {
    InternerSlot *slot = &interner->slots[i & (interner->capacity - 1)];
    if (!slot->value || hash_equal(slot->key, key))
      return slot;
  }
}

static void grow(Interner *interner) {
  Interner old = *interner;
  interner->capacity = MAX(2 * old.capacity, 64);
  interner->slots = g_new0(InternerSlot, interner->capacity);
  for (size_t i = 0; i < old.capacity; i++)
    if (old.slots[i].value)
      *find(interner, old.slots[i].key) = old.slots[i];
  g_free(old.slots);
}

void **interner_place(Interner *interner, Digest key) {
  if (3 * interner->count >= 2 * interner->capacity)
    grow(interner);
  InternerSlot *slot = find(interner, key);
  if (!slot->value) {
    slot->key = key;
    interner->count++;
  }
  return &slot->value;
}

void *interner_find(const Interner *interner, Digest key) {
  return interner->count ? find(interner, key)->value : NULL;
}

void interner_clear(Interner *interner) {
  if (interner->count)
    memset(interner->slots, 0, interner_size(interner));
  interner->count = 0;
}

void interner_free(Interner *interner) {
  g_free(interner->slots);
  *interner = (Interner){0};
}
