// route.h: builds an accepting lasso of a product out of shortest paths.
#pragma once

#include "search/liveness/product.h"

// `is_fair` has the indices of the vertices in fair components, of which there must be one. The
// caller frees the lasso's edges even if the effort is abandoned.
void route_find(Product *product, const uint64_t *is_fair, Lasso *lasso);
