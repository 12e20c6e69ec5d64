// engine.c: starts the library, and gives the runtime its view of a program with threads.
#include "program/runtime/engine.h"

#include "program/runtime/control.h"
#include "program/runtime/start.h"
#include "program/threads/hooks.h"
#include "program/threads/inside/printed.h"
#include "program/threads/inside/runner.h"
#include "program/threads/inside/scheduler.h"
#include "program/threads/inside/story.h"
#include "program/threads/inside/volatile.h"

// libstdc++ skips the wake-up of `notify` when its count of waiters reads 0. Under RC11 that count
// can be stale, and a correct program would seem to hang. So it never reads 0.
static void pretend_that_someone_waits(void) {
  for (int i = 0; hooks_waiter_pools && i < HOOKS_WAITER_POOLS; i++)
    hooks_waiter_pools[i].waiters = 1;
}

__attribute__((constructor)) static void start(void) {
  run_open();
  thread_adopt_first();
  start_runtime();
  run->stack_top = control_stack_top();
  runner_start();
  pretend_that_someone_waits();
}

void engine_report(Trouble trouble, const Site *site, const char *text) {
  const Thread *thread = run->current;
  bool stands_alone = trouble.severity >= TROUBLE_CAVEAT;
  uint64_t key = site_hash(site, hash_bytes(text, strlen(text), 0));
  if (story_is_new(key)) {
    story_tell((Remark){LINE_CULPRIT, thread, .site = *site}, "%s", text);
    story_report(trouble.severity, trouble.kind, (Subject){0}, "%s%s%s",
                 stands_alone ? "" : NAME(thread), stands_alone ? "" : " ", text);
  }
  if (trouble.is_fatal)
    scheduler_halt(THREAD_FAILED);
}

void engine_keep_output(int stream, const void *bytes, size_t size) {
  printed_add(stream, bytes, size);
}

void engine_exit(Exit exit) {
  volatile_settle(run->current);
  if (exit.status)
    trouble_fatal(KIND_ASSERTION, "exits with status %d", (int)exit.status);
  scheduler_halt(THREAD_EXITED);
}

void engine_note_effect(void) {
  run->current->loop.noise++;
}

void engine_wait_unseen(void) {
  trouble_unsupported(
      "waits for a lock inside the C library, or on a futex through its own system call");
}

bool engine_absorb_fault(const char *address) {
  return thread_grow_stack(address);
}

// What `everyway.h` calls.

REPLACES("everyway_runtime_choose", int, engine_choose, int ways) {
  return ways < 2 ? 0
                  : (int)scheduler_perform((Operation){ways, .caller = CALLER, .kind = OP_CHOOSE});
}

REPLACES("everyway_runtime_rule_out", void, engine_rule_out, void) {
  volatile_settle(run->current);
  scheduler_halt(THREAD_RULED_OUT);
}
