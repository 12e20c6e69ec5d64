#include "program/threads/inside/scheduler.h"

#include "program/runtime/control.h"
#include "program/runtime/link.h"
#include "program/runtime/trouble.h"
#include "program/threads/inside/ending.h"
#include "program/threads/inside/lifetime.h"
#include "program/threads/inside/races.h"
#include "program/threads/inside/runner.h"
#include "program/threads/inside/script.h"
#include "program/threads/inside/spin.h"
#include "program/threads/inside/stacks.h"

#include <sys/param.h>

void scheduler_diverge(void) {
  trouble_limit("behaves differently when it is run again with the same input");
}

// The write that has taken a waiting thread out of its sleepers, or NULL.
static Event *waker_of(const Thread *thread) {
  Event *write = thread->last;
  while (write->kind != EVENT_WRITE || write->location->address != thread->pending.address ||
         write->attempt->operation.is_hidden != thread->pending.is_hidden)
    write = write->previous;
  while (write && write->value >> thread->id & 1)
    write = write->later;
  return write;
}

Event *scheduler_source_for(const Thread *thread) {
  const Operation *pending = &thread->pending;
  if (pending->kind == OP_AWAKE)
    return waker_of(thread);
  if (pending->kind == OP_JOIN)
    return run->threads[pending->operand].end;
  return pending->kind == OP_START ? pending->write_back : NULL;
}

bool scheduler_can_move(const Thread *thread) {
  if (thread->state != THREAD_LIVE || thread->pending.kind == OP_PAUSE)
    return false;
  if (thread->pending.kind == OP_JOIN || thread->pending.kind == OP_AWAKE)
    return scheduler_source_for(thread);
  if (thread->last && thread->last->kind == EVENT_BLOCKED)
    return thread->last->source->later;
  return !spin_is_waiting(thread) || (search_is_partial(&run->search) && spin_is_outdated(thread));
}

Attempt *scheduler_new_attempt(Thread *thread) {
  Attempt *attempt = pool_take(&GRAPH->pool, sizeof *attempt);
  *attempt = (Attempt){thread->pending, .thread = thread->id, .age = thread->age};
  if (operation_has_location(&thread->pending))
    attempt->location = races_locate(&thread->pending);
  return attempt;
}

static Thread *offer_threads(Thread *first) {
  int ages[MOST_THREADS], count = 0;
  ages[count++] = first->age;
  EACH_THREAD(thread)
    if (thread != first && scheduler_can_move(thread))
      ages[count++] = thread->age;
  if (count == 1)
    return first;
  search_offer_threads(&run->search, ages, count, first != run->current);
  return run->search.has_diverged ? NULL : run->by_age[search_wanted_age(&run->search)];
}

static Thread *first_that_can_move(void) {
  if (scheduler_can_move(run->current))
    return run->current;
  EACH_THREAD(thread)
    if (scheduler_can_move(thread))
      return thread;
  return NULL;
}

static Thread *pick(void) {
  int age = search_wanted_age(&run->search);
  if (age >= 0)
    return age < run->thread_count ? run->by_age[age] : NULL;
  Thread *thread = first_that_can_move();
  if (!thread)
    return ending_last_resort();
  return search_is_partial(&run->search) ? offer_threads(thread) : thread;
}

static void extend(void) {
  Search *search = &run->search;
  if (run->executed >= run->briefing.max_steps)
    trouble_limit("is in a run of %d steps, so the program may never end (see --max-steps)",
                  run->executed);
  link_show_progress();
  Thread *thread = pick();
  if (!thread || thread->state != THREAD_LIVE)
    scheduler_diverge();
  Pool base = GRAPH->pool;
  Attempt *attempt = scheduler_new_attempt(thread);
  if (attempt->location ? search_add_access(search, attempt, base)
                        : search_add_other(search, attempt, base, scheduler_source_for(thread)))
    return;
  if (search->has_diverged)
    scheduler_diverge();
  runner_go_on(search_recover(search));
}

static void execute_other(Thread *thread, Event *event) {
  if (thread->pending.kind == OP_CREATE)
    thread_start((int)thread->pending.operand, lifetime_of_thread)->pending.write_back = event;
  if (thread->pending.kind != OP_END)
    return;
  thread->end = event;
  // The first thread stays, to end the process.
  if (thread->id)
    thread->state = THREAD_ENDED;
  stacks_close(thread);
}

// Returns whether the thread goes on from here.
static bool execute(Thread *thread, Event *event) {
  if (thread->state != THREAD_LIVE ||
      !operation_is_same(&thread->pending, &event->attempt->operation))
    scheduler_diverge();
  thread->last = event;
  thread->before = event->before;
  thread->done++;
  event->origin = thread->origin;
  event->attempt->state = thread->loop.state;
  event->attempt->changes = thread->loop.changes;
  event->time = thread->time = MAX(thread->time, event->source ? event->source->time : 0);
  if (event->location)
    races_execute(thread, event);
  else
    execute_other(thread, event);
  if (event->kind == EVENT_BLOCKED || graph_is_open_update(event) || thread->state != THREAD_LIVE)
    return false;
  thread->weak_failures += event->variant && thread->pending.kind == OP_COMPARE_EXCHANGE;
  run->result = scheduler_result(thread, event->is_update ? event->previous : event);
  if (event->sequel.period)
    spin_follow_sequel(thread);
  return true;
}

static const Fiber *next_fiber(void) {
  for (;;) {
    if (run->executed == GRAPH->order.count && run->briefing.follows_script)
      script_extend();
    else if (run->executed == GRAPH->order.count)
      extend();
    Event *event = GRAPH->order.items[run->executed++];
    Thread *thread = &run->threads[event->thread];
    if (execute(thread, event)) {
      thread_enter(thread);
      return &thread->fiber;
    }
  }
}

const Fiber *scheduler_choose(void) {
  Thread *thread = run->current;
  if (thread->loop.write.address)
    spin_settle_write(thread);
  if (!thread->loop.next && *spin_is_in_loop(&thread->pending))
    thread->loop.state = spin_state_of(thread);
  if (!thread->loop.next && thread->last && !thread->last->sequel.kind)
    spin_judge(thread);
  if (thread->loop.next) {
    spin_repeat(thread);
    return &thread->fiber;
  }
  // A bad address must fault now, while this thread is the current one.
  if (operation_has_location(&thread->pending) && !thread->pending.is_hidden)
    (void)*(volatile char *)thread->pending.address;
  thread->origin = run_origin(thread->pending.caller);
  return next_fiber();
}

static void leave(void *unused) {
  (void)unused;
  if (run->is_probing)
    spin_give_up();
  processor_resume(next_fiber(), &run->result);
}

void scheduler_halt(ThreadState state) {
  run->current->state = state;
  control_call(leave, NULL);
  __builtin_unreachable();
}
