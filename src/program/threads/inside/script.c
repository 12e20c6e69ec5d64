#include "program/threads/inside/script.h"

#include "program/explore/witness.h"
#include "program/runtime/control.h"
#include "program/runtime/link.h"
#include "program/threads/graph/model.h"
#include "program/threads/inside/ending.h"
#include "program/threads/inside/runner.h"
#include "program/threads/inside/scheduler.h"
#include "program/threads/inside/spin.h"

#include <assert.h>

// Puts the events in an order that reads like an interleaving: with few changes of thread, and with
// a stale read only where the execution needs one.
typedef struct {
  int placed[MOST_THREADS];
  int ages[MOST_THREADS];
  int born;
} Sorter;

static bool is_placed(const Sorter *sorter, const Event *event) {
  return event->thread == NO_THREAD || event->index < sorter->placed[event->thread];
}

static bool is_due(const Sorter *sorter, const Event *event) {
  return run_has_executed(event) && !is_placed(sorter, event);
}

enum { FITS, MAKES_A_READ_STALE, OVERTAKES_A_WRITE, CANNOT_GO };

static int objection_to(const Sorter *sorter, const Thread *thread) {
  if (sorter->placed[thread->id] >= thread->done)
    return CANNOT_GO;
  const Event *event = GRAPH->lines[thread->id].items[sorter->placed[thread->id]];
  if (event->source && !is_placed(sorter, event->source))
    return CANNOT_GO;
  if (event->kind != EVENT_WRITE && !event->is_update)
    return FITS;
  const Event *replaced = event->is_update ? event->source : event->earlier;
  assert(replaced);
  if (is_due(sorter, replaced))
    return OVERTAKES_A_WRITE;
  for (const Event *reader = replaced->first_reader; reader; reader = reader->next_reader)
    if (reader != event && is_due(sorter, reader))
      return MAKES_A_READ_STALE;
  return FITS;
}

static const Thread *next_to_place(const Sorter *sorter, const Thread *last) {
  const Thread *best = last;
  EACH_THREAD(thread)
    if (objection_to(sorter, thread) < objection_to(sorter, best))
      best = thread;
  return objection_to(sorter, best) == CANNOT_GO ? NULL : best;
}

static int later_writes(const Sorter *sorter, const Event *write) {
  int count = 0;
  for (write = write->later; write; write = write->later)
    count += is_placed(sorter, write);
  return count;
}

// A lock that was met taken changes nothing, unless the thread is still waiting for it.
static bool place(Sorter *sorter, const Thread *thread, Choice *choice) {
  const Event *event = GRAPH->lines[thread->id].items[sorter->placed[thread->id]];
  *choice =
      (Choice){sorter->ages[thread->id], event->attempt->operation.kind, .value = event->variant};
  if (event->location)
    choice->position = later_writes(sorter, event->source ? event->source : event);
  if (event->attempt->operation.kind == OP_WAKE_ONE && event->is_update) {
    Value woken = event->value;
    operation_apply(&event->attempt->operation, event->variant, &woken);
    choice->value = sorter->ages[value_count_bits((woken ^ event->value) - 1) % MOST_THREADS];
  }
  if (event->attempt->operation.kind == OP_CREATE)
    sorter->ages[event->attempt->operation.operand] = ++sorter->born;
  sorter->placed[thread->id] += 1 + event->is_update;
  return event->kind != EVENT_BLOCKED || event == thread->last;
}

void script_send(void) {
  Sorter sorter = {0};
  Pool pool = GRAPH->pool;
  Choice *choices = pool_take(&pool, run->executed * sizeof *choices);
  int count = 0;
  for (const Thread *thread = run->by_age[0]; (thread = next_to_place(&sorter, thread));)
    count += place(&sorter, thread, &choices[count]);
  link_emit(&(Record){RECORD_WITNESS, .data = choices, .data_size = count * sizeof *choices});
}

enum { MOST_STEPS_PAST_END = 256 };

typedef struct {
  int count, next;
  Choice choices[];
} Script;

static Script *script;

void script_read(void) {
  PartHeader part = link_next_part();
  script = control_allocate(sizeof *script + part.size);
  script->count = (int)(part.size / sizeof(Choice));
  link_read(script->choices, part.size);
}

static void append(Event *event) {
  graph_append(GRAPH, event);
  if (!model_allows_last(GRAPH))
    scheduler_diverge();
}

static int variant_of(const Operation *operation, Choice choice, Value value) {
  if (operation->kind != OP_WAKE_ONE || choice.value < 0 || choice.value >= run->thread_count)
    return choice.value;
  return value_count_bits(value & (((Value)1 << run->by_age[choice.value]->id) - 1));
}

static void add_access(Attempt *attempt, Choice choice) {
  Event *write = attempt->location->last;
  int position = write->position - choice.position;
  if (choice.position < 0 || position < model_earliest_write(GRAPH, attempt)->position)
    scheduler_diverge();
  while (write->position > position)
    write = write->earlier;
  int variant = variant_of(&attempt->operation, choice, write->value);
  if (variant < 0 || variant >= operation_variants(&attempt->operation, write->value))
    scheduler_diverge();
  if (attempt->operation.kind != OP_STORE)
    append(graph_new_read(GRAPH, attempt, write, variant));
  if (attempt->operation.kind == OP_STORE ||
      graph_is_open_update(graph_last_of(GRAPH, attempt->thread)))
    append(graph_new_write(GRAPH, attempt, write));
}

static Thread *thread_with_more_to_do(void) {
  if (scheduler_can_move(run->current))
    return run->current;
  EACH_THREAD(thread)
    if (scheduler_can_move(thread) ||
        (thread->state == THREAD_LIVE && spin_is_waiting(thread) && spin_is_outdated(thread)))
      return thread;
  return ending_last_resort();
}

// This process may need a turn more than the search did to see that a loop waits. So a script in
// which some loop does goes on for a while, on the latest values.
static Choice choice_past_end(void) {
  bool has_loop = false;
  EACH_THREAD(thread)
    has_loop |= thread->state == THREAD_LIVE && *spin_is_in_loop(&thread->pending);
  bool could_go_on = false;
  EACH_THREAD(thread)
    could_go_on |= scheduler_can_move(thread);
  if (script->next++ > script->count + MOST_STEPS_PAST_END || (could_go_on && !has_loop))
    runner_end_run(false);
  const Thread *thread = thread_with_more_to_do();
  return (Choice){thread->age, .step = thread->pending.kind};
}

void script_extend(void) {
  Choice choice =
      script->next < script->count ? script->choices[script->next++] : choice_past_end();
  Thread *thread =
      choice.actor >= 0 && choice.actor < run->thread_count ? run->by_age[choice.actor] : NULL;
  if (!thread || thread->state != THREAD_LIVE || thread->pending.kind != choice.step)
    scheduler_diverge();
  if (choice.step >= OP_FENCE &&
      (Value)choice.value >= (choice.step == OP_CHOOSE ? thread->pending.operand : 1))
    scheduler_diverge();
  Attempt *attempt = scheduler_new_attempt(thread);
  if (attempt->location)
    add_access(attempt, choice);
  else
    append(graph_new_other(GRAPH, attempt, scheduler_source_for(thread), choice.value));
}
