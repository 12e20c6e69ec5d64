// labels.h: numbers the labels of a graph's edges, from 0. All workers share it.
#pragma once

#include "base/table.h"

#include <stddef.h>

typedef struct {
  int width; // The words of each label.
  uint64_t *words;
  size_t size;
  Table *table;
  _Atomic uint32_t count;
} Labels;

// Returns false if there is no memory. A zeroed or half-open one may be closed too.
bool labels_open(Labels *labels, int width);
void labels_close(Labels *labels);

// Returns -1 if there is no memory.
int64_t labels_number(Labels *labels, const uint64_t *label);

static inline const uint64_t *labels_at(const Labels *labels, uint32_t number) {
  return labels->words + (size_t)number * labels->width;
}
