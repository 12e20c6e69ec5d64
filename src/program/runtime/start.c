#include "program/runtime/start.h"

#include "program/runtime/clock.h"
#include "program/runtime/control.h"
#include "program/runtime/descriptors.h"
#include "program/runtime/link.h"
#include "program/runtime/output.h"
#include "program/runtime/signals.h"
#include "program/runtime/snapshot.h"
#include "program/runtime/system_calls.h"

void start_runtime(void) {
  control_start();
  link_start();
  site_start();
  signals_start();
  clock_start();
  descriptors_start();
  output_start();
  system_calls_trap();
}

void start_runs(void) {
  snapshot_take();
  clock_begin_run();
}
