#include "spec/csp/inquiry.h"

#include "search/divergence.h"
#include "spec/csp/reader.h"

static void emit_all(Emitter *emitter, const void *subject, int piece) {
  (void)piece;
  VECTOR_EACH(root, &((const Code *)subject)->roots)
    emit_node(emitter, *root);
}

static void close_search(Inquiry *inquiry) {
  if (inquiry->explorer)
    inquiry->search.model->close(inquiry->explorer);
  search_free(&inquiry->search);
  inquiry->explorer = NULL;
  inquiry->search = (Search){0};
}

static void search(Inquiry *inquiry) {
  Model *model = inquiry->refinement ? inquiry->refinement : &inquiry->network.model;
  const Code *code = inquiry->design->code;
  close_search(inquiry);
  inquiry->search = session_new_search(inquiry->session, model);
  inquiry->search.keeps_going = false;
  inquiry->explorer = model->open(model);
  Statistics statistics =
      session_search(inquiry->session, &inquiry->search, inquiry->explorer,
                     (Workload){code, 1, &inquiry_rover(inquiry)->running, emit_all, code});
  // Unlike TLC, PAT counts no transition to the first state.
  bool has_begun = statistics.transitions;
  statistics.transitions -= has_begun;
  inquiry->session->result->statistics.transitions -= has_begun;
  Statistics *sum = &inquiry->assertion->statistics;
  statistics.states += sum->states;
  statistics.transitions += sum->transitions;
  statistics.seconds += sum->seconds;
  *sum = statistics;
}

static void aim_at_state(Inquiry *inquiry) {
  Network *network = &inquiry->network;
  const Tree *claim = inquiry->claim;
  network->aim = claim->sign ? AIM_BEST : AIM_STATE;
  network->condition = part_of(claim, 1)->snippet;
  network->wanted = true;
  network->model.wants_any_run = !claim->sign;
  if (!claim->sign)
    return;
  const Tree *measure = part_of(claim, 2);
  const Tree *variable =
      measure->kind == TREE_NAME ? design_global(inquiry->design, measure->text) : NULL;
  network->measure = measure->snippet;
  network->seeks_least = !strcmp(claim->sign, "min");
  network->measure_only_grows = network->seeks_least && variable &&
                                variable->kind == TREE_VARIABLE &&
                                inquiry->design->data.items[variable->number].only_grows;
  // The best may differ from another state in just an hvar.
  network->model.has_keys = false;
}

// `[] p` for a condition needs no search for cycles, and has a shortest counterexample.
static void aim_at_formula(Network *network, const Tree *formula) {
  bool is_always = formula->kind == TREE_UNARY && word_is_among(formula->first, " [] G ");
  const Tree *inner = is_always ? part_of(formula, 0) : formula;
  bool is_negated = inner->kind == TREE_UNARY && tree_says(inner, "!");
  inner = is_negated ? part_of(inner, 0) : inner;
  if (!is_always || inner->kind != TREE_NAME) {
    runs_look_for(network, formula);
    return;
  }
  network->aim = AIM_STATE;
  network->condition = inner->snippet;
  network->wanted = is_negated;
}

static void aim_at_refinement(Inquiry *inquiry) {
  const char *model = inquiry->claim->sign;
  network_open(&inquiry->specification, inquiry->session, inquiry->design,
               part_of(inquiry->claim, 1));
  inquiry->refinement = refinement_new(&inquiry->network.model, &inquiry->specification.model,
                                       !model     ? REFINE_TRACES
                                       : model[1] ? REFINE_FAILURES_DIVERGENCES
                                                  : REFINE_FAILURES,
                                       &inquiry->faults, &inquiry->session->is_stopped);
}

static void aim(Inquiry *inquiry) {
  Network *network = &inquiry->network;
  const Tree *claim = inquiry->claim;
  network->aim = tree_says(claim, "deadlockfree")     ? AIM_DEADLOCK
                 : tree_says(claim, "nonterminating") ? AIM_STANDSTILL
                 : tree_says(claim, "deterministic")  ? AIM_AMBIGUITY
                 : tree_says(claim, "divergencefree") ? AIM_DIVERGENCE
                                                      : AIM_EVENTS;
  if (network->aim == AIM_DIVERGENCE)
    divergence_look_for(&network->model, &network->found, &network->arena);
  else if (tree_says(claim, "reaches"))
    aim_at_state(inquiry);
  else if (tree_says(claim, "|="))
    aim_at_formula(network, part_of(claim, 1));
  else if (tree_says(claim, "refines"))
    aim_at_refinement(inquiry);
}

void inquiry_decide(Inquiry *inquiry) {
  Network *network = &inquiry->network;
  network_open(network, inquiry->session, inquiry->design, part_of(inquiry->claim, 0));
  aim(inquiry);
  if (network->model.has_keys)
    result_assume(inquiry->session->result, "states that differ only in an hvar behave alike");
  search(inquiry);
  // The second search is for a shortest run to the best state.
  if (network->aim == AIM_BEST && network->has_best && inquiry->search.is_complete) {
    network->aim = AIM_STATE;
    session_resume(inquiry->session);
    search(inquiry);
  }
  inquiry_conclude(inquiry);
}

void inquiry_close(Inquiry *inquiry) {
  close_search(inquiry);
  g_clear_pointer(&inquiry->refinement, refinement_free);
  network_close(&inquiry->network);
  network_close(&inquiry->specification);
}
