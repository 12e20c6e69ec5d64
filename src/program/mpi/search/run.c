#include "program/mpi/search/run.h"

#include "program/mpi/search/choices.h"
#include "program/mpi/search/file_races.h"
#include "program/mpi/search/matching.h"
#include "program/mpi/search/meeting.h"
#include "program/mpi/search/problem.h"
#include "program/mpi/search/waits.h"

// clang-format off
#define EACH_LIST_OF_RANK(X) \
  X(steps) X(memberships) X(signatures) X(pieces) X(printed) X(transfers) X(arrivals) \
  X(abandoned) X(buffered) X(unseen) X(picked) X(refusals) X(failures) X(clocks)
#define EACH_LIST_OF_RUN(X) \
  X(log) X(decisions) X(witness.choices) X(problems) X(meetings) X(cancelled_sends) \
  X(parts) X(needs) X(offers)
// clang-format on

Run *run_new(Exploration *exploration, const MpiOptions *options, const Words *lessons, Care care) {
  Settings settings = {0,
                       options->ranks,
                       1,
                       options->failed_polls,
                       options->poll_turns,
                       care >= CARE_FOR_STACKS,
                       .is_patient = care == CARE_FOR_STACKS_AND_LOOPS ||
                                     words_contain(lessons, LESSON_PATIENCE)};
  Run *run = g_new(Run, 1);
  *run = (Run){exploration,
               options,
               lessons,
               .team = team_new(exploration, settings, "rank"),
               .file_races = file_races_new(lessons),
               .size = options->ranks,
               .ranks = g_new0(Rank, options->ranks),
               .queue = g_new(int, options->ranks),
               .witness.lessons = *lessons};
  run->history = team_history(run->team);
  run->files = files_new(exploration, run->history);
  run->expects_cancels = words_contain(lessons, LESSON_CANCELS);
  EACH_RANK(rank, run) {
    rank->index = (int)(rank - run->ranks);
    rank->channels = g_new0(Channel, run->size);
  }
  return run;
}

void run_free(Run *run) {
#define FREE_OF_RANK(list) VECTOR_FREE(&rank->list);
#define FREE_OF_RUN(list) VECTOR_FREE(&run->list);
  EACH_RANK(rank, run) {
    EACH_LIST_OF_RANK(FREE_OF_RANK)
    g_free(rank->channels);
  }
  EACH_LIST_OF_RUN(FREE_OF_RUN)
  interner_free(&run->communicators);
  arena_free(&run->arena);
  file_races_free(run->file_races);
  files_free(run->files);
  team_free(run->team);
  g_free(run->queue);
  g_free(run->ranks);
  g_free(run);
}

static void enqueue(Run *run, Rank *rank) {
  int slot = run->queue_start + run->queue_count++;
  run->queue[slot < run->size ? slot : slot - run->size] = rank->index;
  rank->state = RANK_QUEUED;
}

static void reset(Run *run) {
#define EMPTY_OF_RANK(list) rank->list.count = 0;
#define EMPTY_OF_RUN(list) run->list.count = 0;
  run->queue_start = run->queue_count = run->logged_in_clocks = run->time = 0;
  run->named_communicators = run->unfair_failures = run->sampled_refusals = 0;
  run->has_sleepers = run->is_sampling = false;
  run->halt = HALT_NONE;
  EACH_RANK(rank, run) {
    matching_reset(rank);
    EACH_LIST_OF_RANK(EMPTY_OF_RANK)
    rank->node = team_root(run->team, rank->index);
    rank->cursor = rank->completed = rank->scanned = rank->buffered_free = 0;
    rank->last_turn = rank->index - run->size;
    rank->buffered_size = 0;
    enqueue(run, rank);
  }
  EACH_LIST_OF_RUN(EMPTY_OF_RUN)
  arena_clear(&run->arena);
  interner_clear(&run->communicators);
  files_reset(run->files);
  file_races_reset(run->file_races);
  run->finalizers = NULL;
}

void run_wake(Run *run, int rank) {
  if (run->ranks[rank].state == RANK_BLOCKED)
    enqueue(run, &run->ranks[rank]);
}

void run_complete(Run *run, Rank *rank) {
  Step *step = run_current_step(rank);
  if ((step->need_count = run->needs.count))
    step->needs = arena_copy(&run->arena, run->needs.items, run->needs.count * sizeof(Moment));
  VECTOR_PUSH(&run->log, run_now(rank));
  run->needs.count = rank->scanned = 0;
  rank->completed++;
  run_wake(run, rank->index);
}

static void follow(Run *run, Rank *rank) {
  rank->node = history_child(run->history, rank->node, run->parts.items, run->parts.count);
  rank->cursor = run->parts.count = 0;
}

void run_answer(Run *run, Rank *rank) {
  run_complete(run, rank);
  follow(run, rank);
}

void run_learn(Run *run, const char *lesson) {
  if (!run->script)
    exploration_learn(run->exploration, lesson);
  run->halt = run->script ? HALT_AT_PROBLEM : HALT_CALLED_OFF;
}

Address run_address(const Rank *rank, Envelope envelope) {
  const Communicator *communicator = rank->memberships.items[envelope.communicator].communicator;
  return (Address){communicator,
                   envelope.peer < 0 ? envelope.peer : communicator->members[envelope.peer],
                   envelope.tag};
}

