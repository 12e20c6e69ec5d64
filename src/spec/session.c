#include "spec/session.h"

#include "base/interrupt.h"
#include "base/lock.h"
#include "base/region.h"
#include "base/thread.h"
#include "spec/ir/machine.h"
#include "spec/value/heap.h"

enum {
  WATCH_MICROSECONDS = 10000,
  REPORT_SECONDS = 2, // That a report may take once the time is up.
};

static double seconds_of(const Session *session) {
  return (double)(g_get_monotonic_time() - session->host.start_time) / G_USEC_PER_SEC;
}

static Statistics statistics_of(const Search *search) {
  uint64_t expanded = search->expanded, states = search->distinct;
  return (Statistics){true,
                      search->is_in_liveness,
                      states,
                      search->generated,
                      search->depth,
                      states - MIN(expanded, states),
                      .executions = search->runs};
}

Search session_new_search(Session *session, Model *model) {
  const SpecOptions *options = session->options;
  return (Search){model, options->workers, options->keeps_going, options->max_memory,
                  .is_stopped = &session->is_stopped};
}

static void begin_search(Session *session, const Search *search, Workload load) {
  LOCKED(&session->lock);
  session->tuner.load = load;
  session->search = search;
  g_cond_signal(&session->has_changed);
}

// Returns the limit that stopped it, if one did.
static const char *end_search(Session *session, const Search *search) {
  LOCKED(&session->lock);
  session->search = NULL;
  session->is_reporting = true;
  session->report_start = seconds_of(session);
  session->is_stopped = false;
  if (session->host.wants_exit)
    return "the specification asked to stop, with TLCSet(\"exit\", TRUE)";
  return session->limit ? session->limit : search->limit;
}

static void add_to(Statistics *sum, const Statistics *part) {
  sum->states += part->states;
  sum->transitions += part->transitions;
  sum->queued += part->queued;
  sum->executions += part->executions;
  sum->depth = MAX(sum->depth, part->depth);
}

Statistics session_search(Session *session, Search *search, Explorer *explorer, Workload load) {
  const SpecOptions *options = session->options;
  double start = seconds_of(session);
  session->tuner.load = load;
  if (options->engine == ENGINE_NATIVE && !tuner_compile_all(&session->tuner, &session->is_stopped))
    workspace_fail(FAILURE_UNSUPPORTED, "--engine native needs a working C compiler named `cc`");
  begin_search(session, search, load);
  if (session->saved)
    search_along(search, explorer, &session->saved->script);
  else if (options->random_runs)
    search_at_random(search, explorer, options->random_runs, options->depth, options->seed);
  else
    search_breadth_first(search, explorer);
  const char *limit = end_search(session, search);
  if (limit && !search->is_complete)
    result_cut_short(session->result, "%s", limit);
  if (options->random_runs && !session->saved && !search->counterexamples.count)
    result_cut_short(session->result, "only random runs were made, with the seed %d",
                     options->seed);
  Statistics statistics = statistics_of(search);
  statistics.seconds = seconds_of(session) - start;
  add_to(&session->result->statistics, &statistics);
  return statistics;
}

void session_resume(Session *session) {
  LOCKED(&session->lock);
  session->is_reporting = false;
  session->is_stopped = session->limit;
}

bool session_join(Session *session, const Code *code) {
  if (!workspace_open(session->heap, thread_stack_size(session->heap->threads),
                      &session->is_stopped))
    return false;
  guest = (Guest){.host = &session->host};
  if (code)
    machine_open(code);
  return true;
}

void session_leave(void) {
  machine_close();
  workspace_close();
}

typedef struct {
  Session *session;
  void (*work)(Session *);
} Job;

static void *run(void *context) {
  const Job *job = context;
  Session *session = job->session;
  if (session_join(session, NULL))
    job->work(session);
  else
    result_cut_short(session->result, "there is no memory to begin with");
  session_leave();
  LOCKED(&session->lock);
  session->is_over = true;
  g_cond_signal(&session->has_changed);
  return NULL;
}

static const char *limit_reached(const Session *session) {
  const SpecOptions *options = session->options;
  if (interrupt_requested())
    return "interrupted";
  if (options->max_seconds > 0 && seconds_of(session) >= options->max_seconds)
    return "the time limit was reached; see --max-time";
  return region_resident_bytes() > MIN(options->max_memory, 3 * region_allowance(SIZE_MAX, 1))
             ? "the memory limit was reached; see --max-memory"
             : NULL;
}

static void look(Session *session) {
  Statistics statistics =
      session->search ? statistics_of(session->search) : (Statistics){.has_states = true};
  statistics.seconds = seconds_of(session);
  if (session->is_reporting) {
    if (statistics.seconds > session->report_start + REPORT_SECONDS &&
        (interrupt_requested() || (session->options->max_seconds > 0 && limit_reached(session))))
      session->is_stopped = true;
    return;
  }
  printer_show_progress(&session->printer, &statistics);
  if (!session->limit && (session->limit = limit_reached(session)))
    session->is_stopped = true;
}

static void watch(Session *session) {
  LOCKED(&session->lock);
  for (int64_t next_look = 0; !session->is_over;) {
    bool tunes = session->search && session->options->engine == ENGINE_AUTO;
    int64_t pause = tunes ? tuner_tick(&session->tuner) : WATCH_MICROSECONDS;
    int64_t now = g_get_monotonic_time();
    if (!g_cond_wait_until(&session->has_changed, &session->lock, now + pause) &&
        now >= next_look) {
      next_look = now + WATCH_MICROSECONDS;
      look(session);
    }
  }
}

static void open_host(Session *session) {
  const SpecOptions *options = session->options;
  g_autofree char *folder = g_path_get_dirname(options->file);
  session->printer.stream = options->print_stream;
  session->host = (Host){arena_print(&session->result->arena, "%s", folder),
                         options->allows_io,
                         options->random_runs > 0,
                         .workers = options->workers,
                         options->depth,
                         options->random_runs,
                         options->seed,
                         g_get_monotonic_time(),
                         .print = printer_print,
                         &session->printer,
                         .registers = g_hash_table_new(NULL, NULL)};
}

void session_run(Session *session, void (*work)(Session *)) {
  Result *result = session->result;
  int workers = session->options->workers;
  region_share_allocator();
  open_host(session);
  pthread_t thread;
  Job job = {session, work};
  if ((session->heap = heap_new(workers)) && thread_start(&thread, workers, run, &job)) {
    watch(session);
    pthread_join(thread, NULL);
  } else {
    result_cut_short(result, "there is no memory to begin with");
  }
  if (session->limit && result->reason)
    result->reason = session->limit;
  result->statistics.has_states = true;
  result->statistics.seconds = seconds_of(session);
  result->statistics.compiled = session->tuner.compiler.unit_count;
  tuner_close(&session->tuner);
  printer_close(&session->printer, result);
  g_hash_table_unref(session->host.registers);
  g_clear_pointer(&session->heap, heap_free);
}
