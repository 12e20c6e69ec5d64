// runs.c: temporal formulas over states and events, and the kinds of fairness.
#include "spec/csp/network.h"

#include "search/normal_form.h"
#include "spec/csp/reader.h"

// A label has its event, those that take the step, those that could have taken one, and a bit for
// each atom. "Those" are events or parties, by the kind of fairness.
enum { LABEL_EVENT, LABEL_TAKERS, LABEL_ENABLED, LABEL_ATOMS };
enum { FIRST_ATOM_RECOLLECTION = 2 };

static Fairness fairness_of(const Network *network) {
  return network->session->options->fairness;
}

static bool is_by_event(Fairness fairness) {
  return fairness == FAIR_WEAK || fairness == FAIR_STRONG;
}

static bool is_by_process(Fairness fairness) {
  return fairness == FAIR_PROCESS_WEAK || fairness == FAIR_PROCESS_STRONG;
}

static const Formula *make(Network *network, FormulaKind kind, const Formula *left,
                           const Formula *right) {
  return formula_new(&network->arena, kind, left, right);
}

static Value event_of(const Tree *atom) {
  if (atom->end == atom->first + 1 && word_is_among(atom->first, " init terminate tau "))
    return tree_says(atom, "init") ? EVENT_START : tree_says(atom, "tau") ? EVENT_TAU : EVENT_END;
  return atom->kind == TREE_EVENT ? value_intern(node_evaluate(atom->snippet->node)) : VALUE_NONE;
}

static const Formula *convert_atom(Network *network, const Tree *atom) {
  int number = 0;
  while (number < network->atoms.count && network->atoms.items[number]->snippet != atom->snippet)
    number++;
  if (number == network->atoms.count) {
    ARENA_PUSH(&network->arena, &network->atoms, atom);
    ARENA_PUSH(&network->arena, &network->atom_events, event_of(atom));
  }
  return formula_atom(&network->arena, number);
}

static const Formula *convert(Network *network, const Tree *tree) {
  static const char *const symbols[] = {
      [FORMULA_NOT] = " ! ",       [FORMULA_AND] = " && /\\ ",      [FORMULA_OR] = " || \\/ ",
      [FORMULA_ALWAYS] = " [] G ", [FORMULA_EVENTUALLY] = " <> F ", [FORMULA_UNTIL] = " U ",
      [FORMULA_RELEASE] = " R V ", [FORMULA_NEXT] = " X "};
  if (tree->kind != TREE_UNARY && tree->kind != TREE_BINARY)
    return convert_atom(network, tree);
  const Formula *left = convert(network, part_of(tree, 0));
  const Formula *right = tree->kind == TREE_BINARY ? convert(network, part_of(tree, 1)) : NULL;
  for (FormulaKind kind = FORMULA_NOT; kind < G_N_ELEMENTS(symbols); kind++)
    if (word_is_among(tree->first, symbols[kind]))
      return make(network, kind, left, right);
  const Formula *forwards =
      make(network, FORMULA_OR, make(network, FORMULA_NOT, left, NULL), right);
  const Formula *backwards =
      make(network, FORMULA_OR, left, make(network, FORMULA_NOT, right, NULL));
  return tree_says(tree, "->") ? forwards : make(network, FORMULA_AND, forwards, backwards);
}

typedef struct {
  Rover *rover;
  Batch *batch;
  int first;
  uint64_t enabled;
} Labelling;

static void find_enabled(void *context) {
  Labelling *work = context;
  Fairness fairness = fairness_of(work->rover->network);
  VECTOR_EACH(takers, &work->rover->takers)
    work->enabled |= *takers;
  if (!is_by_event(fairness))
    return;
  ValueList events = {0};
  for (int i = work->first; i < work->batch->list.count; i++)
    value_list_add(&events, integer_value(work->batch->list.items[i].label));
  work->enabled = value_intern(set_of_list(&events));
}

static void run_out_of_labels(void *context) {
  (void)context;
  workspace_fail(FAILURE_LIMIT, "there is no memory to check the temporal formula");
}

static bool label_one(Rover *rover, const Batch *batch, Successor *successor, uint64_t *label) {
  Network *network = rover->network;
  rover_take(rover, rover->target, batch_state(batch, successor));
  for (int i = 0; i < network->atoms.count; i++) {
    const Tree *atom = network->atoms.items[i];
    Value truth = atom->kind == TREE_EVENT
                      ? value_of_truth(network->atom_events.items[i] == successor->label)
                      : aims_evaluate(rover, atom->snippet, FIRST_ATOM_RECOLLECTION + i);
    if (!truth)
      return false;
    label[LABEL_ATOMS + i / 64] |= (uint64_t)(truth == VALUE_TRUE) << i % 64;
  }
  int64_t number = labels_number(&network->labels, label);
  successor->label = number;
  return number >= 0 || workspace_try(run_out_of_labels, NULL);
}

