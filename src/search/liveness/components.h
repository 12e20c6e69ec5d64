// components.h: the largest strongly connected parts of a product in which one loop can be fair.
// Every accepting loop lies in one of them.
#pragma once

#include "search/liveness/product.h"

typedef struct {
  const Vertex *vertices;
  uint32_t count;
  const uint64_t *banned;  // Steps with any of these marks are not part of it.
  const uint32_t *numbers; // By index.
  uint32_t first_number;
} FairComponent;

// `component` is valid only during the call.
typedef void VisitComponent(void *context, const FairComponent *component);

// Visits all of them, or if `root` is not NULL at least the one which has that candidate.
void components_visit(Product *product, const Vertex *root, VisitComponent *visit, void *context);

static inline bool components_has(const Product *product, const FairComponent *component,
                                  Vertex vertex) {
  uint32_t index = product_index(product, vertex);
  return index != PRODUCT_NO_INDEX &&
         component->numbers[index] - component->first_number < component->count;
}

// For a step from one of its vertices.
static inline bool components_has_step(const Product *product, const FairComponent *component,
                                       Edge edge, const Move *move) {
  return components_has(product, component, (Vertex){edge.target, move->target}) &&
         !product_step_has(product, edge.label, move->marks, component->banned);
}
