// story.h: puts a problem into words for the checker: first its lines, then the report itself.
#pragma once

#include "program/runtime/trouble.h"
#include "program/threads/inside/run.h"

uint64_t story_key_of(const void *origin);
// Whether this process has yet to report the problem with this key.
bool story_is_new(uint64_t key);

typedef struct {
  char text[24];
} Name;

Name story_name(const Thread *thread);
#define NAME(thread) story_name(thread).text

Subject story_subject(const char *address);

typedef struct {
  LineRole role;
  const Thread *thread;
  Site site;
  const char *address; // THE_SUBJECT
  const void *other;   // THE_OTHER_PLACE, as an origin.
} Remark;

void story_tell(Remark remark, const char *format, ...) FORMATS(2);
// What a thread that cannot move is waiting for.
void story_tell_wait(LineRole role, const Thread *thread);

// It returns only if the search is to go on.
void story_report(Severity severity, Kind kind, Subject subject, const char *format, ...)
    FORMATS(4);
