// check.c: one thread, with a deep stack, loads and searches. The calling thread watches the
// limits.
#include "spec/check.h"

#include "base/interrupt.h"
#include "base/region.h"
#include "base/thread.h"
#include "spec/model/verdict.h"
#include "spec/native/tuner.h"
#include "spec/tla/tla.h"
#include "spec/value/heap.h"

enum { WATCH_MICROSECONDS = 20000 };

typedef struct {
  const SpecOptions *options;
  Result *result;
  const SpecRun *saved;
  SpecRun *found;

  atomic_bool is_stopped;
  Printer printer;
  Host host;
  System system;
  Plan plan;
  Search search;
  Explorer *explorer;

  GMutex lock; // Guards the rest.
  GCond has_changed;
  bool is_searching, is_reporting, is_over;
  Tuner tuner;
  const char *limit;
} Check;

static Statistics statistics_of(const Check *check) {
  const Search *search = &check->search;
  uint64_t expanded = search->expanded, states = search->distinct;
  return (Statistics){
      true,          search->is_in_liveness,
      states,        search->generated,
      search->depth, states - MIN(expanded, states),
      search->runs,  .seconds = (double)(g_get_monotonic_time() - check->host.start_time) / 1e6};
}

static void search(Check *check) {
  const SpecOptions *options = check->options;
  const SpecRun *saved = check->saved;
  if (saved) {
    search_along(&check->search, check->explorer, &saved->script);
  } else if (options->random_runs) {
    search_at_random(&check->search, check->explorer, options->random_runs, options->depth,
                     options->seed);
  } else {
    search_breadth_first(&check->search, check->explorer);
  }
}

// Whatever stopped the search must not stop the report of what it had found.
static void begin_report(Check *check) {
  g_mutex_lock(&check->lock);
  check->is_searching = false;
  check->is_reporting = true;
  check->is_stopped = false;
  g_mutex_unlock(&check->lock);
  const char *limit = check->limit ? check->limit
                      : check->host.wants_exit
                          ? "the specification asked to stop, with TLCSet(\"exit\", TRUE)"
                          : check->search.limit;
  if (limit && !check->search.is_complete)
    result_cut_short(check->result, "%s", limit);
}

static void report(Check *check) {
  Result *result = check->result;
  Search *search = &check->search;
  begin_report(check);
  check->printer.is_muted = true;
  VECTOR_EACH(counterexample, &search->counterexamples) {
    int count = counterexample->path.count, *choices = ARENA_NEW(&result->arena, int, count);
    if (verdict_add(check->explorer, search, counterexample, choices) &&
        result->findings.count == 1) {
      check->found->script =
          (Script){counterexample->run, {choices, count, count}, counterexample->loop_start};
    }
  }
  check->printer.is_muted = false;
  verdict_count_ignored(&check->plan);
  verdict_add_coverage(&check->plan, search);
  if (check->options->random_runs && !check->saved && !result->findings.count)
    result_cut_short(result, "only random runs were made, with the seed %d", check->options->seed);
  else if (!search->is_complete && !check->saved && !result->findings.count)
    result_cut_short(result, "the search was stopped");
}

static void note_claims(Check *check) {
  g_autoptr(GString) list = g_string_new(check->system.checks_deadlock ? ", deadlock" : "");
  const char *last = NULL;
  VECTOR_EACH(claim, &check->system.claims)
    if (claim->kind != CLAIM_ASSUMPTION && claim->title != last)
      g_string_append_printf(list, ", %s", last = claim->title);
  if (!check->result->findings.count)
    result_note(check->result, "checked: assertions%s", list->str);
}

static void note_bounds(Check *check) {
  const System *system = &check->system;
  if (system->constraints.count || system->step_constraints.count)
    result_assume(check->result,
                  "what lies beyond the configuration's constraints does not matter");
  if ((system->constraints.count || system->step_constraints.count) &&
      check->plan.model.goals.count && !check->result->findings.count)
    result_note(check->result, "a constraint can hide the violation of a temporal property, since "
                               "a run that it cuts off is not checked");
  if (!system->checks_deadlock && system->next.node)
    result_assume(check->result, "a deadlock is no fault");
  if (check->plan.leaves_to_chance)
    result_assume(check->result, "the values that were picked at random stand for all");
  if (check->search.is_complete && !check->search.distinct)
    result_note(check->result, "there is no initial state, so every invariant holds trivially");
}

static void check_behaviour(Check *check) {
  plan_make(&check->plan);
  check->explorer = explorer_open(&check->plan.model);
  check->tuner.explorer = check->explorer;
  Engine engine = check->options->engine;
  if (engine == ENGINE_NATIVE && !tuner_compile_all(&check->tuner))
    workspace_fail(FAILURE_UNSUPPORTED, "--engine native needs a working C compiler named `cc`");
  g_mutex_lock(&check->lock);
  check->is_searching = engine == ENGINE_AUTO;
  g_cond_signal(&check->has_changed);
  g_mutex_unlock(&check->lock);
  search(check);
  report(check);
  note_bounds(check);
  note_claims(check);
}

