#include "program/threads/check.h"

#include "base/lock.h"
#include "program/explore/workers.h"
#include "program/threads/explain.h"

static const char *const MODEL_NAMES[] = {"rc11", "tso", "sc"};
static const double SECONDS_FOR_SC = 5;

typedef struct {
  const ThreadOptions *options;
  atomic_bool needs_weak_memory; // The run of the first finding does.
} Task;

typedef struct {
  Task *task;
  Conversation *conversation;
  bool is_idle; // The process waits for a path.
  Witness witness;
} Explorer;

// Reports the problems along a script. Returns the kinds of its findings, one bit for each.
static unsigned tell_story(Exploration *exploration, Task *task, const Witness *script,
                           bool is_patient) {
  Conversation *teller = conversation_new(exploration, task->options, script, is_patient);
  unsigned kinds = 0;
  for (const Event *event; (event = conversation_next(teller)) && event->kind != RECORD_TALLY;)
    if (event->kind == RECORD_PROBLEM) {
      const Problem *problem = event->body;
      kinds |= problem->severity == TROUBLE_FINDING ? 1U << problem->kind : 0;
      if (explain_problem(teller, event))
        task->needs_weak_memory = true;
    }
  conversation_free(teller);
  return kinds;
}

// A finding is shown only if a new process repeats it. One of another kind may have been ignored,
// and must not stand in for it.
static void deal_with_problem(Explorer *explorer, const Event *event) {
  Exploration *exploration = explorer->conversation->exploration;
  const Problem *problem = event->body;
  if (problem->severity != TROUBLE_FINDING) {
    explain_problem(explorer->conversation, event);
    return;
  }
  unsigned kinds =
      tell_story(exploration, explorer->task, &explorer->witness, problem->wants_patience);
  if (kinds >> problem->kind & 1 || exploration_is_stopped(exploration))
    return;
  LOCKED(&exploration->lock);
  const char *reason =
      arena_print(&exploration->result->arena,
                  "a finding of kind `%s` did not repeat when the program was run again",
                  kind_name(problem->kind));
  if (kinds)
    exploration->caveat = reason;
  else
    exploration_end_at(exploration, true, reason, (Place){0});
}

#define COPY_INTO(vector, blob) \
  do { \
    (vector)->count = (vector)->capacity = (int)((blob)->size / sizeof *(vector)->items); \
    (vector)->items = g_memdup2((blob)->bytes, (blob)->size); \
  } while (0)

static void count_output(Exploration *exploration, const Event *event) {
  LOCKED(&exploration->lock);
  if (outputs_count(&exploration->outputs, *(const uint64_t *)event->body))
    outputs_list(&exploration->outputs,
                 g_string_new_len(event->data->bytes, (gssize)event->data->size));
}

static void take_tally(Explorer *explorer, const Tally *tally, const Frontier *frontier,
                       Counts *counts) {
  COUNTS_ADD(counts->executions, tally->executions);
  COUNTS_ADD(counts->blocked, tally->blocked);
  COUNTS_ADD(counts->done_weight, tally->done_weight);
  explorer->is_idle = tally->is_idle;
  if (!tally->is_idle)
    conversation_answer(explorer->conversation,
                        frontier_is_hungry(frontier) ? INSTRUCTION_SHARE : INSTRUCTION_GO_ON, NULL,
                        0);
}

static void listen_until_idle(Explorer *explorer, Frontier *frontier, Counts *counts) {
  for (const Event *event;
       !explorer->is_idle && (event = conversation_next(explorer->conversation));)
    if (event->kind == RECORD_TALLY) {
      take_tally(explorer, event->body, frontier, counts);
    } else if (event->kind == RECORD_SHARE) {
      Path path;
      COPY_INTO(&path, event->data);
      frontier_add(frontier, path);
    } else if (event->kind == RECORD_RUN_OUTPUT) {
      count_output(explorer->conversation->exploration, event);
    } else if (event->kind == RECORD_WITNESS) {
      VECTOR_FREE(&explorer->witness.choices);
      COPY_INTO(&explorer->witness.choices, event->data);
    } else if (event->kind == RECORD_PROBLEM) {
      deal_with_problem(explorer, event);
    }
}

