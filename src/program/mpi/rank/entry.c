#include "program/mpi/rank/entry.h"

#include "program/mpi/rank/errors.h"
#include "program/runtime/output.h"

#include <stdarg.h>
#include <stdio.h>

Entry *entry;
Phase entry_phase;

void entry_begin(Entry *own, Call call, const void *caller) {
  *own = (Entry){.outer = entry, .call = call, .caller = caller};
  entry = own;
}

void entry_require_running(void) {
  if (entry_phase != PHASE_RUNNING)
    trouble_fatal(KIND_MISUSE, "calls %s %s", call_name(entry->call),
                  entry_phase == PHASE_BEFORE_INIT ? "before MPI_Init" : "after MPI_Finalize");
}

void entry_end(Entry *own) {
  entry = own->outer;
}

void entry_fail(int error_class, const char *format, ...) {
  if (errors_are_fatal(entry->communicator)) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    trouble_fatal(KIND_MISUSE, "calls %s %s", call_name(entry->call), text);
  }
  entry->error = errors_raise(entry->communicator, error_class);
  __builtin_longjmp(entry->escape, 1);
}

void entry_need_not_negative(long value, const char *name, int error_class) {
  if (value < 0)
    entry_fail(error_class, "with the negative %s %ld", name, value);
}

// No other info object can exist, since MPI_Info_create is refused.
void entry_need_no_info(MPI_Info info) {
  if (info != MPI_INFO_NULL && info != MPI_INFO_ENV)
    entry_fail(MPI_ERR_INFO, "with an invalid info object");
}

void entry_emit(Record record) {
  output_drain();
  record.caller = entry->caller;
  link_emit(&record);
}
