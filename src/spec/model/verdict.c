#include "spec/model/verdict.h"

#include "report/ignore.h"
#include "spec/model/story.h"

static void point_at(Result *result, Finding *finding, const Node *node) {
  finding->expression = span_excerpt(node->span, &result->arena);
  finding->expression_place = place_of(node->span);
  finding->values = story_values(result, node);
}

// Returns false if it is not a finding, but a limit or something unsupported.
static bool describe_failure(Result *result, FailureKind kind, const char *message,
                             const Node *node, Finding *finding) {
  Place place = node ? place_of(node->span) : (Place){0};
  if (kind == FAILURE_UNSUPPORTED)
    result_error(result, place, "%s", message);
  else if (kind == FAILURE_LIMIT && place.file)
    result_cut_short(result, "%s, at %s:%d", message, place.file, place.line);
  else if (kind >= FAILURE_LIMIT)
    result_cut_short(result, "%s", message);
  if (kind >= FAILURE_UNSUPPORTED)
    return false;
  *finding = (Finding){kind == FAILURE_ASSERTION ? KIND_ASSERTION : KIND_EVALUATION,
                       arena_print(&result->arena, "%s", message), .place = place};
  bool is_assert = node && node->kind == NODE_NATIVE && !strcmp(node->native->name, "Assert");
  if (node)
    point_at(result, finding, is_assert ? node->operands[0] : node);
  // PlusCal's message has only the place.
  const char *own_words = strchr(message, ':');
  if (is_assert && own_words)
    finding->message =
        arena_print(&result->arena, "the assertion `%s` failed%s", finding->expression,
                    strstr(message, "\"Failure of assertion at line") ? "" : own_words);
  return true;
}

void verdict_add_failure(Result *result, const Node *place) {
  Finding finding;
  if (!result->errors.count &&
      describe_failure(result, workspace.failure, workspace.message, place, &finding))
    result_add_finding(result, finding);
}

static bool trace_failure(Plan *plan, void (*work)(void *), void *context) {
  machine_trace(plan->code, true);
  bool fails = !workspace_try(work, context);
  const Node *place = machine.place;
  machine_trace(plan->code, false);
  machine.place = place;
  return fails;
}

static const Node *first_false_operand(const Node *node) {
  for (int i = 0; i < node->count; i++)
    if (!node_test(node->operands[i]))
      return node->operands[i];
  return NULL;
}

// Goes into what is false for as long as one part of it is to blame.
static const Node *find_culprit(const Node *node) {
  const Node *inner = NULL;
  if (node->kind == NODE_LET)
    interpret_enter_let(node, true);
  if (node_is_wrapper(node) || node->kind == NODE_LET)
    inner = node->operands[0];
  else if (node->kind == NODE_FORALL && !node_test(node))
    inner = node->operands[1];
  else if (node->kind == NODE_IF)
    inner = node->operands[node_test(node->operands[0]) ? 1 : 2];
  else if (node->kind == NODE_AND)
    inner = first_false_operand(node);
  bool goes_in = inner && !inner->span.source->is_bundled &&
                 (inner->kind > NODE_ARGUMENT || node->kind != NODE_IF);
  return goes_in ? find_culprit(inner) : node;
}

typedef struct {
  const Task *task;
  const Node *culprit;
} Blame;

static void blame(void *context) {
  Blame *found = context;
  const Task *task = explorer_find_false(found->task);
  if (task)
    found->culprit = task->part.node->traits ? task->part.node : find_culprit(task->part.node);
}

static Finding describe_claim(Result *result, const Claim *claim, const Node *culprit) {
  static const char *const endings[] = {[CLAIM_ASSUMPTION] = "is false",
                                        [CLAIM_INITIAL] = "is false in an initial state",
                                        [CLAIM_INVARIANT] = "is violated",
                                        [CLAIM_STEP] = "is violated by the last step",
                                        [CLAIM_TEMPORAL] = "is violated by an endless run",
                                        [CLAIM_POSTCONDITION] = "is false"};
  Finding finding = {claim->finding,
                     arena_print(&result->arena, "%s %s", claim->title,
                                 claim->ending ? claim->ending : endings[claim->kind]),
                     .place = place_of(claim->span)};
  if (culprit && !claim->ending)
    point_at(result, &finding, culprit);
  return finding;
}

static bool is_ignored(Plan *plan, const Finding *finding) {
  Place place = finding->place;
  bool covers =
      ignore_covers(&plan->session->options->ignore, finding->kind, &(Places){&place, 1, 1});
  plan->result->statistics.ignored += covers;
  if (covers && (finding->kind == KIND_EVALUATION || finding->kind == KIND_ASSERTION))
    result_cut_short(plan->result, "nothing is known of what follows an ignored failure");
  return covers;
}

