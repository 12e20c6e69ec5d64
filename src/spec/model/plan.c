#include "spec/model/plan.h"

#include "base/lock.h"

#include "report/ignore.h"
#include "spec/model/explorer.h"
#include "spec/model/footprint.h"
#include "spec/model/symmetry.h"

enum { LARGEST_GROUP = 63 };

static Problem *new_problem(Plan *plan, Kind kind, Span span, const char *name) {
  Problem *problem = ARENA_NEW(plan->code->arena, Problem, 1);
  Place place = place_of(span);
  place.function = name;
  problem->fault.is_ignored =
      ignore_covers(&plan->session->options->ignore, kind, &(Places){&place, 1, 1});
  return problem;
}

Problem *plan_problem_of(Plan *plan, const Claim *claim) {
  VECTOR_EACH(known, &plan->violations)
    if ((*known)->claim->title == claim->title && (*known)->claim->kind == claim->kind)
      return *known;
  Problem *problem = new_problem(plan, claim->finding, claim->span, strrchr(claim->title, ' ') + 1);
  problem->claim = claim;

  ARENA_PUSH(plan->code->arena, &plan->violations, problem);
  return problem;
}

Task *plan_add_task(Plan *plan, Part part) {
  Arena *arena = plan->code->arena;
  Task *task = ARENA_NEW(arena, Task, 1);
  *task = (Task){part, plan->tasks.count, .failure = ARENA_NEW(arena, Problem, 1)};
  task->failure->task = task;
  task->reads_next = part.node && code_reads(plan->code, part.node, SLOT_NEXT);
  if (plan->layout && part.node && !part.node->traits)
    task->footprint = footprint_of(plan->code, plan->layout, part, &plan->scratch);
  ARENA_PUSH(arena, &plan->tasks, task);
  return task;
}

Fault *plan_fail(Plan *plan, const Task *task) {
  LOCKED(&plan->lock);
  Problem *problem = task->failure;
  // What cuts the search short must not hide behind an earlier finding.
  if (workspace.failure >= FAILURE_UNSUPPORTED && problem->message && !problem->fault.ends_search)
    problem = ARENA_NEW(&plan->scratch, Problem, 1);
  if (!problem->message)
    *problem = (Problem){.fault.ends_search = workspace.failure >= FAILURE_UNSUPPORTED,
                         .task = task,
                         workspace.failure,
                         arena_print(&plan->scratch, "%s", workspace.message)};
  return &problem->fault;
}

static bool take_shapes(void *context) {
  Plan *plan = context;
  const Value *variables = &workspace.slots[code_next_cell(plan->code, 0)];
  Value *samples = workspace_scratch(plan->code->variables.count * sizeof(Value));
  for (int i = 0; i < plan->code->variables.count; i++)
    samples[i] = variables[i] ? value_intern(variables[i]) : VALUE_FALSE;
  plan->layout = layout_new(samples, plan->code->variables.count, true);
  return true;
}

static void find_first_state(void *context) {
  Plan *plan = context;
  machine.found = take_shapes;
  machine.context = plan;
  machine.weight = 1;
  guest.random = plan->session->host.seed;
  step_run(plan->initial->steps);
}

// A failure here is met again by the search, which reports it.
static void make_layout(Plan *plan) {
  plan->initial = plan_add_task(plan, (Part){.node = plan->system->initial});
  plan->initial->steps = steps_for_action(plan->code, plan->system->initial);
  plan->session->printer.is_muted = true;
  workspace_try(find_first_state, plan);
  plan->session->printer.is_muted = false;
  for (int i = 0; i < plan->code->variables.count; i++)
    workspace.slots[code_next_cell(plan->code, i)] = VALUE_NONE;
  if (!plan->layout)
    take_shapes(plan);
}

// The action's first conjunct, if that reads only the current state.
static Part guard_of(Code *code, Part action) {
  while ((action = part_peel(code, action)).node->kind == NODE_AND && action.node->count)
    action = part_operand(action, 0);
  return code_reads(code, action.node, SLOT_NEXT) || action.node->traits ? (Part){0} : action;
}

