// tour.h: loops in a component of a product that take every edge of each state that they visit.
// These are the loops of the runs with strong global fairness in Sun, Liu, Dong and Pang, "PAT:
// Towards Flexible Verification under Fairness" (CAV 2009).
#pragma once

#include "search/liveness/components.h"

typedef void TourStep(void *context, Vertex target, uint32_t label);

// For each state and one past the last, how many edges the states before it have.
const size_t *tour_number_edges(Effort *effort, const Graph *graph);

// Room for a bit for each edge of the graph.
uint64_t *tour_edge_set(const Product *product);

// `scratch` is an edge set whose content does not matter.
bool tour_exists(Product *product, const FairComponent *component, uint64_t *scratch);

// Takes the steps of a tour from `start` back to it. One must exist.
void tour_walk(Product *product, const FairComponent *component, Vertex start, TourStep *take,
               void *context);
