// vector.h: typed arrays that grow. A zeroed vector is empty, and growth moves the items.
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define VECTOR(Type) \
  struct { \
    Type *items; \
    int count; \
    int capacity; \
  }

void *vector_grow(void *items, int *capacity, int wanted, size_t item_size);

#define VECTOR_RESERVE(vector, wanted) \
  ((wanted) > (vector)->capacity \
       ? (void)((vector)->items = vector_grow((vector)->items, &(vector)->capacity, (wanted), \
                                              sizeof(__typeof__(*(vector)->items)))) \
       : (void)0)

#define VECTOR_PUSH(vector, ...) \
  (VECTOR_RESERVE(vector, (vector)->count + 1), (vector)->items[(vector)->count] = (__VA_ARGS__), \
   (void)(vector)->count++)

#define VECTOR_LAST(vector) (&(vector)->items[(vector)->count - 1])

// Makes `item` point at each item in turn. The body must not grow the vector.
#define VECTOR_EACH(item, vector) \
  for (__typeof__(*(vector)->items) *item = (vector)->items; \
       (item) && (item) < (vector)->items + (vector)->count; (item)++)

#define VECTOR_FREE(vector) free((vector)->items)
