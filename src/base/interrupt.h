// interrupt.h: turns Ctrl-C and SIGTERM into a request to stop, which long work polls.
#pragma once

#include <stdbool.h>

void interrupt_catch(void);
bool interrupt_requested(void);
