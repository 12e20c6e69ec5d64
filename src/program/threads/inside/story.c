#include "program/threads/inside/story.h"

#include "program/runtime/control.h"
#include "program/runtime/link.h"
#include "program/threads/inside/blocks.h"
#include "program/threads/inside/printed.h"
#include "program/threads/inside/script.h"
#include "program/threads/inside/spin.h"
#include "program/threads/inside/steps.h"

#include <dlfcn.h>
#include <stdio.h>

typedef VECTOR(uint64_t) Keys;

// Made before the snapshot, since a rewind would forget it.
static Keys *reported;

__attribute__((constructor)) static void start_stories(void) {
  reported = control_allocate(sizeof *reported);
}

uint64_t story_key_of(const void *origin) {
  Site site = run_site_of(origin);
  return site_hash(&site, 0);
}

bool story_is_new(uint64_t key) {
  if (run->is_probing)
    spin_give_up();
  VECTOR_EACH(old, reported)
    if (*old == key)
      return false;
  VECTOR_PUSH(reported, key);
  return true;
}

Name story_name(const Thread *thread) {
  Name name = {"main"};
  if (thread->age)
    snprintf(name.text, sizeof name.text, "thread %d", thread->age);
  return name;
}

Subject story_subject(const char *address) {
  const Thread *owner = address ? thread_with_stack_at(address) : NULL;
  const Block *block = blocks_find(address);
  struct dl_find_object module;
  if (owner)
    return (Subject){SUBJECT_STACK, .thread = owner->age};
  if (block)
    return (Subject){SUBJECT_HEAP, .address = (uintptr_t)block->caller - 1, address - block->bytes};
  if (address && !_dl_find_object((void *)address, &module))
    return (Subject){SUBJECT_STATIC, .address = (uintptr_t)module.dlfo_map_start,
                     address - (char *)module.dlfo_map_start};
  return (Subject){.kind = SUBJECT_NONE};
}

void story_tell(Remark remark, const char *format, ...) {
  TROUBLE_FORMAT_INTO(text, format);
  Line line = {remark.role, remark.thread->age, .subject = story_subject(remark.address)};
  Site other = run_site_of(remark.other);
  memcpy(line.other_frames, other.frames, other.count * sizeof *other.frames);
  link_emit(
      &(Record){RECORD_LINE, RECORD_BODY(line), text, strlen(text) + 1, .site = &remark.site});
}

void story_tell_wait(LineRole role, const Thread *thread) {
  const Operation *pending = &thread->pending;
  const Event *last = thread->last,
              *holder = last && last->kind == EVENT_BLOCKED ? last->source : NULL;
  Remark remark = {role, thread, run_site_of(thread->origin), pending->address,
                   holder ? holder->origin : NULL};
  if (spin_is_waiting(thread))
    story_tell(remark, remark.address ? "spins on " THE_SUBJECT : "waits again and again");
  else if (pending->kind == OP_JOIN)
    story_tell(remark, "waits for %s to end", NAME(&run->threads[pending->operand]));
  else if (!holder || pending->kind == OP_TAKE)
    story_tell(remark, "waits in %s on " THE_SUBJECT, pending->name);
  else if (holder->thread == NO_THREAD)
    story_tell(remark, "waits for " THE_SUBJECT ", which main took before it started a thread");
  else
    story_tell(remark, "waits for " THE_SUBJECT ", which %s took at " THE_OTHER_PLACE,
               NAME(&run->threads[holder->thread]));
}

void story_report(Severity severity, Kind kind, Subject subject, const char *format, ...) {
  TROUBLE_FORMAT_INTO(text, format);
  Problem problem = {severity, kind, .subject = subject};
  if (severity == TROUBLE_FINDING && run->briefing.follows_script) {
    problem.needs_weak_memory = steps_tell();
    printed_tell();
  } else if (severity == TROUBLE_FINDING) {
    script_send();
    EACH_THREAD(thread)
      problem.wants_patience |=
          kind == KIND_LIVELOCK && spin_is_waiting(thread) && thread->last->sequel.turns;
  }
  link_emit(&(Record){RECORD_PROBLEM, RECORD_BODY(problem), text, strlen(text) + 1});
  link_ask();
}
