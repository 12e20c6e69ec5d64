#include "program/mpi/search/problem.h"

#include "program/mpi/search/cut.h"
#include "program/mpi/search/describe.h"
#include "program/mpi/search/meeting.h"

// A run goes on past a finding that its rank survives, so that the report has its whole output.
static Problem *add(Run *run, Problem problem, bool is_fatal) {
  if (is_fatal &&
      (problem.severity != TROUBLE_FINDING || !exploration_may_pass_findings(run->exploration)))
    run->halt = HALT_AT_PROBLEM;
  VECTOR_PUSH(&run->problems, problem);
  return VECTOR_LAST(&run->problems);
}

Problem *problem_add(Run *run, Kind kind, Spot spot, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_print_list(&run->arena, format, arguments);
  va_end(arguments);
  return add(run, (Problem){TROUBLE_FINDING, kind, message, .spot = spot}, kind != KIND_LEAK);
}

void problem_add_trouble(Run *run, Moment moment, const Event *event) {
  const Trouble *trouble = event->body;
  const char *message = event->data->bytes;
  if (trouble->severity <= TROUBLE_LIMIT)
    message =
        arena_print(&run->arena, "rank %d %s%s", moment.rank, message,
                    trouble->severity == TROUBLE_UNSUPPORTED ? ", which is not supported" : "");
  add(run, (Problem){trouble->severity, trouble->kind, message, .spot = {moment, event}},
      trouble->is_fatal);
}

void problem_add_run_limit(Run *run, Spot spot) {
  const char *message = arena_print(
      &run->arena,
      "rank %d is still going after %d steps of one run, which may never end (see --max-steps)",
      spot.moment.rank, run->log.count);
  add(run, (Problem){TROUBLE_LIMIT, .message = message, .spot = spot}, true);
  run->halt = HALT_AT_LIMIT;
}

static void add_unresolved(Run *run, const Transfer *transfer) {
  const char *address = describe_address(&run->arena, transfer->address, transfer->is_send);
  problem_add(run, KIND_LEAK, problem_spot_of(transfer),
              transfer->is_send ? "rank %d sends a message %s that nobody receives"
                                : "rank %d frees a receive %s that gets no message",
              transfer->post.rank, address);
}

void problem_add_leftovers(Run *run) {
  EACH_RANK(rank, run) {
    if (rank->waiting_messages)
      VECTOR_EACH(message, &rank->arrivals)
        if ((*message)->resolve_time == NEVER)
          add_unresolved(run, *message);
    VECTOR_EACH(receive, &rank->abandoned)
      if ((*receive)->resolve_time == NEVER && !(*receive)->is_send)
        add_unresolved(run, *receive);
  }
  // Otherwise the same mistake shows as a deadlock.
  if (run->options->collectives == COLLECTIVES_LEAVE_EARLY)
    meeting_report_unattended(run);
}

static uint64_t with_site(uint64_t key, const Event *event) {
  return event ? hash_bytes(event->frames, event->frame_count * sizeof *event->frames, key) : key;
}

uint64_t problem_key(const Run *run, const Problem *problem) {
  uint64_t key = hash_mix(problem->severity, problem->kind);
  if (problem->severity > TROUBLE_LIMIT)
    return hash_bytes(problem->message, strlen(problem->message), key);
  if (!problem->cut)
    return with_site(with_site(key, problem->spot.event), problem->other.event);
  for (int rank = 0; rank < run->size; rank++)
    if (problem->root[rank])
      key = with_site(key, cut_step(problem->cut, rank)->event);
  return key;
}