static bool are_alike(const Plan *plan, const bool *footprint, const bool *other) {
  return footprint && other && !memcmp(footprint, other, plan->layout->field_count);
}

// A task that is never run, for the sake of its memo.
static Task *add_lookup(Plan *plan, const bool *footprint) {
  Task *task = footprint ? plan_add_task(plan, (Part){0}) : NULL;
  if (task)
    task->footprint = footprint;
  return task;
}

static void add_action(Plan *plan, Part part) {
  Code *code = plan->code;
  Task *action = plan_add_task(plan, part);
  action->steps = steps_for_action(code, part.node);
  action->mark = code_mark(code, part.mark ? part.mark : part.node);
  if (action->footprint)
    action->selector =
        add_lookup(plan, footprint_selectors(code, plan->layout, part, &plan->scratch));
  Part guard = guard_of(code, part);
  const bool *footprint =
      guard.node ? footprint_of(code, plan->layout, guard, &plan->scratch) : NULL;
  Group *last = plan->groups.count ? VECTOR_LAST(&plan->groups) : NULL;
  if (!last || last->actions.count == LARGEST_GROUP ||
      !(last->filter ? are_alike(plan, last->filter->footprint, footprint) : !footprint)) {
    ARENA_PUSH(code->arena, &plan->groups, (Group){.filter = add_lookup(plan, footprint)});
  }
  ARENA_PUSH(code->arena, &VECTOR_LAST(&plan->groups)->actions, action);
  ARENA_PUSH(code->arena, &VECTOR_LAST(&plan->groups)->guards, guard);
}

static void add_actions(Plan *plan) {
  Parts actions = {0};
  if (plan->system->next.node)
    part_split(plan->code, plan->system->next, NODE_OR, 0, &actions);
  VECTOR_EACH(action, &actions)
    add_action(plan, *action);
  VECTOR_EACH(group, &plan->groups)
    if (group->filter && group->actions.count == 1 &&
        are_alike(plan, group->filter->footprint, group->actions.items[0]->footprint))
      group->filter = NULL;
}

static void add_alternatives(Plan *plan, Task *task) {
  Parts disjuncts = {0};
  ARENA_PUSH(plan->code->arena, &disjuncts, part_operand(task->part, 1));
  part_split(plan->code, part_operand(task->part, 0), NODE_OR, 0, &disjuncts);
  for (int i = 0; disjuncts.count > 2 && i < disjuncts.count; i++)
    ARENA_PUSH(plan->code->arena, &task->alternatives, plan_add_task(plan, disjuncts.items[i]));
}

// Conjuncts in a row that read the same fields share a memo.
static void add_conditions(Plan *plan, Part part, Problem *violation, Tasks *tasks) {
  Parts conjuncts = {0};
  part_split(plan->code, part, NODE_AND, 0, &conjuncts);
  Task *last = NULL;
  VECTOR_EACH(conjunct, &conjuncts) {
    Task *task = plan_add_task(plan, *conjunct);
    task->violation = violation;
    if (violation && task->footprint && task->part.node->kind == NODE_SQUARE)
      add_alternatives(plan, task);
    if (last && last->reads_next == task->reads_next && !last->alternatives.count &&
        !task->alternatives.count && are_alike(plan, last->footprint, task->footprint)) {
      last->also = task;
      plan->tasks.count--;
    } else {
      ARENA_PUSH(plan->code->arena, tasks, task);
    }
    last = task;
  }
}

