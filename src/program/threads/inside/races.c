#include "program/threads/inside/races.h"

#include "program/runtime/control.h"
#include "program/threads/inside/blocks.h"
#include "program/threads/inside/modules.h"
#include "program/threads/inside/scheduler.h"
#include "program/threads/inside/spin.h"
#include "program/threads/inside/stacks.h"
#include "program/threads/inside/story.h"
#include "program/threads/inside/volatile.h"

#include <sys/param.h>

enum { FIRST_PAUSE = 1 << 20, LAST_PAUSE = 1 << 28 }; // In plain accesses of one thread.

// A hidden word has a shadow that no address of the program shares.
#define HIDDEN_BIT (1UL << 62)

typedef struct {
  const Thread *thread;
  const char *address;
  const void *caller;
  const char *verb;
  bool is_write;
  const void *origin; // NULL if the thread is making the access right now.
} Access;

// The granules that some bytes touch, and one bit for each of those bytes in a granule.
#define EACH_GRANULE(at, start, size) \
  for (uintptr_t at = (start); (at) < (start) + (size); (at) = ((at) | (SHADOW_GRANULE - 1)) + 1)

static uint8_t bytes_from(uintptr_t at, uintptr_t end) {
  return ((1U << MIN(end - at, SHADOW_GRANULE)) - 1) << at % SHADOW_GRANULE;
}

__attribute__((cold)) static void report_race(const Access *access, int thread, const void *other,
                                              const char *verb) {
  // Its headers fill the caches of the locale from any thread, always with the same bytes.
  if (modules_is_of_cxx_library(access->address))
    return;
  const void *own = access->origin ? access->origin : run_origin(access->caller);
  if (!story_is_new(story_key_of(own) + story_key_of(other)))
    return;
  const Thread *earlier = &run->threads[thread];
  story_tell((Remark){LINE_CULPRIT, access->thread, run_site_of(own), .address = access->address},
             "%s " THE_SUBJECT, access->verb);
  story_tell((Remark){LINE_RIVAL, earlier, run_site_of(other), .address = access->address},
             "%s " THE_SUBJECT, verb);
  story_report(TROUBLE_FINDING, KIND_DATA_RACE, story_subject(access->address),
               "%s %s " THE_SUBJECT " while %s %s it, and nothing orders the two",
               NAME(access->thread), access->verb, NAME(earlier), verb);
  trouble_caveat("a data race was passed over, and the orders of plain accesses are not explored");
}

static bool is_ordered(const Thread *thread, int other, int index) {
  return other == thread->id || index < view_count(thread->before, other);
}

// A waiter that has timed out may still be leaving when its condition variable is rightly
// destroyed.
static bool is_rival(const Thread *thread, const Event *event) {
  return event->thread != NO_THREAD && run_has_executed(event) &&
         event->attempt->operation.kind != OP_LEAVE &&
         !is_ordered(thread, event->thread, event->index);
}

// An access to the location that does not happen before the thread's next, or
// NULL.
static const Event *rival_at(const Thread *thread, const Location *location, bool counts_reads) {
  for (const Event *write = location->last; write; write = write->earlier) {
    if (is_rival(thread, write))
      return write;
    for (const Event *read = write->first_reader; read && counts_reads; read = read->next_reader)
      if (is_rival(thread, read))
        return read;
  }
  return NULL;
}

// Returns whether the mark is ordered before the access.
static bool check_mark(const Access *access, const Mark *mark) {
  if (mark->kind == MARK_ATOMIC) {
    const Event *rival = rival_at(access->thread, mark->subject, access->is_write);
    if (rival)
      report_race(access, rival->thread, rival->origin,
                  rival->attempt->operation.name ? "uses"
                  : rival->kind == EVENT_READ    ? "atomically reads"
                                                 : "atomically writes");
    return !rival;
  }
  if (is_ordered(access->thread, mark->thread, mark->epoch))
    return true;
  if (access->is_write || mark->kind == MARK_WRITE)
    report_race(access, mark->thread, mark->subject, mark->kind == MARK_WRITE ? "writes" : "reads");
  return false;
}

void races_check_not_freed(const Thread *thread, const char *address, const void *caller) {
  if (blocks_may_be_freed(address))
    blocks_report_use(thread, address, run_origin(caller));
}

// An access takes over the bytes of the marks that it makes needless.
static void touch(const Access *access, uintptr_t at, uint8_t bytes) {
  const Thread *thread = access->thread;
  MarkKind kind = access->is_write ? MARK_WRITE : MARK_READ;
  Mark **link = shadow_find(&run->shadow, at), *own = NULL;
  if (stacks_is_foreign(thread, (const char *)at))
    stacks_visit(thread, (const char *)at, thread->done, run_origin(access->caller));
  if (!link || !*link)
    races_check_not_freed(thread, (const char *)at, access->caller);
  while (link && *link) {
    Mark *mark = *link;
    if (mark->bytes & bytes && check_mark(access, mark) &&
        (access->is_write || mark->kind == MARK_READ))
      mark->bytes &= ~bytes;
    if (!own && (!mark->bytes || (mark->subject == access->caller && mark->thread == thread->id &&
                                  mark->epoch == thread->done && mark->kind == kind)))
      own = mark;
    if (mark->bytes || mark == own)
      link = &mark->next;
    else
      *link = mark->next;
  }
  Mark mark = {
      own ? own->next : NULL,        run_origin(access->caller), thread->done, thread->id, kind,
      bytes | (own ? own->bytes : 0)};
  if (own)
    *own = mark;
  else
    shadow_add(&run->shadow, at, mark);
}

