// interner.h: finds things by the digest of their content. A zeroed interner is empty.
#pragma once

#include "base/hash.h"

typedef struct {
  Digest key;
  void *value;
} InternerSlot;

typedef struct {
  InternerSlot *slots;
  size_t capacity;
  size_t count;
} Interner;

// Returns where the key's value is kept. If that holds NULL the key is new, and the caller must
// store a value there before it uses the interner again.
void **interner_place(Interner *interner, Digest key);

// NULL if the key is new.
void *interner_find(const Interner *interner, Digest key);

void interner_clear(Interner *interner);
void interner_free(Interner *interner);

static inline size_t interner_size(const Interner *interner) {
  return interner->capacity * sizeof(InternerSlot);
}
