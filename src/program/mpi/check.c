#include "program/mpi/check.h"

#include "base/lock.h"
#include "program/explore/workers.h"
#include "program/mpi/search/deadlock.h"
#include "program/mpi/search/explain.h"
#include "program/mpi/search/late.h"

#include <inttypes.h>
#include <unistd.h>

typedef struct {
  const MpiOptions *options;
  const Witness *witness;
} Task;

typedef struct {
  Task task;
  Run *run;
  Interner seen; // The keys of the problems that have been dealt with.
  VECTOR(const Problem *) fresh;
  GString *output;
  bool has_mentioned_polls;
} Explorer;

static void *open_explorer(const void *context, Exploration *exploration, const Words *lessons) {
  const Task *task = context;
  // Findings are told apart, and ignored, by their whole stacks.
  Care care =
      task->witness || exploration_may_pass_findings(exploration) ? CARE_FOR_STACKS : CARE_LEAST;
  Explorer *explorer = g_new(Explorer, 1);
  *explorer = (Explorer){*task,
                         .run = run_new(exploration, task->options,
                                        task->witness ? &task->witness->lessons : lessons, care),
                         .output = g_string_new("")};
  return explorer;
}

static void close_explorer(void *context) {
  Explorer *explorer = context;
  run_free(explorer->run);
  interner_free(&explorer->seen);
  VECTOR_FREE(&explorer->fresh);
  g_string_free(explorer->output, true);
  g_free(explorer);
}

static void find_problems(Run *run) {
  if (run->halt == HALT_NONE || run->halt == HALT_AT_LIMIT)
    deadlock_find(run);
  if (run_is_finished(run))
    problem_add_leftovers(run);
}

static void report(Run *run, const Problem *problem, Symbols *symbols) {
  Exploration *exploration = run->exploration;
  Result *result = exploration->result;
  LOCKED(&exploration->lock);
  if (problem->severity == TROUBLE_FINDING) {
    Places places = {0};
    exploration_report(exploration, explain_finding(run, problem, symbols, &result->arena, &places),
                       &places, &run->witness);
    VECTOR_FREE(&places);
  } else if (problem->severity == TROUBLE_ASSUMPTION) {
    result_assume(result, "%s", problem->message);
  } else if (problem->severity == TROUBLE_CAVEAT) {
    exploration->caveat = arena_print(&result->arena, "%s", problem->message);
  } else {
    exploration_end_at(exploration, problem->severity == TROUBLE_LIMIT, problem->message,
                       explain_place(run, problem->spot, symbols));
  }
}

// Addresses are left out, since they may differ between processes.
static bool are_alike(const Problem *one, const Problem *other) {
  return one->severity == other->severity && one->kind == other->kind &&
         one->spot.moment.rank == other->spot.moment.rank &&
         one->spot.moment.step == other->spot.moment.step &&
         !g_strcmp0(one->message, other->message);
}

static const Problem *twin_of(const Run *run, const Problem *problem, const Run *replay) {
  int earlier = 0;
  for (const Problem *other = run->problems.items; other < problem; other++)
    earlier += are_alike(other, problem);
  VECTOR_EACH(other, &replay->problems)
    if (are_alike(other, problem) && !earlier--)
      return other;
  return NULL;
}

static void report_unconfirmed(Run *run, const Problem *problem, Symbols *symbols) {
  const char *message = arena_print(
      &run->arena,
      "rank %d behaves differently when it is run again: a finding of kind `%s` did not repeat",
      problem->spot.moment.rank, kind_name(problem->kind));
  report(run, &(Problem){TROUBLE_LIMIT, .message = message, .spot = problem->spot}, symbols);
}

static void report_slow_loop(Run *run, const Problem *problem, Symbols *symbols) {
  const char *message = arena_print(&run->arena,
                                    "rank %d polls in vain, in a loop that is too slow to tell "
                                    "whether it ever gives up (see --poll-turns)",
                                    problem->spot.moment.rank);
  report(run, &(Problem){TROUBLE_LIMIT, .message = message, .spot = problem->spot}, symbols);
}

