// outcome.c: says in plain words what a search has shown about an assertion.
#include "spec/csp/inquiry.h"

#include "report/ignore.h"
#include "spec/csp/narrate.h"

#include <inttypes.h>

static const char *excerpt_of(const Inquiry *inquiry, int part) {
  return span_excerpt(part_of(inquiry->claim, part)->span, &inquiry->session->result->arena);
}

static const char *meaning_of_reaching(const Inquiry *inquiry, bool is_found) {
  Arena *arena = &inquiry->session->result->arena;
  const Network *network = &inquiry->network;
  const char *reached = arena_print(arena,
                                    is_found ? "a state where %s holds can be reached"
                                             : "no state where %s holds can be reached",
                                    excerpt_of(inquiry, 1));
  if (!is_found || !network->measure)
    return reached;
  return arena_print(arena, "%s, and there %s is at %s %" PRId64, reached, excerpt_of(inquiry, 2),
                     network->seeks_least ? "least" : "most", (int64_t)network->best);
}

static const char *meaning_of_refinement(const Inquiry *inquiry, const Fault *fault) {
  const char *kind = inquiry->claim->sign;
  const char *format =
      fault == &inquiry->faults.trace     ? "%s can do a sequence of events that %s cannot"
      : fault == &inquiry->faults.refusal ? "after some events, %s can refuse what %s cannot"
      : fault == &inquiry->faults.divergence
          ? "after some events, %s can take hidden steps for ever, and %s cannot"
      : !kind    ? "%s can do no sequence of events that %s cannot"
      : !kind[1] ? "%s can do and refuse only what %s can"
                 : "%s can do, refuse and diverge only as %s can";
  return arena_print(&inquiry->session->result->arena, format, excerpt_of(inquiry, 0),
                     excerpt_of(inquiry, 1));
}

// `fault` is NULL if nothing was found.
static const char *meaning_of(const Inquiry *inquiry, const Fault *fault) {
  static const char *const meanings[][3] = {
      {"deadlockfree", "it can never get stuck before it has ended",
       "it can get stuck before it has ended"},
      {"nonterminating", "it can always go on", "it can get stuck, or end"},
      {"divergencefree", "it can never take hidden steps for ever",
       "it can take hidden steps for ever"},
      {"deterministic", "no event can ever lead to two different states",
       "in the last state, one event can lead to two different states"},
      {"|=", "every run satisfies the formula", "a run breaks the formula"},
  };
  if (tree_says(inquiry->claim, "|=") && inquiry->session->options->fairness &&
      inquiry->network.aim == AIM_RUN)
    return fault ? "a fair run breaks the formula" : "every fair run satisfies the formula";
  for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
    if (tree_says(inquiry->claim, meanings[i][0]))
      return meanings[i][fault ? 2 : 1];
  return inquiry->refinement ? meaning_of_refinement(inquiry, fault)
                             : meaning_of_reaching(inquiry, fault);
}

static void add_finding(Inquiry *inquiry, Finding finding, const Counterexample *run) {
  Session *session = inquiry->session;
  Result *result = session->result;
  if (ignore_covers(&session->options->ignore, finding.kind, &(Places){&finding.place, 1, 1})) {
    result->statistics.ignored++;
    result_free_finding(&finding);
    if (!inquiry->assertion->validity)
      result_cut_short(result, "nothing is known of what follows an ignored failure");
    return;
  }
  result_add_finding(result, finding);
  inquiry->assertion->finding = result->findings.count;
  // With no run to save, or with a best state to find first, a replay searches again.
  int count = run && !inquiry->network.measure ? run->path.count : 0;
  if (result->findings.count == 1)
    session->found->script =
        (Script){inquiry->number, {inquiry->choices, count, count}, count ? run->loop_start : -1};
}

static Finding tell(Inquiry *inquiry, Counterexample *run, Finding finding) {
  VECTOR_EACH(visit, &run->path)
    visit->state = inquiry->refinement ? refinement_inner(visit->state) : visit->state;
  narrate_run(inquiry_rover(inquiry), run, inquiry->choices, &finding);
  return finding;
}

