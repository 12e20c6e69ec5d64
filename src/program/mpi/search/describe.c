#include "program/mpi/search/describe.h"

#include "program/mpi/reduce.h"
#include "program/mpi/search/meeting.h"
#include "program/mpi/search/streak.h"
#include "program/mpi/search/waits.h"

enum { MOST_LISTED = 4 };

static const char *kept(Arena *arena, GString *text) {
  g_autofree char *bytes = g_string_free(text, false);
  return arena_print(arena, "%s", bytes);
}

const char *describe_address(Arena *arena, Address address, bool is_send) {
  GString *text = g_string_new(is_send ? "to " : "from ");
  if (address.peer < 0)
    g_string_append(text, address.peer == MPI_PROC_NULL ? "MPI_PROC_NULL" : "any rank");
  else
    g_string_append_printf(text, "rank %d", address.peer);
  if (address.tag == MPI_ANY_TAG)
    g_string_append(text, " with any tag");
  else
    g_string_append_printf(text, " with tag %d", address.tag);
  if (address.communicator->name)
    g_string_append_printf(text, " on %s", address.communicator->name);
  return kept(arena, text);
}

const char *describe_call(const Event *event) {
  return call_name(*(const Call *)event->body);
}

static const char *describe_transfer(Arena *arena, const Cut *cut, const Transfer *transfer) {
  const char *address = describe_address(arena, transfer->address, transfer->is_send),
             *outcome = "";
  bool is_vague = transfer->address.peer == MPI_ANY_SOURCE || transfer->address.tag == MPI_ANY_TAG;
  if (cut_has_resolved(cut, transfer) && transfer->was_cancelled)
    outcome = ": it is cancelled";
  else if (cut_has_resolved(cut, transfer) && transfer->partner && !transfer->is_send && is_vague)
    outcome = arena_print(arena, ": it gets the message of rank %d with tag %d",
                          transfer->partner->post.rank, transfer->partner->address.tag);
  else if (cut_has_resolved(cut, transfer) && transfer->cancel_step != NEVER)
    outcome = ": it is matched before it can be cancelled";
  return arena_print(arena, "%s %s%s", describe_call(transfer->event), address, outcome);
}

static const char *describe_wait(Arena *arena, const Step *step, bool is_over) {
  GString *text = g_string_new(describe_call(step->event));
  if (is_over && step->gave_up)
    g_string_append(text, step->streak->count > 1 ? " fails each time" : " fails");
  if (is_over && step->gave_up && step->streak->needs_haste)
    g_string_append(text, ", for a long time");
  if (is_over && !step->gave_up && streak_poll_of(step->event).turn > 1)
    g_string_append(text, " fails, and then");
  for (int i = 0; is_over && i < MIN(step->awaited_count, MOST_LISTED); i++) {
    const Transfer *transfer = step->awaited[i];
    g_string_append_printf(text, "%s the %s %s", i ? "," : " completes",
                           transfer->is_send ? "send" : "receive",
                           describe_address(arena, transfer->address, transfer->is_send));
  }
  if (is_over && step->awaited_count > MOST_LISTED)
    g_string_append_printf(text, " and %d more", step->awaited_count - MOST_LISTED);
  return kept(arena, text);
}

static const char *describe_probe(Arena *arena, const Rank *rank, const Step *step, bool is_over) {
  const char *address = describe_address(
      arena, run_address(rank, ((const Probe *)step->event->body)->envelope), false);
  const char *outcome = !is_over ? ""
                        : step->gave_up
                            ? (step->streak->needs_haste ? ": it finds nothing, for a long time"
                                                         : ": it finds nothing")
                            : arena_print(arena, ": it finds the message of rank %d with tag %d",
                                          step->transfer->post.rank, step->transfer->address.tag);
  return arena_print(arena, "%s %s%s", describe_call(step->event), address, outcome);
}