// A finding is shown only if new processes repeat it. They also record whole stacks.
static void confirm(Explorer *explorer, Symbols *symbols) {
  Run *run = explorer->run;
  team_stand_aside(run->team);
  Care care = CARE_FOR_STACKS;
  VECTOR_EACH(problem, &explorer->fresh)
    if ((*problem)->kind == KIND_LIVELOCK)
      care = CARE_FOR_STACKS_AND_LOOPS;
  Run *replay = run_new(run->exploration, run->options, run->lessons, care);
  run_execute(replay, NULL, &run->witness);
  find_problems(replay);
  VECTOR_EACH(problem, &explorer->fresh) {
    const Problem *twin = twin_of(run, *problem, replay);
    if (twin && twin->is_unsure)
      report_slow_loop(replay, twin, symbols);
    else if (twin)
      report(replay, twin, symbols);
    else if ((*problem)->kind == KIND_LIVELOCK && !words_contain(run->lessons, LESSON_PATIENCE))
      exploration_learn(run->exploration, LESSON_PATIENCE);
    else if (replay->halt != HALT_CALLED_OFF)
      report_unconfirmed(run, *problem, symbols);
  }
  run_free(replay);
}

static void deal_with_problems(Explorer *explorer) {
  Run *run = explorer->run;
  Symbols *symbols = NULL;
  explorer->fresh.count = 0;
  VECTOR_EACH(problem, &run->problems) {
    void **place = interner_place(&explorer->seen, (Digest){problem_key(run, problem), 0});
    if (*place)
      continue;
    *place = explorer;
    symbols = symbols ? symbols : symbols_new(&run->exploration->result->arena);
    if (problem->severity == TROUBLE_FINDING && !run->script)
      VECTOR_PUSH(&explorer->fresh, problem);
    else if (problem->severity != TROUBLE_LIMIT)
      report(run, problem, symbols);
  }
  if (explorer->fresh.count)
    confirm(explorer, symbols);
  // A limit stops the search, and would stop the confirming too.
  VECTOR_EACH(problem, &run->problems)
    if (problem->severity == TROUBLE_LIMIT && symbols)
      report(run, problem, symbols);
  if (symbols)
    symbols_free(symbols);
}

static GString *output_of(const Run *run, GString *text) {
  EACH_RANK(rank, run)
    VECTOR_EACH(printed, &rank->printed)
      if (*(const int *)printed->event->body == STDOUT_FILENO)
        g_string_append_len(text, printed->event->data->bytes, (gssize)printed->event->data->size);
  return text;
}

static void count_output(Explorer *explorer) {
  Run *run = explorer->run;
  GString *text = output_of(run, g_string_truncate(explorer->output, 0));
  uint64_t lost = 0;
  EACH_RANK(rank, run)
    lost = lost * HASH_MULTIPLIER +
           ((const Exit *)VECTOR_LAST(&rank->steps)->event->body)->lost_output_hash;
  uint64_t hash = hash_bytes(text->str, text->len, lost);
  LOCKED(&run->exploration->lock);
  if (outputs_count(&run->exploration->outputs, hash))
    outputs_list(&run->exploration->outputs, g_string_new_len(text->str, (gssize)text->len));
  if (lost)
    result_note(run->exploration->result, "only the first %d MiB of each rank's output are shown",
                WIRE_OUTPUT_LIMIT >> 20);
}

static void mention_polls(Explorer *explorer) {
  const MpiOptions *options = explorer->task.options;
  g_autofree char *failures = g_strdup_printf(
      "a poll that could succeed fails at most %d time%s in a row, or until its loop gives up",
      options->failed_polls, options->failed_polls == 1 ? "" : "s");
  g_autofree char *turns = g_strdup_printf(
      "a polling loop that has not given up after %d turns, or %g s of computing, never does",
      options->poll_turns, options->poll_turns / 1e4);
  exploration_assume(explorer->run->exploration, failures);
  exploration_assume(explorer->run->exploration, turns);
  explorer->has_mentioned_polls = true;
}