// Whether the thread has done as much to these bytes since its last event.
static bool is_repeated(const Thread *thread, uintptr_t at, uint8_t bytes, bool is_write) {
  Mark **cell = shadow_find(&run->shadow, at);
  for (const Mark *mark = cell ? *cell : NULL; mark; mark = mark->next)
    if (mark->thread == thread->id && mark->epoch == thread->done &&
        (mark->kind == MARK_WRITE || (!is_write && mark->kind == MARK_READ)))
      bytes &= ~mark->bytes;
  return !bytes;
}

// A thread that spins on a plain flag would never let the thread run that it races with.
static void consider_pause(const Thread *thread, const void *caller) {
  if (!thread->loop.next && thread->plain_accesses <= LAST_PAUSE &&
      __builtin_popcountll(thread->plain_accesses) == 1)
    scheduler_perform((Operation){.caller = caller, .kind = OP_PAUSE});
}

void races_access(char *address, size_t size, bool is_write, const void *caller) {
  Thread *thread = run->current;
  volatile_settle(thread);
  if (!size)
    return;
  if (run->is_solo || spin_skips_locks(thread)) {
    races_check_not_freed(thread, address, caller);
    return;
  }
  if (++thread->plain_accesses % FIRST_PAUSE == 0)
    consider_pause(thread, caller);
  if (is_write)
    spin_note_write(thread, address, size);
  uintptr_t start = (uintptr_t)address;
  EACH_GRANULE(at, start, size) {
    uint8_t bytes = bytes_from(at, start + size);
    if (!is_repeated(thread, at, bytes, is_write))
      touch(&(Access){thread, (char *)at, caller, is_write ? "writes" : "reads",
                      .is_write = is_write},
            at, bytes);
  }
}

void races_forget(char *address, size_t size, const void *caller) {
  Thread *thread = run->current;
  volatile_settle(thread);
  EACH_GRANULE(at, (uintptr_t)address, run->is_solo ? 0 : size) {
    Mark **cell = shadow_find(&run->shadow, at);
    for (; cell && *cell; *cell = (*cell)->next)
      if (caller && !spin_skips_locks(thread))
        check_mark(&(Access){thread, (char *)at, caller, "frees", .is_write = true}, *cell);
  }
}

static uintptr_t shadow_address_of(const Operation *operation) {
  return (uintptr_t)operation->address | (operation->is_hidden ? HIDDEN_BIT : 0);
}

Location *races_find_location(const Operation *operation) {
  uintptr_t at = shadow_address_of(operation);
  Mark **cell = shadow_find(&run->shadow, at);
  for (const Mark *mark = cell ? *cell : NULL; mark; mark = mark->next) {
    Location *location = (Location *)mark->subject;
    if (mark->kind == MARK_ATOMIC && location->address == operation->address &&
        location->size == operation->size && mark->bytes == bytes_from(at, at + location->size))
      return location;
  }
  return NULL;
}

// Memory that differs from what was stored there has been written by code without hooks.
Location *races_locate(const Operation *operation) {
  Location *location = races_find_location(operation);
  Value value = operation->is_hidden ? 0 : value_load(operation->address, operation->size);
  if (location && (operation->is_hidden || location->stored->value == value))
    return location;
  return graph_new_location(GRAPH, operation->address, operation->size, value);
}

static void take_over(const Thread *thread, Mark *mark, uint8_t bytes) {
  if (rival_at(thread, mark->subject, true))
    trouble_unsupported(
        "makes atomic accesses of mixed sizes to the same memory, or mixes them with "
        "writes by code that was not instrumented");
  mark->bytes &= ~bytes;
}

// Returns whether the run has used these bytes as this location before.
static bool check_atomic(const Thread *thread, const Event *event, uintptr_t at, uint8_t bytes) {
  const Operation *operation = &thread->pending;
  Mark **cell = shadow_find(&run->shadow, at);
  bool is_known = false, is_write = event->kind == EVENT_WRITE;
  for (Mark *mark = cell ? *cell : NULL; mark; mark = mark->next)
    if (mark->subject == event->location) {
      is_known |= mark->bytes == bytes;
    } else if (mark->bytes & bytes && mark->kind == MARK_ATOMIC) {
      take_over(thread, mark, bytes);
    } else if (mark->bytes & bytes && !graph_is_open_update(event) &&
               event->kind != EVENT_BLOCKED && operation->kind != OP_LEAVE) {
      const char *verb = operation->name ? "uses"
                         : is_write      ? "atomically writes"
                                         : "atomically reads";
      check_mark(&(Access){thread, operation->address, NULL, verb, is_write, thread->origin}, mark);
    }
  return is_known;
}

void races_execute(Thread *thread, Event *event) {
  const Operation *operation = &thread->pending;
  Location *location = event->location;
  if (!operation->is_hidden && stacks_is_foreign(thread, operation->address) &&
      event->kind != EVENT_BLOCKED && operation->kind != OP_LEAVE)
    stacks_visit(thread, operation->address, event->index, thread->origin);
  uintptr_t start = shadow_address_of(operation);
  EACH_GRANULE(at, start, location->size) {
    uint8_t bytes = bytes_from(at, start + location->size);
    if (check_atomic(thread, event, at, bytes))
      continue;
    if (!operation->is_hidden && blocks_may_be_freed(operation->address))
      blocks_report_use(thread, operation->address, thread->origin);
    if (at == start)
      location->stored = &location->initial;
    shadow_add(
        &run->shadow, at,
        (Mark){.subject = location, .thread = NO_THREAD, .kind = MARK_ATOMIC, .bytes = bytes});
  }
  if (event->kind != EVENT_WRITE || event->position < location->stored->position)
    return;
  location->stored = event;
  if (!operation->is_hidden)
    value_store(location->address, event->value, location->size);
}
