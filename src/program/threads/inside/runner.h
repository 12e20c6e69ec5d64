// runner.h: takes work from the checker, and tells it now and then how the search is going.
#pragma once

#include <stdbool.h>

void runner_start(void);

// Counts the run, and starts the next.
_Noreturn void runner_end_run(bool is_complete);
// Starts a run along the graph, or if the search has none left, on new work.
_Noreturn void runner_go_on(bool has_graph);
