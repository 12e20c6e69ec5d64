#include "program/threads/inside/ending.h"

#include "program/runtime/trouble.h"
#include "program/threads/inside/blocks.h"
#include "program/threads/inside/printed.h"
#include "program/threads/inside/runner.h"
#include "program/threads/inside/spin.h"
#include "program/threads/inside/story.h"

static int count_in(ThreadState state) {
  int count = 0;
  EACH_THREAD(thread)
    count += thread->state == state;
  return count;
}

// Whether other runs show what this one would come to, if its waiting loops took another turn.
static bool is_redundant(void) {
  EACH_THREAD(thread) {
    const Event *last = thread->last;
    if (thread->state == THREAD_RULED_OUT || (spin_is_waiting(thread) && spin_is_outdated(thread)))
      return true;
    if (last && last->kind == EVENT_BLOCKED && spin_is_in_turn(last->source) &&
        last->source->value != last->source->earlier->value)
      return true;
  }
  return false;
}

// The culprit is a thread that does more than wait for the end of another.
static const Thread *culprit_of_standstill(void) {
  const Thread *culprit = NULL;
  EACH_THREAD(thread)
    if (thread->state == THREAD_LIVE &&
        (!culprit || (culprit->pending.kind == OP_JOIN && thread->pending.kind != OP_JOIN) ||
         (!spin_is_waiting(culprit) && spin_is_waiting(thread))))
      culprit = thread;
  return culprit;
}

static void report_standstill(void) {
  const Thread *culprit = culprit_of_standstill();
  uint64_t key = 0;
  EACH_THREAD(thread) {
    if (spin_is_waiting(thread) && thread->last->sequel.kind == SEQUEL_IS_IN_DOUBT &&
        run->briefing.follows_script)
      trouble_limit(
          "waits in a loop that is too slow to tell whether it ever gives up (see --poll-turns)");
    key += thread->state == THREAD_LIVE ? hash_mix(0, (uintptr_t)thread->pending.caller) : 0;
  }
  if (!story_is_new(key))
    return;
  story_tell_wait(LINE_CULPRIT, culprit);
  EACH_THREAD(thread)
    if (thread->state == THREAD_LIVE)
      story_tell_wait(LINE_INVOLVED, thread);
  if (spin_is_waiting(culprit))
    story_report(TROUBLE_FINDING, KIND_LIVELOCK, story_subject(culprit->pending.address),
                 culprit->pending.address ? "%s spins on " THE_SUBJECT
                                            " for ever: no thread is left to change it"
                                          : "%s loops for ever: no thread is left to end its wait",
                 NAME(culprit));
  else
    story_report(TROUBLE_FINDING, KIND_DEADLOCK, (Subject){0}, "%s",
                 count_in(THREAD_LIVE) > 1
                     ? "every thread that is left waits for another"
                     : "the last thread waits, and no other is left to wake it");
}

static _Noreturn void end_run(void) {
  if (is_redundant())
    runner_end_run(false);
  bool has_failed = count_in(THREAD_FAILED);
  if (!has_failed && !count_in(THREAD_EXITED) && count_in(THREAD_LIVE)) {
    report_standstill();
  } else if (!has_failed) {
    printed_count();
    if (run->briefing.options.reports_leaks)
      blocks_report_leaks();
  }
  runner_end_run(true);
}

Thread *ending_last_resort(void) {
  EACH_THREAD(thread)
    if (thread->state == THREAD_LIVE && (thread->pending.kind == OP_PAUSE ||
                                         (spin_is_waiting(thread) && spin_has_mattered(thread))))
      return thread;
  // Of the waits that can time out, that of the thread whose clock is furthest behind.
  Thread *earliest = NULL;
  EACH_THREAD(thread)
    if (thread->state == THREAD_LIVE && thread->pending.kind == OP_AWAKE &&
        thread->pending.may_fail && !spin_is_waiting(thread) &&
        (!earliest || thread->time < earliest->time))
      earliest = thread;
  if (earliest && !count_in(THREAD_EXITED))
    return earliest;
  end_run();
}
