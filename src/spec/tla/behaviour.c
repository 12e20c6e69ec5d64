#include "spec/tla/behaviour.h"

#include "spec/model/verdict.h"
#include "spec/tla/tla.h"

typedef struct {
  Session *session;
  System system;
  Plan plan;
  Search search;
  Explorer *explorer;
} Check;

static void emit_task(Emitter *emitter, const void *subject, int number) {
  const Plan *plan = subject;
  const Task *task = plan->tasks.items[number];
  for (; task && task->part.node && task != plan->initial; task = task->also)
    if (task->steps)
      emit_steps(emitter, task->steps);
    else
      emit_node(emitter, task->part.node);
}

static void report(Check *check) {
  Session *session = check->session;
  Result *result = session->result;
  Search *search = &check->search;
  session->printer.is_muted = true;
  VECTOR_EACH(counterexample, &search->counterexamples) {
    int count = counterexample->path.count, *choices = ARENA_NEW(&result->arena, int, count);
    if (verdict_add(check->explorer, search, counterexample, choices) &&
        result->findings.count == 1)
      session->found->script =
          (Script){counterexample->run, {choices, count, count}, counterexample->loop_start};
  }
  session->printer.is_muted = false;
  verdict_count_ignored(&check->plan);
  verdict_add_coverage(&check->plan, search);
  result->shows_coverage = session->options->shows_coverage;
  if (!search->is_complete && !session->saved && !result->findings.count)
    result_cut_short(result, "the search was stopped");
}

static void note_claims(const System *system, Result *result) {
  g_autoptr(GString) list = g_string_new(system->checks_deadlock ? ", deadlock" : "");
  const char *last = NULL;
  VECTOR_EACH(claim, &system->claims)
    if (claim->kind != CLAIM_ASSUMPTION && claim->title != last)
      g_string_append_printf(list, ", %s", last = claim->title);
  if (!result->findings.count)
    result_note(result, "%s: assertions%s", result->reason ? "was checking" : "checked", list->str);
}

static void note_bounds(const Check *check, Result *result) {
  const System *system = &check->system;
  bool is_constrained = system->constraints.count || system->step_constraints.count;
  if (is_constrained)
    result_assume(result, "what lies beyond the configuration's constraints does not matter");
  if (is_constrained && check->plan.model.goals.count && !result->findings.count)
    result_note(result, "a constraint can hide the violation of a temporal property, since a run "
                        "that it cuts off is not checked");
  if (!system->checks_deadlock)
    result_assume(result, "a deadlock is no fault");
  if (check->plan.leaves_to_chance)
    result_assume(result, "the values that were picked at random stand for all");
  if (check->search.is_complete && !check->search.distinct)
    result_note(result, check->search.generated
                            ? "no initial state meets the constraints, so no step was checked"
                            : "there is no initial state, so every invariant holds trivially");
}

static void check_runs(Check *check) {
  Plan *plan = &check->plan;
  plan_make(plan);
  check->explorer = explorer_open(&plan->model);
  session_search(
      check->session, &check->search, check->explorer,
      (Workload){plan->code, plan->first_recall, &check->explorer->running, emit_task, plan});
  report(check);
  note_bounds(check, plan->result);
  session_resume(check->session);
}

static void load_and_check(void *context) {
  Check *check = context;
  Session *session = check->session;
  const SpecOptions *options = session->options;
  Result *result = session->result;
  tla_load(&(TlaInput){options->file, options->config, options->constants, options->folders},
           result, &check->system, &session->found->files);
  session->host.checks_deadlock = check->system.checks_deadlock &= !options->allows_deadlock;
  check->plan.code = check->system.code;
  if (!verdict_check_constants(&check->plan, CLAIM_ASSUMPTION, options->keeps_going))
    return;
  if (check->system.initial)
    check_runs(check);
  if (result_verdict(result) == VERDICT_HOLDS ||
      (options->random_runs && !result->findings.count && !session->is_stopped)) {
    plan_inform_host(&check->plan);
    verdict_check_constants(&check->plan, CLAIM_POSTCONDITION, options->keeps_going);
  }
  if (check->system.initial)
    note_claims(&check->system, result);
}

void behaviour_check(Session *session) {
  Check check = {.session = session};
  check.plan = (Plan){.system = &check.system, .result = session->result, session, &check.search};
  check.search = session_new_search(session, &check.plan.model);
  if (!workspace_try(load_and_check, &check))
    verdict_add_failure(session->result, check.plan.is_in_symmetry ? check.system.symmetry : NULL);
  g_clear_pointer(&check.explorer, explorer_close);
  search_free(&check.search);
  plan_free(&check.plan);
}
