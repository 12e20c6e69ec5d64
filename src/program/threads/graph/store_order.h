// store_order.h: sc and tso, which both put all writes in one order that every thread sees.
#pragma once

#include "program/threads/graph/graph.h"

// Of the writes from `earliest` on, returns the latest that must come before the event after
// `last`. Under tso, a plain load may overtake the writes of its own thread.
Event *store_order_earliest(const Graph *graph, const Event *last, bool is_plain_load,
                            bool is_sequential, Event *earliest);