static void join(Run *run, Rank *rank, const Event *event) {
  const NewCommunicator *body = event->body;
  void **place = interner_place(&run->communicators, (Digest){body->context, 0});
  if (!*place) {
    Communicator *communicator = *place = arena_take(&run->arena, sizeof *communicator);
    *communicator = (Communicator){(int)(event->data->size / sizeof(int)),
                                   (const int *)event->data->bytes, NULL, NULL};
    if (rank->memberships.count > SELF && run->script)
      communicator->name = arena_print(&run->arena, "communicator %d", ++run->named_communicators);
    else if (rank->memberships.count == SELF)
      communicator->name = "MPI_COMM_SELF";
  }
  VECTOR_PUSH(&rank->memberships, (Membership){*place, (int)body->own_rank, NULL});
}

bool run_is_aside(const Event *event) {
  if (event->kind == RECORD_TROUBLE)
    return !((const Trouble *)event->body)->is_fatal;
  return event->kind == RECORD_OUTPUT || event->kind == RECORD_COMMUNICATOR ||
         event->kind == RECORD_SIGNATURE || event->kind == RECORD_PIECE;
}

bool run_take_aside(Run *run, Rank *rank, const Event *event) {
  if (!run_is_aside(event))
    return false;
  if (event->kind == RECORD_OUTPUT)
    VECTOR_PUSH(&rank->printed, (EventInStep){rank->steps.count, event});
  else if (event->kind == RECORD_PIECE)
    VECTOR_PUSH(&rank->pieces, event);
  else if (event->kind == RECORD_SIGNATURE)
    VECTOR_PUSH(&rank->signatures, event->data);
  else if (event->kind == RECORD_COMMUNICATOR)
    join(run, rank, event);
  else
    problem_add_trouble(run, run_now(rank), event);
  return true;
}

static void fail(Run *run, Rank *rank) {
  problem_add_trouble(run, run_now(rank), run_current_step(rank)->event);
  rank->state = RANK_FAILED;
}

static void finish(Run *run, Rank *rank) {
  const Event *event = run_current_step(rank)->event;
  int status = (int)((const Exit *)event->body)->status;
  if (status)
    problem_add(run, KIND_ASSERTION, (Spot){run_now(rank), event}, "rank %d exits with status %d",
                rank->index, status);
  rank->state = status ? RANK_FAILED : RANK_FINISHED;
}

typedef void Action(Run *run, Rank *rank);

// `enter` is done once, and `attempt` until the step is complete.
static const struct {
  Action *enter, *attempt;
} actions[] = {
    [RECORD_TROUBLE] = {fail, NULL},
    [RECORD_EXIT] = {finish, NULL},
    [RECORD_FILE] = {file_races_enter, NULL},
    [RECORD_SEND] = {matching_post, run_complete},
    [RECORD_RECEIVE] = {matching_post, run_complete},
    [RECORD_CANCEL] = {matching_ask_to_cancel, run_complete},
    [RECORD_ABANDON] = {waits_abandon, run_complete},
    [RECORD_COLLECT] = {waits_collect, run_answer},
    [RECORD_DETACH] = {waits_detach, waits_attempt_detach},
    [RECORD_WAIT] = {waits_enter, waits_attempt_wait},
    [RECORD_PROBE] = {waits_enter, waits_attempt_probe},
    [RECORD_COLLECTIVE] = {meeting_enter, meeting_attempt},
};

static void take_event(Run *run, Rank *rank) {
  const Event *event = &rank->node->events[rank->cursor++];
  if (run_take_aside(run, rank, event))
    return;
  if (event->kind == RECORD_PAUSE) {
    follow(run, rank);
  } else if (run->log.count >= run->exploration->options->max_steps) {
    problem_add_run_limit(run, (Spot){run_now(rank), event});
  } else {
    VECTOR_PUSH(&rank->steps, (Step){.event = event, .level = -1});
    actions[event->kind].enter(run, rank);
  }
}

// While this rank computes, so can those that come after it.
static void start_others(Run *run) {
  for (int i = 0; i < run->queue_count && team_spare_processors(run->team) > 0; i++) {
    Rank *rank = &run->ranks[run->queue[(run->queue_start + i) % run->size]];
    if (!rank->node->events)
      team_start_filling(run->team, rank->index, rank->node);
  }
}

static bool fill(Run *run, Rank *rank) {
  team_start_filling(run->team, rank->index, rank->node);
  start_others(run);
  if (!team_fill(run->team, rank->index, rank->node))
    run->halt = HALT_CALLED_OFF;
  return !run->halt;
}

// A rank goes to the back of the queue after each answer, whether or not its tree knows what
// follows. So the order of a run depends on its choices alone.
static void advance(Run *run, Rank *rank) {
  if (!rank->node->events && !fill(run, rank))
    return;
  for (const Node *node = rank->node; rank->state == RANK_QUEUED && !run->halt;) {
    int completed = rank->completed;
    if (rank->node != node) {
      enqueue(run, rank);
      return;
    }
    if (completed == rank->steps.count) {
      take_event(run, rank);
      continue;
    }
    Action *attempt = actions[run_current_step(rank)->event->kind].attempt;
    if (attempt)
      attempt(run, rank);
    if (rank->completed == completed && rank->state == RANK_QUEUED)
      rank->state = RANK_BLOCKED;
  }
}

void run_execute(Run *run, Trail *trail, const Witness *script) {
  run->trail = trail;
  run->script = script;
  reset(run);
  while (!run->halt && (run->queue_count || choices_decide(run))) {
    if (!run->queue_count)
      continue;
    Rank *rank = &run->ranks[run->queue[run->queue_start]];
    run->queue_start = run->queue_start + 1 < run->size ? run->queue_start + 1 : 0;
    run->queue_count--;
    advance(run, rank);
  }
}

bool run_is_finished(const Run *run) {
  EACH_RANK(rank, run)
    if (rank->state != RANK_FINISHED)
      return false;
  return true;
}
