// start.h: takes over the process, before the program and its other libraries initialise.
#pragma once

// Call these two from the first constructor of the process. What is set up between them is part
// of the snapshot. The second returns at the start of every run.
void start_runtime(void);
void start_runs(void);