static void decide(Inquiry *inquiry, Counterexample *run) {
  Assertion *assertion = inquiry->assertion;
  const Tree *claim = inquiry->claim;
  bool is_valid = (run != NULL) == tree_says(claim, "reaches");
  assertion->validity = is_valid ? ASSERTION_VALID : ASSERTION_INVALID;
  assertion->meaning = meaning_of(inquiry, run ? run->fault : NULL);
  const char *verdict = !is_valid ? "is not valid" : "is valid, but was expected not to be";
  Finding finding = {
      !is_valid && inquiry->network.aim == AIM_DEADLOCK ? KIND_DEADLOCK : KIND_PROPERTY,
      arena_print(&inquiry->session->result->arena, "`%s` %s: %s", assertion->text, verdict,
                  assertion->meaning),
      assertion->place,
      .is_stuck =
          run && (inquiry->network.aim == AIM_DEADLOCK || inquiry->network.aim == AIM_STANDSTILL)};
  if (run)
    finding = tell(inquiry, run, finding);
  if (is_valid == claim->expects_invalid)
    add_finding(inquiry, finding, run);
  else
    assertion->run = finding;
}

// Has the last state's work fail again, while the nodes record where.
static const Span *locate(Inquiry *inquiry, Rover *rover, const Counterexample *run) {
  Model *model = inquiry->search.model;
  const Visit *last = VECTOR_LAST(&run->path);
  Batch batch = {0};
  machine_trace(inquiry->design->code, true);
  const Visit *source = last - last->is_outside;
  bool fails = model->check(inquiry->explorer, last->state, NULL, (Moment){0}) == run->fault ||
               (source < run->path.items
                    ? model->initial(inquiry->explorer, (Moment){0}, &batch, NULL, NULL)
                    : model->expand(inquiry->explorer, source->state, (Moment){0}, &batch));
  const Node *node = machine.place;
  machine_trace(inquiry->design->code, false);
  batch_free(&batch);
  if (!fails && !last->is_outside)
    return NULL;
  return node && workspace.failure == FAILURE_EVALUATION
             ? &node->span
             : &narrate_blame(&rover->mover.maker, inquiry->claim)->span;
}

static void report_mishap(Inquiry *inquiry, Network *network, Counterexample *run) {
  Result *result = inquiry->session->result;
  Rover *rover = network == &inquiry->network
                     ? inquiry_rover(inquiry)
                     : (Rover *)refinement_outer_explorer(inquiry->explorer);
  const Span *span = locate(inquiry, rover, run);
  if (!span) {
    result_cut_short(result,
                     "something went wrong in the search, but not when its run was repeated");
  } else if (workspace.failure == FAILURE_UNSUPPORTED) {
    result_error(result, place_of(*span), "%s", workspace.message);
  } else {
    bool is_assertion = workspace.failure == FAILURE_ASSERTION;
    Finding finding = {is_assertion ? KIND_ASSERTION : KIND_EVALUATION,
                       is_assertion ? arena_print(&result->arena, "the assertion `%s` failed",
                                                  span_excerpt(*span, &result->arena))
                                    : arena_print(&result->arena, "%s", workspace.message),
                       place_of(*span),
                       .failed_action = rover->mover.event
                                            ? narrate_event(inquiry->design, rover->mover.event)
                                            : NULL};
    inquiry->assertion->meaning = "the model fails before that can be decided";
    add_finding(inquiry, tell(inquiry, run, finding), run);
  }
}

void inquiry_conclude(Inquiry *inquiry) {
  Search *search = &inquiry->search;
  Result *result = inquiry->session->result;
  Counterexample *run = search->counterexamples.count ? search->counterexamples.items : NULL;
  if (!run) {
    if (search->is_complete)
      decide(inquiry, NULL);
    return;
  }
  Network *failed = run->fault == &inquiry->network.mishap.fault         ? &inquiry->network
                    : run->fault == &inquiry->specification.mishap.fault ? &inquiry->specification
                                                                         : NULL;
  inquiry->choices = ARENA_NEW(&result->arena, int, run->path.count);
  inquiry_rover(inquiry)->is_without_memos = true;
  if (failed && failed->mishap.kind >= FAILURE_LIMIT)
    result_cut_short(result, "%s", failed->mishap.message);
  else if (!search_confirm(search, inquiry->explorer, run, inquiry->choices))
    result_cut_short(result, "a run that was found cannot be repeated%s",
                     search->model->has_keys ? ", since an hvar matters to what happens" : "");
  else if (failed)
    report_mishap(inquiry, failed, run);
  else
    decide(inquiry, run);
}