static bool check_constant(Plan *plan, const Claim *claim) {
  Blame found = {&(Task){.part = claim->part}, NULL};
  Finding finding;
  workspace_clear();
  if (workspace_try(blame, &found)) {
    if (!found.culprit)
      return true;
    finding = describe_claim(plan->result, claim, found.culprit);
  } else {
    FailureKind kind = workspace.failure;
    const char *message = arena_print(&plan->scratch, "%s", workspace.message);
    plan->session->printer.is_muted = true;
    bool is_located = kind < FAILURE_LIMIT && trace_failure(plan, blame, &found);
    plan->session->printer.is_muted = false;
    if (!describe_failure(plan->result, kind, message,
                          is_located ? machine.place : claim->part.node, &finding))
      return false;
  }
  if (is_ignored(plan, &finding))
    return true;
  result_add_finding(plan->result, finding);
  return false;
}

bool verdict_check_constants(Plan *plan, ClaimKind kind, bool keeps_going) {
  bool all_hold = true;
  VECTOR_EACH(claim, &plan->system->claims)
    if (claim->kind == kind && (all_hold || (keeps_going && !plan->session->is_stopped)))
      all_hold &= check_constant(plan, claim);
  return all_hold;
}

static void load_end(Explorer *explorer, const Counterexample *counterexample, const Task *task) {
  int count = counterexample->path.count;
  const Visit *last = counterexample->path.items + count - 1;
  bool is_of_step = !task->steps && (task->reads_next || task->is_on_steps);
  explorer->moment = (Moment){count - is_of_step, counterexample->run};
  if (task == explorer->plan->initial)
    explorer_begin_initial(explorer);
  else
    explorer_load_afresh(explorer, last[-is_of_step].state, is_of_step ? &last->state : NULL);
}

typedef struct {
  Explorer *explorer;
  const Task *task;
} Rerun;

static bool pack_only(void *explorer) {
  explorer_pack_next(explorer);
  return false;
}

static void rerun(void *context) {
  const Rerun *again = context;
  if (again->task->steps)
    explorer_run_action(again->task, pack_only, again->explorer);
  else if (again->task != again->explorer->plan->key)
    explorer_find_false(again->task);
  else if (again->task->part.node)
    value_intern(node_evaluate(again->task->part.node));
}

// Returns false if it does not happen again. A limit need not.
static bool repeat_failure(Explorer *explorer, const Counterexample *counterexample,
                           const Problem *problem, const Node **place) {
  *place = problem->task->part.node;
  if (problem->failure >= FAILURE_LIMIT)
    return true;
  load_end(explorer, counterexample, problem->task);
  if (!trace_failure(explorer->plan, rerun, &(Rerun){explorer, problem->task}) ||
      workspace.failure >= FAILURE_LIMIT)
    return explorer->plan->model.is_watchful;
  *place = machine.place ? machine.place : *place;
  return true;
}

static bool repeat_violation(Explorer *explorer, const Counterexample *counterexample,
                             const Problem *problem, const Node **culprit) {
  const Plan *plan = explorer->plan;
  Blame found = {0};
  for (int i = 0; i < plan->tasks.count && !found.culprit; i++)
    if ((found.task = plan->tasks.items[i])->violation == problem) {
      load_end(explorer, counterexample, found.task);
      workspace_try(blame, &found);
    }
  *culprit = found.culprit;
  return found.culprit || problem->claim->kind == CLAIM_TEMPORAL || plan->model.is_watchful;
}

static bool repeat_deadlock(Explorer *explorer, const Counterexample *counterexample) {
  Batch batch = {0};
  explorer_expand(explorer, VECTOR_LAST(&counterexample->path)->state,
                  (Moment){counterexample->path.count, counterexample->run}, &batch);
  bool is_stuck = !batch.list.count || !batch.list.items[0].weight;
  batch_free(&batch);
  return is_stuck || explorer->plan->model.is_watchful;
}