typedef enum { RUN_COMPLETE, RUN_BLOCKED, RUN_CUT_SHORT } RunEnd;

static RunEnd run_once(Explorer *explorer, Trail *trail) {
  Run *run = explorer->run;
  team_keep_to_budget(run->team);
  run_execute(run, explorer->task.witness ? NULL : trail, explorer->task.witness);
  if (run->halt == HALT_CALLED_OFF)
    return RUN_CUT_SHORT;
  if (trail->has_diverged || (!run->halt && trail->depth < trail->path.count)) {
    exploration_cut_short(
        run->exploration,
        "the program behaves differently when it is run again with the same input");
    return RUN_CUT_SHORT;
  }
  if (run->has_polled && !explorer->has_mentioned_polls)
    mention_polls(explorer);
  late_find_options(run);
  bool is_blocked = run->halt == HALT_UNFAIR || (!run->halt && run->has_sleepers);
  if (!is_blocked)
    find_problems(run);
  deal_with_problems(explorer);
  if (!is_blocked && run_is_finished(run))
    count_output(explorer);
  if (is_blocked)
    return RUN_BLOCKED;
  return !run->halt || VECTOR_LAST(&run->problems)->severity == TROUBLE_FINDING ? RUN_COMPLETE
                                                                                : RUN_CUT_SHORT;
}

static void explore(void *context, Path path, Frontier *frontier, Counts *counts) {
  Explorer *explorer = context;
  Trail trail = {.frontier = frontier};
  for (trail_begin(&trail, path);;) {
    RunEnd end = run_once(explorer, &trail);
    COUNTS_ADD(counts->executions, end == RUN_COMPLETE);
    COUNTS_ADD(counts->blocked, end == RUN_BLOCKED);
    COUNTS_ADD(counts->done_weight, end == RUN_CUT_SHORT ? 0 : trail_weight(&trail));
    COUNTS_ADD(counts->added_weight, trail.added_weight);
    trail.added_weight = 0;
    if (exploration_is_stopped(explorer->run->exploration) || !trail_advance(&trail))
      break;
    if (frontier_is_hungry(frontier))
      trail_share(&trail);
  }
  VECTOR_FREE(&trail.path);
}

static void state_assumptions(const MpiOptions *options, Result *result) {
  result_assume(result,
                "%d rank%s, with these arguments, this input, and one fixed clock and source of "
                "random numbers",
                options->ranks, options->ranks == 1 ? "" : "s");
  result_assume(result, "reductions combine their operands in one fixed order%s",
                options->collectives == COLLECTIVES_ANY ? ", and MPI_Comm_free waits for nobody"
                                                        : "");
  if (options->buffering == BUFFERING_ALL || options->buffering == BUFFERING_NONE)
    result_assume(result, "%s standard send is buffered (--buffering)",
                  options->buffering == BUFFERING_ALL ? "every" : "no");
  else if (options->buffering != BUFFERING_ANY)
    result_assume(
        result, "exactly the standard sends of up to %" PRId64 " bytes are buffered (--buffering)",
        options->buffering);
  if (options->collectives != COLLECTIVES_ANY)
    result_assume(result, "%s (--collectives)",
                  options->collectives == COLLECTIVES_SYNCHRONISE
                      ? "every collective synchronises its ranks"
                      : "a rank leaves a collective as soon as it has its data");
}

void mpi_check(Exploration *exploration, const MpiOptions *options, const Witness *witness) {
  state_assumptions(options, exploration->result);
  Task task = {options, witness};
  workers_explore(exploration, &(Engine){&task, open_explorer, explore, close_explorer});
}
