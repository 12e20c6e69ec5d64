// heap.h: the interned objects and the texts of atoms, which all threads of a check share.
#pragma once

#include "base/table.h"
#include "spec/value/value.h"

#include <glib.h>

#define HEAP_MOST_BYTES (16ULL << 30)

struct Heap {
  int threads;
  uint32_t *words;
  size_t size;
  _Atomic uint64_t used_words;
  Table *objects;

  GMutex lock;         // Guards the rest.
  GHashTable *strings; // From text to atom.
  const char **texts;  // By number. Reading needs no lock.
  bool is_late;
};

// Returns NULL if there is no memory.
Heap *heap_new(int threads);
void heap_free(Heap *heap);

// Strings are ordered by when they were first made, up to this call, and by their text after it.
void heap_settle_order(Heap *heap);
