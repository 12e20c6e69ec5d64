#include "program/threads/inside/run.h"

#include "program/runtime/control.h"
#include "program/runtime/file_request.h"
#include "program/runtime/link.h"
#include "program/runtime/snapshot.h"
#include "program/threads/inside/printed.h"

#include <execinfo.h>

Run *run;

void run_open(void) {
  if (run)
    return;
  run = control_allocate(sizeof *run);
  run->is_solo = true;
  run->current = run->by_age[run->thread_count++] = &run->threads[0];
  run->current->state = THREAD_LIVE;
  run->current->before = &view_empty;
  pool_start(&GRAPH->pool);
  shadow_start(&run->shadow);
}

void run_leave_solo(void) {
  static Thread first;
  // This makes the C library find its unwinder now, and not in each run that calls pthread_exit.
  backtrace(&(void *){0}, 1);
  first = *run->current;
  run->is_solo = false;
  file_request_take_news();
  link_emit(&(Record){.kind = RECORD_NEW_RUN});
  shadow_freeze(&run->shadow);
  printed_freeze();
  if (!run->briefing.follows_script)
    search_begin(&run->search);
  snapshot_take();
  *run->current = first;
}

static void restart(void *unused) {
  (void)unused;
  if (file_request_take_news())
    link_emit(&(Record){.kind = RECORD_NEW_RUN});
  link_show_progress();
  thread_enter(&run->threads[0]);
  EACH_THREAD(thread) {
    thread->state = THREAD_UNBORN;
    thread->done = 0;
  }
  run->thread_count = 1;
  run->executed = 0;
  run->is_probing = run->search.was_restricted = false;
  shadow_reset(&run->shadow);
  printed_reset();
  snapshot_rewind();
}

void run_restart(void) {
  control_call(restart, NULL);
  __builtin_unreachable();
}

const void *run_keep_origin(const void *caller) {
  Site *site = pool_take(&run->shadow.pool, sizeof *site);
  site_of_call(site, caller);
  return site;
}

Site run_site_of(const void *origin) {
  if (!origin)
    return (Site){0};
  return run->briefing.follows_script ? *(const Site *)origin : (Site){1, {(uintptr_t)origin - 1}};
}
