// random.c: each thread draws from a generator of its own, so that what it gets does not depend on
// the order in which the threads are run. The first thread gets the C library's usual numbers.
#include "program/runtime/control.h"
#include "program/threads/inside/run.h"

static _Thread_local struct random_data generator;
static _Thread_local char state[128];

EXPORTED void srandom(unsigned seed) {
  initstate_r(seed, state, sizeof state, &generator);
}

EXPORTED long random(void) {
  if (!generator.state)
    srandom(1 + run->current->id);
  int32_t number;
  random_r(&generator, &number);
  run->current->loop.noise++;
  return number;
}

EXPORTED void srand(unsigned seed) {
  srandom(seed);
}

EXPORTED int rand(void) {
  return (int)random();
}
