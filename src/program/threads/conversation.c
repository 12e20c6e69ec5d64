#include "program/threads/conversation.h"

#include "base/subprocess.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

Conversation *conversation_new(Exploration *exploration, const ThreadOptions *options,
                               const Witness *script, bool is_patient) {
  Conversation *self = g_new(Conversation, 1);
  *self = (Conversation){exploration,
                         {*options, exploration->options->max_steps, script},
                         script,
                         .log = memfd_create("log", MFD_CLOEXEC),
                         .spill = g_string_new("")};
  self->files = files_new(exploration, &self->file_data);
  Settings settings = {.actor_count = 1,
                       .processors = options->processors,
                       .poll_turns = options->poll_turns,
                       .records_stacks = script,
                       .keeps_deep_stack = true,
                       .is_patient = is_patient};
  if (!process_start(&self->process, exploration, settings, self->log))
    exploration_fail(exploration, "cannot start the program: %s", g_strerror(errno));
  return self;
}

void conversation_free(Conversation *self) {
  process_end(&self->process, self->exploration);
  files_free(self->files);
  history_free(&self->heard);
  history_free(&self->file_data);
  VECTOR_FREE(&self->first_requests);
  g_string_free(self->spill, true);
  close(self->log);
  g_free(self);
}

void conversation_answer(Conversation *self, int64_t value, const void *data, size_t size) {
  self->parts[self->answer.part_count++] = (Part){{value}, history_blob(&self->heard, data, size)};
}

static void report_death(Conversation *self) {
  g_autofree char *log = subprocess_output(self->log);
  if (self->process.fatal_signal == SIGKILL)
    exploration_cut_short(self->exploration,
                          "the program was killed from outside, or for lack of memory");
  else if (!self->segment.event_count)
    exploration_fail(self->exploration, "the program does not start: %s", g_strchomp(log));
  else
    exploration_cut_short(
        self->exploration,
        "the program died, perhaps after writing over memory that is not its own");
}

static bool hear_segment(Conversation *self) {
  if (exploration_is_stopped(self->exploration))
    return false;
  if (self->segment.event_count)
    process_send(&self->process, &self->segment, &self->answer);
  Extent records;
  ProcessNews news = process_await(&self->process, self->exploration, self->spill, &records);
  history_clear(&self->heard);
  Node segment = {0};
  if (news != PROCESS_WROTE || !history_fill(&self->heard, &segment, records.bytes, records.size)) {
    if (news != PROCESS_CALLED_OFF)
      report_death(self);
    return false;
  }
  self->segment = segment;
  self->answer = (Node){&self->segment, .parts = self->parts};
  self->next_event = 0;
  return true;
}

static void use_files(Conversation *self, Event request) {
  if (!self->is_past_snapshot) {
    request.body = arena_copy(&self->file_data.arena, request.body, sizeof(FileRequest));
    request.data = history_blob(&self->file_data, request.data->bytes, request.data->size);
    VECTOR_PUSH(&self->first_requests, request);
  }
  self->answer.part_count += files_carry_out(self->files, 0, &request, self->parts);
}

static void restore_files(Conversation *self) {
  self->is_past_snapshot = true;
  files_reset(self->files);
  VECTOR_EACH(request, &self->first_requests)
    files_carry_out(self->files, 0, request, &(Part){0});
}

static void brief(Conversation *self) {
  conversation_answer(self, 0, &self->briefing, sizeof self->briefing);
  if (self->script)
    conversation_answer(self, 0, self->script->choices.items,
                        self->script->choices.count * sizeof(Choice));
}

const Event *conversation_next(Conversation *self) {
  while (self->next_event < self->segment.event_count || hear_segment(self)) {
    const Event *event = &self->segment.events[self->next_event++];
    if (event->kind == RECORD_FILE)
      use_files(self, *event);
    else if (event->kind == RECORD_NEW_RUN)
      restore_files(self);
    else if (event->kind == RECORD_HELLO)
      brief(self);
    else if (event->kind != RECORD_PAUSE)
      return event;
  }
  return NULL;
}
