#include "base/vector.h"

#include <limits.h>

void *vector_grow(void *items, int *capacity, int wanted, size_t item_size) {
  int doubled = *capacity < INT_MAX / 2 ? 2 * *capacity + 4 : INT_MAX;
  *capacity = doubled > wanted ? doubled : wanted;
  void *grown = reallocarray(items, *capacity, item_size);
  if (!grown)
    abort();
  return grown;
}