static const char *describe_collective(Arena *arena, const Step *step) {
  const Collective *body = step->event->body;
  const Communicator *communicator = step->meeting->communicator;
  GString *text = g_string_new(call_name(body->call));
  if (body->datatype)
    g_string_append_printf(text, " of %s", reduce_name(body->operation));
  if (body->root != NO_ROOT)
    g_string_append_printf(text, " with rank %d as root", communicator->members[body->root]);
  if (communicator->name)
    g_string_append_printf(text, " on %s", communicator->name);
  return kept(arena, text);
}

static const char *describe_file(Arena *arena, const Step *step) {
  static const char *const verbs[] = {
      [FILE_OPEN] = "opens",         [FILE_STAT] = "looks up",     [FILE_READ] = "reads",
      [FILE_LIST] = "lists",         [FILE_READ_INPUT] = "reads",  [FILE_WRITE] = "writes to",
      [FILE_TRUNCATE] = "truncates", [FILE_MAKE_FOLDER] = "makes", [FILE_REMOVE] = "removes",
      [FILE_RENAME] = "renames"};
  FileOperation operation = ((const FileRequest *)step->event->body)->operation;
  // The C library looks up each file that it opens.
  if (operation == FILE_STAT && !step->event->data->size)
    return NULL;
  return arena_print(arena, "%s %s", verbs[operation], step->path);
}

const char *describe_step(Arena *arena, const Cut *cut, Moment moment) {
  const Step *step = run_step(cut->run, moment);
  bool is_over = cut->at[moment.rank] > moment.step;
  switch (step->event->kind) {
  case RECORD_SEND:
  case RECORD_RECEIVE:
    return describe_transfer(arena, cut, step->transfer);
  case RECORD_WAIT:
    return ((const Wait *)step->event->body)->ends_the_call ? NULL
                                                            : describe_wait(arena, step, is_over);
  case RECORD_PROBE:
    return describe_probe(arena, &cut->run->ranks[moment.rank], step, is_over);
  case RECORD_COLLECTIVE:
    return describe_collective(arena, step);
  case RECORD_FILE:
    return describe_file(arena, step);
  case RECORD_CANCEL:
  case RECORD_ABANDON:
  case RECORD_DETACH:
    return describe_call(step->event);
  default:
    return NULL;
  }
}

const char *describe_ranks(Arena *arena, const int *ranks, int count) {
  GString *text = g_string_new(count > 1 ? "ranks" : "rank");
  int listed = count > MOST_LISTED ? MOST_LISTED - 1 : count;
  for (int i = 0; i < listed; i++)
    g_string_append_printf(text, "%s %d", !i ? "" : i == count - 1 ? " and" : ",", ranks[i]);
  if (listed < count)
    g_string_append_printf(text, " and %d more", count - listed);
  return kept(arena, text);
}

static const char *describe_members(Arena *arena, const Wants *wants) {
  int *members = ARENA_NEW(arena, int, wants->count);
  for (int i = 0; i < wants->count; i++)
    members[i] = wants->items[i].address.peer;
  const char *name = wants->items[0].address.communicator->name;
  return arena_print(arena, "%s to call it too%s%s", describe_ranks(arena, members, wants->count),
                     name ? " on " : "", name ? name : "");
}

const char *describe_wants(Arena *arena, const Wants *wants, bool needs_all) {
  if (wants->count && wants->items[0].kind == WANT_MEMBER)
    return describe_members(arena, wants);
  GString *text = g_string_new("");
  const char *joint = needs_all ? " and " : " or ";
  for (int i = 0; i < MIN(wants->count, MOST_LISTED); i++) {
    bool is_send = wants->items[i].kind == WANT_RECEIVER;
    g_string_append_printf(text, is_send ? "%sits message %s to be received" : "%sa message %s",
                           i ? joint : "",
                           describe_address(arena, wants->items[i].address, is_send));
  }
  if (wants->count > MOST_LISTED)
    g_string_append_printf(text, "%s%d more", joint, wants->count - MOST_LISTED);
  return kept(arena, text);
}