static void explore(void *context, Path path, Frontier *frontier, Counts *counts) {
  Explorer *explorer = context;
  listen_until_idle(explorer, frontier, counts);
  if (explorer->is_idle)
    conversation_answer(explorer->conversation, INSTRUCTION_GO_ON, path.items,
                        path.count * sizeof(Level));
  explorer->is_idle = false;
  VECTOR_FREE(&path);
  listen_until_idle(explorer, frontier, counts);
}

static void *open_explorer(const void *context, Exploration *exploration, const Words *lessons) {
  (void)lessons;
  Explorer *explorer = g_new(Explorer, 1);
  Task *task = (Task *)context;
  *explorer =
      (Explorer){task, .conversation = conversation_new(exploration, task->options, NULL, false)};
  return explorer;
}

static void close_explorer(void *context) {
  Explorer *explorer = context;
  conversation_free(explorer->conversation);
  witness_free(&explorer->witness);
  g_free(explorer);
}

static void search(Exploration *exploration, Task *task) {
  workers_explore(exploration, &(Engine){task, open_explorer, explore, close_explorer});
}

// The finding's own run is no interleaving, but another run might fail in the same way.
static const char *verdict_under_sc(const Exploration *first, ThreadOptions options) {
  ExploreOptions limits = *first->options;
  limits.max_seconds = SECONDS_FOR_SC;
  options.memory_model = MODEL_SC;
  Result result = {0};
  Exploration second;
  exploration_init(&second, &limits, &result);
  second.program = first->program;
  input_preset(&second.input, first->input.bytes->str, first->input.bytes->len);
  search(&second, &(Task){.options = &options});
  const Finding *original = &first->result->findings.items[0], *other = result.findings.items;
  bool is_same =
      other && other->kind == original->kind && other->place.line == original->place.line;
  const char *verdict =
      is_same ? "this run needs weak memory, but the bug also happens under sc"
      : other ? "this run needs weak memory; under sc something else goes wrong"
      : result_verdict(&result) == VERDICT_HOLDS && !options.random_runs && options.preemptions < 0
          ? "this bug needs weak memory: it does not happen under sc"
          : "this run needs weak memory; `--memory-model sc` will tell whether the bug does";
  exploration_free(&second);
  result_free(&result);
  return verdict;
}

static void state_assumptions(const ThreadOptions *options, Result *result) {
  result_assume(result, "memory behaves as in the model %s%s", MODEL_NAMES[options->memory_model],
                options->memory_model == MODEL_RC11 ? ", which has no load buffering" : "");
  result_assume(result,
                "%d processors, with these arguments, this input, and one fixed clock and source "
                "of random numbers",
                options->processors);
  result_assume(
      result,
      "each thread meets at most %d of each surprise: spurious wake-ups, early time-outs and "
      "spurious failures of a weak compare-exchange (--surprises)",
      options->surprises);
  result_assume(result, "threads share no data through files, inline assembly, or code that "
                        "everyway did not compile, such as the insides of iostreams and std::list");
  if (options->volatile_is_atomic)
    result_assume(result, "volatile accesses are relaxed atomics (--volatile-atomic)");
}

void threads_check(Exploration *exploration, const ThreadOptions *options, const Witness *witness) {
  Result *result = exploration->result;
  Task task = {.options = options};
  state_assumptions(options, result);
  if (witness)
    result->statistics.executions = tell_story(exploration, &task, witness, false) != 0;
  else
    search(exploration, &task);
  if (!result->findings.count && options->random_runs)
    result_cut_short(result, "only random runs were made (--random)");
  if (!result->findings.count && options->preemptions >= 0)
    result_cut_short(result,
                     "only runs with at most %d preemptions, stale reads and surprises were made "
                     "(--preemptions)",
                     options->preemptions);
  if (!result->findings.count || options->memory_model == MODEL_SC)
    return;
  result_note(result, "%s",
              !task.needs_weak_memory
                  ? "this run is a plain interleaving, which can also happen under sc"
              : witness ? "this run needs weak memory"
                        : verdict_under_sc(exploration, *options));
}
