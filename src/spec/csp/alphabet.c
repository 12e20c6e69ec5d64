// alphabet.c: finds the plain events that each side of a `||` could ever take part in.
#include "spec/csp/term.h"

#include "base/hash.h"

// Past this many terms, a process is looked at again with none of its arguments known.
enum { MOST_TERMS = 200000 };

typedef struct {
  Maker *maker;
  Value unknown;  // Stands for a value that depends on the state.
  bool is_blind;  // To arguments.
  uint64_t *seen; // A hash table of terms, each with what is hidden around it.
  uint32_t seen_count, capacity;
  ValueList waiting; // The same pairs.
  ValueList events;
  ValueList vague; // The names of events whose parts are not known.
} Survey;

static bool mark_seen(Survey *survey, uint64_t pair) {
  uint32_t index = pair * HASH_MULTIPLIER >> 32 & (survey->capacity - 1);
  while (survey->seen[index] && survey->seen[index] != pair)
    index = (index + 1) & (survey->capacity - 1);
  bool is_new = !survey->seen[index];
  survey->seen[index] = pair;
  return is_new;
}

static void want(Survey *survey, Value term, Value hidden) {
  if (2 * survey->seen_count >= survey->capacity) {
    const uint64_t *old = survey->seen;
    uint32_t old_capacity = survey->capacity;
    survey->capacity = MAX(4 * old_capacity, 256);
    survey->seen = memset(workspace_scratch(survey->capacity * sizeof *old), 0,
                          survey->capacity * sizeof *old);
    for (uint32_t i = 0; i < old_capacity; i++)
      if (old[i])
        mark_seen(survey, old[i]);
  }
  if (mark_seen(survey, (uint64_t)term << 32 | hidden)) {
    survey->seen_count++;
    value_list_add(&survey->waiting, term);
    value_list_add(&survey->waiting, hidden);
  }
}

static bool note_if_vague(Survey *survey, Value event) {
  for (uint32_t i = EVENT_FIRST_PART; i < term_size(event); i++)
    if (term_part(event, i) == survey->unknown) {
      value_list_add(&survey->vague, term_part(event, EVENT_NAME));
      return true;
    }
  return false;
}

static void add_event(Survey *survey, Value event, Value hidden) {
  if (!note_if_vague(survey, event) && !set_has(hidden, event_number(event)) &&
      term_part(event, EVENT_NAME) != survey->maker->design->tau)
    value_list_add(&survey->events, event_number(event));
}

typedef struct {
  const Node *node;
  Value *value;
} Guess;

static void guess(void *context) {
  Guess *item = context;
  *item->value = value_intern(node_evaluate(item->node));
}

static bool uses_unknown(const Survey *survey, const Node *node) {
  int name = node->cell - survey->maker->design->first_name;
  if (node->kind == NODE_BOUND)
    return name >= 0 && name < DESIGN_MOST_NAMES && workspace.slots[node->cell] == survey->unknown;
  for (int i = 0; i < node->count; i++)
    if (uses_unknown(survey, node->operands[i]))
      return true;
  return false;
}

// The closure's tuple, as far as it is known.
static Value known_items(Survey *survey, Value closure) {
  if (closure_is_constant(closure))
    return term_part(closure, 1);
  const Node *tuple =
      closure_open(survey->maker, closure, workspace.slots + survey->maker->design->first_name)
          ->node;
  Value items = value_new(VALUE_TUPLE, tuple->count, VALUE_NONE);
  for (int i = 0; i < tuple->count; i++)
    if (tuple->operands[i]->traits || uses_unknown(survey, tuple->operands[i]) ||
        !workspace_try(guess, &(Guess){tuple->operands[i], &value_items(items)[i]}))
      value_items(items)[i] = survey->unknown;
  return value_intern(items);
}

static void visit_declared(Survey *survey, const Tree *alphabet, Value arguments, Value hidden) {
  const Snippet *snippet = part_of(alphabet, 0)->snippet;
  for (uint32_t i = 0; i < term_size(arguments); i++)
    if (snippet->names >> i & 1 && term_part(arguments, i) == survey->unknown) {
      survey->maker->place = alphabet;
      workspace_fail(FAILURE_UNSUPPORTED,
                     "the alphabet of `%s` depends on an argument that is not known before the "
                     "model runs",
                     alphabet->text);
    }
  Value events = value_intern(snippet_evaluate(survey->maker, snippet, value_items(arguments)));
  for (uint32_t i = 0; i < term_size(events); i++)
    add_event(survey, term_part(events, i), hidden);
}

static void visit_call(Survey *survey, Value call, Value hidden) {
  Value arguments = known_items(survey, term_part(call, 2));
  const Tree *declared = survey->maker->design->definitions.items[term_part(call, 1) >> 2].alphabet;
  if (declared) {
    visit_declared(survey, declared, arguments, hidden);
    return;
  }
  for (uint32_t i = 0; survey->is_blind && i < term_size(arguments); i++)
    arguments = value_intern(function_with_item(arguments, i, survey->unknown));
  want(survey, term_unfold(survey->maker, call, arguments), hidden);
}

