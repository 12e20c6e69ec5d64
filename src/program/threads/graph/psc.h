// psc.h: RC11's condition on seq_cst accesses and fences (Lahav and others, "Repairing sequential
// consistency in C/C++11", PLDI 2017). As in C++20, its po;hb;po edges need no change of location.
#pragma once

#include "program/threads/graph/graph.h"

// Whether the order has no cycle through the edges that the graph's last event adds.
bool psc_allows(Graph *graph, const Event *last);
