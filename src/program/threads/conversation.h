// conversation.h: the checker's talk with one process. It deals with the greeting and with files.
#pragma once

#include "program/explore/files.h"
#include "program/explore/process.h"
#include "program/threads/protocol.h"

typedef struct {
  Exploration *exploration;
  Briefing briefing;
  const Witness *script;
  Process process;
  int log;
  GString *spill;

  History heard; // Holds only the current segment.
  Node segment, answer;
  int next_event;
  Part parts[2];

  History file_data;
  Files *files;
  VECTOR(Event) first_requests; // Those before the snapshot, which every run starts from.
  bool is_past_snapshot;
} Conversation;

// With a script, the process makes only that run and tells its story.
Conversation *conversation_new(Exploration *exploration, const ThreadOptions *options,
                               const Witness *script, bool is_patient);
void conversation_free(Conversation *conversation);

// The next record, or NULL if the search is stopping. It lasts as long as the process's question,
// which is answered with nothing unless the function below is called first.
const Event *conversation_next(Conversation *conversation);
void conversation_answer(Conversation *conversation, int64_t value, const void *data, size_t size);
