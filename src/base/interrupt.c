#include "base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

// A signal handler has no other way to find its state.
static atomic_bool requested;

static void request(int signal) {
  (void)signal;
  atomic_store_explicit(&requested, true, memory_order_relaxed);
}

void interrupt_catch(void) {
  struct sigaction action = {.sa_handler = request};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
}

bool interrupt_requested(void) {
  return atomic_load_explicit(&requested, memory_order_relaxed);
}
