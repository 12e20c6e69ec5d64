// engine.c: the runtime's view of a rank. All that happens becomes a record in its history.
#include "program/runtime/engine.h"

#include "program/mpi/rank/communicator.h"
#include "program/runtime/control.h"
#include "program/runtime/link.h"
#include "program/runtime/trouble.h"

void engine_report(Trouble trouble, const Site *site, const char *text) {
  link_emit(&(Record){RECORD_TROUBLE, RECORD_BODY(trouble), .data = text,
                      .data_size = strlen(text) + 1, .site = site});
  if (trouble.is_fatal)
    link_end();
}

void engine_keep_output(int stream, const void *bytes, size_t size) {
  link_emit(&(Record){RECORD_OUTPUT, RECORD_BODY(stream), .data = bytes, .data_size = size});
}

void engine_exit(Exit exit) {
  if (entry_phase == PHASE_RUNNING && !exit.status)
    trouble_finding(KIND_MISUSE, &communicator_world->object.site,
                    "ends without calling MPI_Finalize after this MPI_Init");
  Site site = {0};
  if (exit.status)
    site_of_stack(&site);
  link_emit(&(Record){RECORD_EXIT, RECORD_BODY(exit), .site = &site});
  link_end();
}

// The count is part of the rank's state, so a loop that watches the clock never seems to repeat.
void engine_note_effect(void) {
  static volatile uint64_t effects;
  effects = effects + 1;
}

void engine_wait_unseen(void) {
  trouble_fatal(KIND_DEADLOCK, "waits on a lock, and has no other thread to release it");
}

bool engine_absorb_fault(const char *address) {
  (void)address;
  return false;
}

REFUSE_CALL(pthread_create)
REFUSE_CALL(thrd_create)