static void add_claims(Plan *plan) {
  VECTOR_EACH(constraint, &plan->system->constraints)
    add_conditions(plan, *constraint, NULL, &plan->constraints);
  int first_on_steps = plan->constraints.count;
  VECTOR_EACH(constraint, &plan->system->step_constraints)
    add_conditions(plan, *constraint, NULL, &plan->constraints);
  for (int i = first_on_steps; i < plan->constraints.count; i++)
    plan->constraints.items[i]->is_on_steps = true;
  VECTOR_EACH(claim, &plan->system->claims) {
    Tasks *tasks = claim->kind == CLAIM_INITIAL     ? &plan->initial_claims
                   : claim->kind == CLAIM_INVARIANT ? &plan->invariants
                   : claim->kind == CLAIM_STEP      ? &plan->step_claims
                                                    : NULL;
    if (tasks)
      add_conditions(plan, claim->part, plan_problem_of(plan, claim), tasks);
  }
}

static void add_key(Plan *plan) {
  const System *system = plan->system;
  if (system->symmetry && plan->model.goals.count)
    result_note(plan->result, "the SYMMETRY was not used, since it can hide or invent a violation "
                              "of a temporal property");
  else if ((plan->is_in_symmetry = system->symmetry))
    plan->symmetry = symmetry_new(plan->result, system->symmetry);
  plan->is_in_symmetry = false;
  if (plan->symmetry)
    result_assume(plan->result,
                  "the specification and its properties are symmetric, as SYMMETRY says");
  if (system->view)
    result_assume(plan->result, "states that have the same VIEW behave alike");
  plan->model.has_keys = plan->symmetry || system->view;
  plan->key = plan_add_task(plan, (Part){.node = system->view});
  if (plan->symmetry && (!system->view || !system->view->traits))
    plan->key->footprint = memset(arena_take(plan->code->arena, plan->layout->field_count), true,
                                  plan->layout->field_count);
}

static void get_labels(Model *model, Graph *graph) {
  const Plan *plan = (Plan *)model;
  graph->label_count = plan->labels.count;
  graph->label_words = plan->labels.width;
  graph->labels = plan->labels.words;
}

void plan_inform_host(const Plan *plan) {
  Host *host = &plan->session->host;
  const Search *search = plan->search;
  host->generated = search->generated;
  host->distinct = search->distinct;
  host->queued = search->distinct - search->expanded;
  host->diameter = search->depth;
  host->traces = search->runs;
}

static void note_natives(Plan *plan) {
  VECTOR_EACH(node, &plan->code->nodes)
    if ((*node)->kind == NODE_NATIVE) {
      plan->leaves_to_chance |= (*node)->native->purity == NATIVE_RANDOM;
      plan->reads_statistics |= (*node)->native->purity == NATIVE_OBSERVES;
    }
  VECTOR_EACH(task, &plan->tasks)
    plan->model.is_watchful |= (*task)->part.node && (*task)->part.node->traits;
  plan->leaves_to_chance &= plan->model.is_watchful;
}

void plan_make(Plan *plan) {
  plan->model = (Model){explorer_open,   explorer_close, explorer_initial,
                        explorer_expand, explorer_check, .get_labels = get_labels};
  code_mark(plan->code, plan->system->initial);
  make_layout(plan);
  plan->first_action_mark = plan->code->marks.count;
  add_actions(plan);
  add_claims(plan);
  plan_goals(plan);
  add_key(plan);
  note_natives(plan);
  plan->first_recall = plan->tasks.count;
  VECTOR_EACH(recall, &plan->code->recalls)
    plan_add_task(plan, (Part){.node = *recall});
  plan->judges_steps = plan->constraints.count || plan->step_claims.count ||
                       plan->model.goals.count || plan->model.has_keys;
  plan->model.action_count = plan->code->marks.count;
  if (plan->system->checks_deadlock)
    plan->model.deadlock = &new_problem(plan, KIND_DEADLOCK, plan->system->span, NULL)->fault;
  if (plan->model.goals.count && !labels_open(&plan->labels, plan->atoms.count / 64 + 1))
    workspace_fail(FAILURE_LIMIT, "there is no memory to check the temporal properties");
}

void plan_free(Plan *plan) {
  g_clear_pointer(&plan->layout, layout_free);
  g_clear_pointer(&plan->symmetry, symmetry_free);
  labels_close(&plan->labels);
  arena_free(&plan->scratch);
}
