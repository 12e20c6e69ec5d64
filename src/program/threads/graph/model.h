// model.h: the memory models, as the choices that they leave to the next event of a thread.
#pragma once

#include "program/threads/graph/graph.h"

// The earliest write that the attempt may read from, or put its own write after.
Event *model_earliest_write(Graph *graph, const Attempt *attempt);

// Whether the graph is consistent with its last event, given that this obeys the function above.
bool model_allows_last(Graph *graph);
