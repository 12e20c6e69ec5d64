// revisit.h: lets a new write be read by a read that was added before it.
//
// That drops what was added after the read, unless the write depends on it. Many graphs would give
// the same result, so only one of them may do it: the one in which the read and all that is dropped
// took the latest write of their time (Kokologiannakis, Marmanis, Gladstein and Vafeiadis, "Truly
// stateless, optimal dynamic partial order reduction", POPL 2022).
#pragma once

#include "program/threads/graph/graph.h"

typedef struct Revisit Revisit;

// Lists the reads that the next event of the attempt's thread, a write, may revisit.
void revisit_list_reads(const Graph *graph, const Attempt *writer, Events *reads);

// Takes the read and the dropped events out of the graph.
Revisit *revisit_restrict(Graph *graph, const Attempt *writer, const Event *read);
void revisit_undo(Graph *graph, const Revisit *revisit);
