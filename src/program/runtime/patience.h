// patience.h: how long a loop whose state keeps changing gets to give up.
//
// Every loop gets the promised number of turns. The first loop at each place gets two million more,
// or a second of processor time.
#pragma once

#include <stdbool.h>
#include <stdint.h>

void patience_start(void);

// Call it at each turn, counted from 1, on the control stack. It also speeds up the clock, so that
// a deadline of a day passes within 1,000 turns.
bool patience_has_run_out(const void *place, int64_t turn);
// The same for a loop that is known to give up.
void patience_pass_time(int64_t turn);
