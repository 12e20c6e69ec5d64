#include "program/runtime/start.h"

#include "program/runtime/control.h"
#include "program/runtime/descriptors.h"
#include "program/runtime/link.h"
#include "program/runtime/output.h"
#include "program/runtime/patience.h"
#include "program/runtime/signals.h"
#include "program/runtime/system_calls.h"

void start_runtime(void) {
  control_start();
  link_start();
  site_start();
  signals_start();
  patience_start();
  descriptors_start();
  output_start();
  system_calls_trap();
}