// What it binds or hides is not known.
static void visit_closure(Survey *survey, Value closure, Value hidden) {
  Value names[DESIGN_MOST_NAMES];
  for (int i = 0; i < DESIGN_MOST_NAMES; i++)
    names[i] = survey->unknown;
  const Tree *tree = closure_open(survey->maker, closure, names)->tree;
  const Tree *body = tree->kind == TREE_PREFIX ? part_of(tree, 1)
                     : tree->kind == TREE_HIDE ? part_of(tree, 0)
                                               : last_part(tree);
  for (int i = 0; tree->kind == TREE_HIDE && i < last_part(tree)->parts.count; i++)
    value_list_add(&survey->vague, value_of_string(last_part(part_of(last_part(tree), i))->text));
  want(survey, term_make(survey->maker, body, names), hidden);
}

static void visit_hiding(Survey *survey, Value term, Value hidden) {
  const Object *numbers = value_object(term_part(term, 2));
  for (uint32_t i = 0; i < numbers->count; i++)
    note_if_vague(survey, integer_of(numbers->items[i]) << 2);
  want(survey, term_part(term, 1), value_intern(set_union(hidden, term_part(term, 2))));
}

static void visit(Survey *survey, Value term, Value hidden) {
  TermKind kind = term_kind(term);
  uint32_t size = term_size(term);
  if (kind == TERM_PREFIX && term_part(term, 2) == integer_value(0))
    add_event(survey, known_items(survey, term_part(term, 1)), hidden);
  if (kind == TERM_PREFIX || kind == TERM_SEND)
    want(survey, term_part(term, 3), hidden);
  else if (kind == TERM_RECEIVE || kind == TERM_DEFERRED)
    visit_closure(survey, term_part(term, 1), hidden);
  else if (kind == TERM_CALL)
    visit_call(survey, term, hidden);
  else if (kind == TERM_HIDE)
    visit_hiding(survey, term, hidden);
  else if (kind != TERM_ASSERT)
    for (uint32_t i = kind >= TERM_INTERLEAVE ? TERM_FIRST_MEMBER : 1; i < size; i++)
      if (kind > TERM_IFB || i % 2 == 0 || i == size - 1)
        want(survey, term_part(term, i), hidden);
}

// A pair of sets: the numbers of the events, and the names of those that are not known in full.
static Value survey_term(Maker *maker, Value term, bool is_blind) {
  Survey survey = {maker, maker->design->receiving, .is_blind = is_blind};
  want(&survey, term, value_intern(set_of_items(0, NULL)));
  while (survey.waiting.count) {
    if (survey.seen_count > MOST_TERMS && !is_blind)
      return survey_term(maker, term, true);
    const Value *pair = value_items(survey.waiting.object) + (survey.waiting.count -= 2);
    visit(&survey, pair[0], pair[1]);
  }
  return value_intern(value_of_items(
      VALUE_TUPLE, 2, (Value[]){set_of_list(&survey.events), set_of_list(&survey.vague)}));
}

static Value alphabet_of(Maker *maker, Value term) {
  Value alphabet = *term_cached(maker, term, VALUE_TRUE);
  alphabet = alphabet ? alphabet : survey_term(maker, term, false);
  return *term_cached(maker, term, VALUE_TRUE) = alphabet;
}

static void check_unshared(Maker *maker, Value name, Value other) {
  const Object *events = value_object(term_part(other, 0));
  bool is_shared = set_has(term_part(other, 1), name);
  for (uint32_t i = 0; i < events->count; i++)
    is_shared |= term_part(integer_of(events->items[i]) << 2, EVENT_NAME) == name;
  if (!is_shared)
    return;
  maker->place = g_hash_table_lookup(maker->design->events, g_intern_string(value_string(name)));
  workspace_fail(FAILURE_UNSUPPORTED,
                 "both sides of a `||` have the event `%s`, but its parts are not known before the "
                 "model runs; list the events with #alphabet",
                 value_string(name));
}

Value alphabet_owners(Maker *maker, Value parallel) {
  uint32_t size = term_size(parallel);
  Value *alphabets = workspace_scratch(size * sizeof(Value));
  ValueList all = {0};
  for (uint32_t i = TERM_FIRST_MEMBER; i < size; i++) {
    const Object *events =
        value_object(term_part(alphabets[i] = alphabet_of(maker, term_part(parallel, i)), 0));
    for (uint32_t j = 0; j < events->count; j++)
      value_list_add(&all, events->items[j]);
  }
  Value owners = function_new(set_of_list(&all));
  Object *table = value_object(owners);
  for (uint32_t i = 0; i < table->count; i++)
    table->items[i] = value_new(VALUE_TUPLE, 0, VALUE_NONE);
  for (uint32_t i = TERM_FIRST_MEMBER; i < size; i++) {
    const Object *events = value_object(term_part(alphabets[i], 0)),
                 *vague = value_object(term_part(alphabets[i], 1));
    for (uint32_t j = 0; j < events->count; j++) {
      Value *places = &table->items[function_index(table, events->items[j])];
      *places = sequence_append(*places, integer_value(i));
    }
    for (uint32_t j = 0; j < vague->count * size; j++)
      if (j % size >= TERM_FIRST_MEMBER && j % size != i)
        check_unshared(maker, vague->items[j / size], alphabets[j % size]);
  }
  return value_intern(owners);
}