Fault *runs_label(Rover *rover, Batch *batch, int first) {
  Network *network = rover->network;
  Fairness fairness = fairness_of(network);
  Labelling work = {rover, batch, first, 0};
  Fault *fault = NULL;
  if ((is_by_event(fairness) || is_by_process(fairness)) &&
      !rover_try(rover, rover->source, find_enabled, &work))
    fault = network_fail(network);
  uint64_t label[network->labels.width];
  for (int i = first; i < batch->list.count; i++) {
    Successor *successor = &batch->list.items[i];
    memset(label, 0, sizeof label);
    label[LABEL_EVENT] = successor->label;
    label[LABEL_TAKERS] = is_by_process(fairness) ? rover->takers.items[i - first] : 0;
    label[LABEL_ENABLED] = work.enabled;
    if ((successor->is_outside = fault || !label_one(rover, batch, successor, label)))
      successor->fault = fault ? NULL : network_fail(network);
  }
  return fault;
}

typedef VECTOR(uint32_t) Numbers;

static Numbers parties_of(const Network *network) {
  Numbers parties = {0};
  for (int i = 0; i < network->parties.count; i++)
    VECTOR_PUSH(&parties, i);
  for (uint32_t i = 0; is_by_event(fairness_of(network)) && i < network->labels.count; i++)
    VECTOR_PUSH(&parties, labels_at(&network->labels, i)[LABEL_EVENT]);
  parties.count = (int)normal_form_sort(parties.items, parties.count);
  return parties;
}

// Each party has two atoms: that it could take a step, and that it does.
static const Formula *fairness_for(Network *network, int first_atom, int parties) {
  Fairness fairness = fairness_of(network);
  bool is_weak = fairness == FAIR_WEAK || fairness == FAIR_PROCESS_WEAK;
  const Formula *all = make(network, FORMULA_TRUE, NULL, NULL);
  for (int atom = first_atom; atom < first_atom + 2 * parties; atom += 2) {
    const Formula *idle = make(network, FORMULA_NOT, formula_atom(&network->arena, atom), NULL);
    const Formula *excused =
        make(network, is_weak ? FORMULA_ALWAYS : FORMULA_EVENTUALLY,
             make(network, is_weak ? FORMULA_EVENTUALLY : FORMULA_ALWAYS, idle, NULL), NULL);
    const Formula *served = make(
        network, FORMULA_ALWAYS,
        make(network, FORMULA_EVENTUALLY, formula_atom(&network->arena, atom + 1), NULL), NULL);
    all = make(network, FORMULA_AND, all, make(network, FORMULA_OR, excused, served));
  }
  return all;
}

static void get_labels(Model *model, Graph *graph) {
  Network *network = (Network *)model;
  Numbers parties = parties_of(network);
  size_t own_words = network->labels.width - LABEL_ATOMS,
         width = own_words + parties.count / 32 + 1;
  g_free(network->graph_labels);
  network->graph_labels = g_new0(uint64_t, width * network->labels.count + 1);
  for (uint32_t i = 0; i < network->labels.count; i++) {
    const uint64_t *label = labels_at(&network->labels, i);
    uint64_t *bits =
        memcpy(network->graph_labels + i * width, label + LABEL_ATOMS, own_words * sizeof *label);
    for (int j = 0; parties.items && j < parties.count; j++) {
      uint32_t party = parties.items[j];
      bool by_event = is_by_event(fairness_of(network));
      uint64_t could = by_event ? set_has(label[LABEL_ENABLED], integer_value(party))
                                : label[LABEL_ENABLED] >> party & 1;
      uint64_t does = by_event ? label[LABEL_EVENT] == party : label[LABEL_TAKERS] >> party & 1;
      bits[own_words + j / 32] |= (could | does << 1) << j % 32 * 2;
    }
  }
  model->fairness = fairness_for(network, (int)own_words * 64, parties.count);
  graph->label_count = network->labels.count;
  graph->label_words = (int)width;
  graph->labels = network->graph_labels;
  graph->is_globally_fair = fairness_of(network) == FAIR_GLOBAL;
  VECTOR_FREE(&parties);
}

void runs_look_for(Network *network, const Tree *formula) {
  network->aim = AIM_RUN;
  network->model.get_labels = get_labels;
  if (is_by_process(fairness_of(network)) && network->leaves.count > PARTIES_MOST)
    refuse(network->session->result, formula->span,
           "fairness by process is for at most %d processes", PARTIES_MOST);
  if (is_by_process(fairness_of(network)))
    network->parties.count = network->parties.leaf_count = network->leaves.count;
  const Formula *negation = make(network, FORMULA_NOT, convert(network, formula), NULL);
  ARENA_PUSH(&network->arena, &network->model.goals, (Goal){negation, &network->found});
  if (!labels_open(&network->labels, LABEL_ATOMS + network->atoms.count / 64 + 1))
    run_out_of_labels(NULL);
}
