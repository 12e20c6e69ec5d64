// vectors.c: in this library, vectors belong to the search, and must outlast every rewind.
#include "base/vector.h"
#include "program/runtime/control.h"

#include <string.h>

void *vector_grow(void *items, int *capacity, int wanted, size_t item_size) {
  int old = *capacity;
  *capacity = 2 * old + 16 > wanted ? 2 * old + 16 : wanted;
  void *grown = control_allocate(*capacity * item_size);
  return old ? memcpy(grown, items, old * item_size) : grown;
}