static bool describe(Explorer *explorer, const Counterexample *counterexample, Finding *finding) {
  Plan *plan = explorer->plan;
  const Problem *problem = (const Problem *)counterexample->fault;
  const Node *node = NULL;
  if (!(problem->task    ? repeat_failure(explorer, counterexample, problem, &node)
        : problem->claim ? repeat_violation(explorer, counterexample, problem, &node)
                         : repeat_deadlock(explorer, counterexample))) {
    result_cut_short(plan->result,
                     "something went wrong in the search, but not when its run was repeated");
    return false;
  }
  if (problem->task) {
    const Node *mark = plan->code->marks.items[machine.mark];
    if (!describe_failure(plan->result, problem->failure, problem->message, node, finding))
      return false;
    if (problem->task->steps && problem->task != plan->initial)
      finding->failed_action = story_title(&plan->result->arena, mark);
    return !is_ignored(plan, finding);
  }
  *finding = problem->claim ? describe_claim(plan->result, problem->claim, node)
                            : (Finding){KIND_DEADLOCK, "no action is enabled in the last state",
                                        .place = place_of(plan->system->span)};
  return true;
}

static bool is_known(const Result *result, const Finding *finding) {
  VECTOR_EACH(known, &result->findings)
    if (known->kind == finding->kind && known->place.file == finding->place.file &&
        known->place.line == finding->place.line && known->place.column == finding->place.column &&
        (known->kind == KIND_EVALUATION || known->kind == KIND_ASSERTION))
      return true;
  return false;
}

typedef struct {
  Explorer *explorer;
  const Counterexample *counterexample;
  Finding *finding;
} Telling;

static void tell(void *context) {
  const Telling *telling = context;
  story_tell(telling->explorer, telling->counterexample, telling->finding);
}

bool verdict_add(Explorer *explorer, Search *search, Counterexample *counterexample, int *choices) {
  Plan *plan = explorer->plan;
  machine_trace(plan->code, false);
  for (int i = 0; i < plan->tasks.count; i++)
    explorer->memos[i].sleep = UINT32_MAX;
  const Problem *problem = (const Problem *)counterexample->fault;
  bool is_limit = problem->task && problem->failure >= FAILURE_LIMIT;
  if (!is_limit && !search_confirm(search, explorer, counterexample, choices)) {
    result_cut_short(plan->result, "a run that went wrong cannot be repeated%s",
                     plan->system->view ? ", since states with the same VIEW behave differently"
                                        : "");
    return false;
  }
  Finding finding;
  if (!describe(explorer, counterexample, &finding) || is_known(plan->result, &finding))
    return false;
  if (!workspace_try(tell, &(Telling){explorer, counterexample, &finding}))
    result_note(plan->result, "only the first %d states of the run are shown: %s",
                finding.trace.count, workspace.message);
  result_add_finding(plan->result, finding);
  return true;
}

void verdict_count_ignored(const Plan *plan) {
  uint64_t *count = &plan->result->statistics.ignored;
  const Fault *deadlock = plan->model.deadlock;
  *count += deadlock && deadlock->is_ignored && deadlock->is_reported;
  VECTOR_EACH(problem, &plan->violations)
    *count += (*problem)->fault.is_ignored && (*problem)->fault.is_reported;
}

// Whether steps are counted under this name, and not only under those of its parts.
static bool is_innermost(const Node *node) {
  const Node *inner =
      node->kind == NODE_LET || node->kind == NODE_DEFINITION ? node->operands[0] : node;
  while (!inner->name &&
         (node_is_wrapper(inner) || inner->kind == NODE_LET || inner->kind == NODE_EXISTS ||
          (inner->kind == NODE_AND && inner->count == 1)))
    inner = inner->operands[inner->count - 1];
  return inner->kind != NODE_OR && (!inner->name || inner->kind > NODE_LET);
}

static ActionCount *count_for(Result *result, const Node *mark) {
  Place place = place_of(mark->span);
  VECTOR_EACH(count, &result->coverage)
    if (count->place.file == place.file && count->place.line == place.line &&
        (!mark->name || !strcmp(count->action, mark->name)))
      return count;
  ARENA_PUSH(&result->arena, &result->coverage,
             (ActionCount){mark->name ? mark->name : span_excerpt(mark->span, &result->arena),
                           .place = place});
  return VECTOR_LAST(&result->coverage);
}

void verdict_add_coverage(const Plan *plan, const Search *search) {
  Result *result = plan->result;
  for (int i = plan->first_action_mark; search->coverage && i < plan->code->marks.count; i++)
    if (search->coverage[i].generated || is_innermost(plan->code->marks.items[i])) {
      ActionCount *count = count_for(result, plan->code->marks.items[i]);
      count->transitions += search->coverage[i].generated;
      count->states += search->coverage[i].distinct;
    }
  // PlusCal adds Terminating to every algorithm, even one that is meant to go on for ever.
  VECTOR_EACH(count, &result->coverage)
    if (!count->transitions && search->is_complete && strcmp(count->action, "Terminating") != 0)
      result_note(result, "the action %s (%s:%d) never fires", count->action, count->place.file,
                  count->place.line);
}
