// start.h: takes over the process, before the program and its other libraries initialise.
#pragma once

// Call it from the first constructor of the process.
void start_runtime(void);
