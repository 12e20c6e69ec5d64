#include "program/threads/inside/stacks.h"

#include "program/threads/inside/story.h"

static void report(const Thread *owner, const char *how) {
  const Visit *visit = &owner->last_visit;
  const Thread *visitor = &run->threads[visit->thread];
  if (!story_is_new(story_key_of(visit->origin)))
    return;
  story_tell((Remark){LINE_CULPRIT, visitor, run_site_of(visit->origin), .address = visit->address},
             "uses " THE_SUBJECT);
  story_report(TROUBLE_FINDING, KIND_MEMORY, story_subject(visit->address),
               "%s uses " THE_SUBJECT ", but %s %s", NAME(visitor), NAME(owner), how);
}

void stacks_visit(const Thread *thread, const char *address, int index, const void *origin) {
  Thread *owner = thread_with_stack_at(address);
  if (!owner)
    return;
  owner->last_visit = (Visit){address, origin, thread->id, index};
  if (owner->state == THREAD_ENDED)
    report(owner, "has ended");
}

void stacks_close(const Thread *owner) {
  const Visit *visit = &owner->last_visit;
  if (visit->address && visit->index >= view_count(owner->end->causes, visit->thread))
    report(owner, "can end first");
}