static void load_and_check(void *context) {
  Check *check = context;
  const SpecOptions *options = check->options;
  tla_load(&(TlaInput){options->file, options->config, options->constants, options->folders},
           check->result, &check->system, &check->found->files);
  check->host.checks_deadlock = check->system.checks_deadlock &= !options->allows_deadlock;
  check->plan.code = check->system.code;
  if (!verdict_check_constants(&check->plan, CLAIM_ASSUMPTION, options->keeps_going))
    return;
  if (check->system.initial)
    check_behaviour(check);
  if (result_verdict(check->result) == VERDICT_HOLDS ||
      (options->random_runs && !check->result->findings.count && !check->limit)) {
    plan_inform_host(&check->plan);
    verdict_check_constants(&check->plan, CLAIM_POSTCONDITION, options->keeps_going);
  }
}

static void *run(void *context) {
  Check *check = context;
  Heap *heap = check->plan.heap;
  guest = (Guest){.host = &check->host};
  if (!workspace_open(heap, thread_stack_size(heap->threads), &check->is_stopped))
    result_cut_short(check->result, "there is no memory to begin with");
  else if (!workspace_try(load_and_check, check))
    verdict_add_failure(check->result, check->plan.is_in_symmetry ? check->system.symmetry : NULL);
  g_clear_pointer(&check->explorer, explorer_close);
  machine_close();
  workspace_close();
  g_mutex_lock(&check->lock);
  check->is_over = true;
  g_cond_signal(&check->has_changed);
  g_mutex_unlock(&check->lock);
  return NULL;
}

static const char *limit_reached(const Check *check, double seconds) {
  const SpecOptions *options = check->options;
  if (interrupt_requested())
    return "interrupted";
  if (options->max_seconds > 0 && seconds >= options->max_seconds)
    return "the time limit was reached; see --max-time";
  return region_resident_bytes() > MIN(options->max_memory, 3 * region_allowance(SIZE_MAX, 1))
             ? "the memory limit was reached; see --max-memory"
             : NULL;
}

static void watch(Check *check) {
  g_mutex_lock(&check->lock);
  for (int64_t next_look = 0; !check->is_over;) {
    int64_t pause = check->is_searching ? tuner_tick(&check->tuner) : WATCH_MICROSECONDS,
            now = g_get_monotonic_time();
    if (g_cond_wait_until(&check->has_changed, &check->lock, now + pause) || now < next_look)
      continue;
    next_look = now + WATCH_MICROSECONDS / 2;
    Statistics statistics = statistics_of(check);
    printer_show_progress(&check->printer, &statistics);
    if (!check->limit && !check->is_reporting &&
        (check->limit = limit_reached(check, statistics.seconds)))
      check->is_stopped = true;
  }
  g_mutex_unlock(&check->lock);
}

static void prepare(Check *check, Heap *heap) {
  const SpecOptions *options = check->options;
  g_autofree char *folder = g_path_get_dirname(options->file);
  check->printer.stream = options->print_stream;
  check->host = (Host){arena_print(&check->result->arena, "%s", folder),
                       options->allows_io,
                       options->random_runs > 0,
                       .workers = options->workers,
                       options->depth,
                       options->random_runs,
                       options->seed,
                       g_get_monotonic_time(),
                       .print = printer_print,
                       &check->printer,
                       .registers = g_hash_table_new(NULL, NULL)};
  check->plan = (Plan){.system = &check->system,
                       .result = check->result,
                       heap,
                       &check->host,
                       &check->printer,
                       &options->ignore,
                       &check->is_stopped,
                       &check->search,
                       !options->print_stream};
  check->search = (Search){&check->plan.model, options->workers, options->keeps_going,
                           options->max_memory, .is_stopped = &check->is_stopped};
}

static void finish(Check *check) {
  Result *result = check->result;
  if (check->limit && !check->search.is_complete && !result->errors.count)
    result->reason = check->limit;
  uint64_t ignored = result->statistics.ignored;
  result->statistics = statistics_of(check);
  result->statistics.ignored = ignored;
  result->statistics.compiled = check->tuner.compiler.unit_count;
  tuner_close(&check->tuner);
  result->shows_coverage = check->options->shows_coverage;
  printer_close(&check->printer, result);
  search_free(&check->search);
  plan_free(&check->plan);
  g_hash_table_unref(check->host.registers);
  g_clear_pointer(&check->plan.heap, heap_free);
}

static void check_or_replay(Check *check) {
  int workers = check->options->workers;
  region_share_allocator();
  pthread_t thread;
  prepare(check, heap_new(workers));
  if (check->plan.heap && thread_start(&thread, workers, run, check)) {
    watch(check);
    pthread_join(thread, NULL);
  } else {
    result_cut_short(check->result, "there is no memory to begin with");
  }
  finish(check);
}

void spec_check(const SpecOptions *options, Result *result, SpecRun *run) {
  check_or_replay(&(Check){options, result, .found = run});
}

void spec_replay(const SpecOptions *options, Result *result, const SpecRun *run) {
  check_or_replay(&(Check){options, result, run, .found = &(SpecRun){.files.count = 0}});
}
