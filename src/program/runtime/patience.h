// patience.h: how long a loop whose state keeps changing gets to give up.
//
// A loop gets the promised number of turns, unless they are slow. The first loop at each call stack
// gets far more, and so does every loop of a process that was told to be patient.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  PATIENCE_LASTS,
  PATIENCE_OUT_OF_TURNS,
  PATIENCE_OUT_OF_TIME, // Its turns are too slow to tell much.
} Patience;

void patience_start(void);

// Call these on the control stack. Turns count from 1.
void patience_begin_loop(void);
Patience patience_at(int64_t turn);

// How much to speed up the clock at a turn, so that a deadline of a day passes within 500.
enum { PATIENCE_HASTENED_TURNS = 500 };

static inline int64_t patience_haste_at(int64_t turn) {
  return turn < PATIENCE_HASTENED_TURNS ? 100000L << (turn < 368 ? turn / 16 : 23) : 0;
}
