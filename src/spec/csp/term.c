#include "spec/csp/term.h"

#include "base/hash.h"

enum { POLLED_DEPTH = 32, MOST_UNFOLDINGS = 100000, MOST_MEMBERS = 1 << 16 };

// By content, so that it is the same in every check. Values of any kinds can be compared.
static int order_of(Value left, Value right) {
  if (left == right || !value_is_object(left) || !value_is_object(right))
    return value_is_object(left) != value_is_object(right)
               ? value_is_object(left) - value_is_object(right)
               : (left > right) - (left < right);
  if (term_size(left) != term_size(right) || value_kind(left) != VALUE_TUPLE ||
      value_kind(right) != VALUE_TUPLE)
    return term_size(left) != term_size(right) ? (int)(term_size(left) - term_size(right))
           : left > right                      ? 1
                                               : -1;
  uint32_t index = 0;
  while (term_part(left, index) == term_part(right, index))
    index++;
  return order_of(term_part(left, index), term_part(right, index));
}

static int compare_members(const void *left, const void *right) {
  return order_of(*(const Value *)left, *(const Value *)right);
}

// Hiding within hiding is one, or recursion through it would never come back to a known term.
static Value finish(Value term) {
  Value *parts = value_items(term);
  if (term_kind(term) == TERM_COPIES)
    qsort(parts + TERM_FIRST_MEMBER, term_size(term) - TERM_FIRST_MEMBER, sizeof(Value),
          compare_members);
  if (term_kind(term) == TERM_HIDE && term_kind(parts[1]) == TERM_HIDE)
    return TERM(TERM_HIDE, term_part(parts[1], 1),
                value_intern(set_union(parts[2], term_part(parts[1], 2))));
  if (term_kind(term) == TERM_ATOMIC && term_kind(parts[1]) == TERM_ATOMIC)
    return parts[1];
  return value_intern(term);
}

Value term_new(TermKind kind, uint32_t count, const Value *parts) {
  Value term = value_new(VALUE_TUPLE, count + 1, VALUE_NONE);
  value_items(term)[0] = integer_value(kind);
  for (uint32_t i = 0; i < count; i++)
    value_items(term)[i + 1] = parts[i];
  return finish(term);
}

Value term_with(Value term, uint32_t index, Value part) {
  return term_part(term, index) == part ? term : finish(function_with_item(term, index, part));
}

Value *term_cached(Maker *maker, Value first, Value second) {
  __typeof__(*maker->cache) *entry =
      &maker->cache[((uint64_t)first << 32 | second) * HASH_MULTIPLIER >> (64 - TERM_CACHE_BITS)];
  if (entry->first != first || entry->second != second)
    *entry = (__typeof__(*entry)){first, second, VALUE_NONE};
  return &entry->result;
}

Value snippet_evaluate(Maker *maker, const Snippet *snippet, const Value *names) {
  for (uint64_t used = snippet->names; used; used &= used - 1)
    workspace.slots[maker->design->first_name + __builtin_ctzll(used)] =
        names[__builtin_ctzll(used)];
  maker->place = snippet->tree;
  return node_evaluate(snippet->node);
}

const Snippet *closure_open(const Maker *maker, Value closure, Value *names) {
  const Snippet *snippet = maker->design->snippets.items[term_part(closure, 0) >> 2];
  const Value *next = value_items(closure) + 1;
  for (uint64_t used = snippet->names; used; used &= used - 1)
    names[__builtin_ctzll(used)] = *next++;
  return snippet;
}

Value closure_evaluate(Maker *maker, Value closure) {
  if (closure_is_constant(closure))
    return term_part(closure, 1);
  const Snippet *snippet =
      closure_open(maker, closure, workspace.slots + maker->design->first_name);
  maker->place = snippet->tree;
  return node_evaluate(snippet->node);
}

typedef struct {
  Maker *maker;
  const Tree *tree;
  Value *names;
  Value value;
} Attempt;

static void fold(void *context) {
  Attempt *attempt = context;
  attempt->value =
      value_intern(snippet_evaluate(attempt->maker, attempt->tree->snippet, attempt->names));
}

// What has no value fails only if it is reached.
static bool try_early(void (*work)(void *), Attempt *attempt) {
  bool succeeds = workspace_try(work, attempt);
  if (!succeeds && workspace.failure >= FAILURE_UNSUPPORTED)
    workspace_fail_again();
  return succeeds;
}

// While an alphabet is found, a name may stand for a value that is not known yet.
static bool are_known(const Maker *maker, const Snippet *snippet, const Value *names) {
  for (uint64_t used = snippet->names; used; used &= used - 1)
    if (names[__builtin_ctzll(used)] == maker->design->receiving)
      return false;
  return true;
}

static Value close_over(Maker *maker, const Tree *tree, Value *names) {
  const Snippet *snippet = tree->snippet;
  Attempt attempt = {maker, tree, names, VALUE_NONE};
  if (snippet->node && !snippet->reads_cells && are_known(maker, snippet, names) &&
      try_early(fold, &attempt))
    return value_intern(
        value_of_items(VALUE_TUPLE, 2, (Value[]){integer_value(-1), attempt.value}));
  Value closure = value_new(VALUE_TUPLE, 1 + __builtin_popcountll(snippet->names), VALUE_NONE);
  Value *next = value_items(closure);
  *next++ = integer_value(snippet->number);
  for (uint64_t used = snippet->names; used; used &= used - 1)
    *next++ = names[__builtin_ctzll(used)];
  return value_intern(closure);
}

static Value make_prefix(Maker *maker, const Tree *prefix, Value *names) {
  const Tree *event = part_of(prefix, 0);
  if (prefix->snippet)
    return TERM(TERM_RECEIVE, close_over(maker, prefix, names));
  Value parts[] = {close_over(maker, event, names),
                   prefix->parts.count > 2 ? close_over(maker, part_of(prefix, 2), names)
                                           : integer_value(0),
                   term_make(maker, part_of(prefix, 1), names), integer_value(event->number)};
  return event->sign ? term_new(TERM_SEND, 4, parts) : term_new(TERM_PREFIX, 3, parts);
}

// A branch that cannot be taken is left out.
static Value make_conditional(Maker *maker, const Tree *tree, Value *names) {
  TermKind kind = TERM_GUARD + (tree->kind - TREE_GUARD);
  bool blocks = kind == TERM_GUARD || kind == TERM_IFB;
  ValueList parts = {0};
  const Tree *otherwise = tree->parts.count % 2 ? last_part(tree) : NULL;
  for (int i = 0; i + 1 < tree->parts.count; i += 2) {
    Value condition = close_over(maker, part_of(tree, i), names);
    if (!closure_is_constant(condition)) {
      value_list_add(&parts, condition);
      value_list_add(&parts, term_make(maker, part_of(tree, i + 1), names));
    } else if (term_part(condition, 1) == VALUE_TRUE) {
      otherwise = part_of(tree, i + 1);
      break;
    }
  }
  Value last = otherwise ? term_make(maker, otherwise, names)
                         : term_new(blocks ? TERM_STOP : TERM_SKIP, 0, NULL);
  if (!parts.count && (kind == TERM_GUARD || kind == TERM_IFA || (blocks && !otherwise)))
    return last;
  if (otherwise || !blocks)
    value_list_add(&parts, last);
  return term_new(kind, parts.count, value_items(parts.object));
}

static Value combine(const char *symbol, const ValueList *list) {
  static const char *const symbols[] = {
      [TERM_CHOICE] = "[]",     [TERM_EXTERNAL] = "[*]",        [TERM_INTERNAL] = "<>",
      [TERM_SEQUENCE] = ";",    [TERM_INTERRUPT] = "interrupt", [TERM_INTERLEAVE] = "|||",
      [TERM_COPIES] = "copies", [TERM_PARALLEL] = "||"};
  TermKind kind = 0;
  while (g_strcmp0(symbols[kind], symbol))
    kind++;
  // The list begins with room for the first part of a group.
  const Value *members = value_items(list->object) + 1;
  uint32_t count = list->count - 1;
  if (!count || (count == 1 && kind != TERM_INTERNAL))
    return count ? members[0] : term_new(kind >= TERM_INTERLEAVE ? TERM_SKIP : TERM_STOP, 0, NULL);
  if (kind != TERM_SEQUENCE && kind != TERM_INTERRUPT)
    return kind >= TERM_INTERLEAVE ? term_new(kind, count + 1, members - 1)
                                   : term_new(kind, count, members);
  Value whole = members[count - 1];
  while (--count)
    whole = TERM(kind, members[count - 1], whole);
  return whole;
}

static void add_member(ValueList *list, Value member) {
  if (list->count > MOST_MEMBERS)
    workspace_fail(FAILURE_UNSUPPORTED, "an operator may join at most %d processes", MOST_MEMBERS);
  value_list_add(list, member);
}

static void add_instances(Maker *maker, const Tree *tree, int index, Value *names,
                          ValueList *list) {
  const Tree *binder = part_of(tree, index);
  if (binder->kind != TREE_BINDER) {
    add_member(list, term_make(maker, binder, names));
    return;
  }
  const Object *values =
      value_object(value_intern(snippet_evaluate(maker, part_of(binder, 0)->snippet, names)));
  for (uint32_t i = 0; i < values->count; i++) {
    names[binder->number] = values->items[i];
    add_instances(maker, tree, index + 1, names, list);
  }
}

static Value make_hiding(Maker *maker, const Tree *tree, Value *names) {
  const Object *events =
      value_object(value_intern(snippet_evaluate(maker, part_of(tree, 1)->snippet, names)));
  ValueList numbers = {0};
  for (uint32_t i = 0; i < events->count; i++)
    value_list_add(&numbers, event_number(events->items[i]));
  return TERM(TERM_HIDE, term_make(maker, part_of(tree, 0), names),
              value_intern(set_of_list(&numbers)));
}

Value term_make_now(Maker *maker, const Tree *tree, Value *names) {
  if (tree->kind == TREE_HIDE)
    return make_hiding(maker, tree, names);
  ValueList list = {0};
  value_list_add(&list, integer_value(0));
  if (tree->kind == TREE_INDEXED)
    add_instances(maker, tree, 0, names, &list);
  for (int i = 0; tree->kind == TREE_OPERATION && i < tree->parts.count; i++)
    add_member(&list, term_make(maker, part_of(tree, i), names));
  if (tree->kind != TREE_COPIES)
    return combine(tree->text, &list);
  int64_t count = integer_of(snippet_evaluate(maker, part_of(tree, 0)->snippet, names));
  for (Value copy = term_make(maker, last_part(tree), names); count-- > 0;)
    add_member(&list, copy);
  return combine(maker->design->keeps_copies_apart ? "|||" : "copies", &list);
}

static void make_now(void *context) {
  Attempt *attempt = context;
  attempt->value = term_make_now(attempt->maker, attempt->tree, attempt->names);
}

static Value make_unless_deferred(Maker *maker, const Tree *tree, Value *names) {
  bool reads_cells = false;
  VECTOR_EACH(part, &tree->parts) {
    const Tree *given = (*part)->kind == TREE_BINDER ? part_of(*part, 0) : *part;
    reads_cells |= given->kind < TREE_STOP && given->snippet->reads_cells;
  }
  Attempt attempt = {maker, tree, names, VALUE_NONE};
  return !reads_cells && try_early(make_now, &attempt)
             ? attempt.value
             : TERM(TERM_DEFERRED, close_over(maker, tree, names));
}

Value term_make(Maker *maker, const Tree *tree, Value *names) {
  workspace_poll();
  switch (tree->kind) {
  case TREE_STOP:
  case TREE_SKIP:
    return term_new(tree->kind == TREE_STOP ? TERM_STOP : TERM_SKIP, 0, NULL);
  case TREE_PREFIX:
    return make_prefix(maker, tree, names);
  case TREE_REFERENCE:
    return TERM(TERM_CALL, integer_value(tree->number), close_over(maker, tree, names));
  case TREE_OPERATION:
    return term_make_now(maker, tree, names);
  case TREE_INDEXED:
  case TREE_COPIES:
  case TREE_HIDE:
    return make_unless_deferred(maker, tree, names);
  case TREE_ATOMIC:
    return TERM(TERM_ATOMIC, term_make(maker, part_of(tree, 0), names));
  case TREE_ASSERT:
    return TERM(TERM_ASSERT, close_over(maker, part_of(tree, 0), names),
                integer_value(part_of(tree, 0)->snippet->number));
  default:
    return make_conditional(maker, tree, names);
  }
}

static const Tree *definition_of(const Maker *maker, Value call) {
  return maker->design->definitions.items[term_part(call, 1) >> 2].tree;
}

Value term_unfold(Maker *maker, Value call, Value arguments) {
  maker->unfolded = definition_of(maker, call);
  Value body = *term_cached(maker, term_part(call, 1), arguments);
  if (body)
    return body;
  Value names[DESIGN_MOST_NAMES];
  memcpy(names, value_items(arguments), term_size(arguments) * sizeof(Value));
  body = term_make(maker, last_part(definition_of(maker, call)), names);
  return *term_cached(maker, term_part(call, 1), arguments) = body;
}

void term_descend(Maker *maker) {
  if (++maker->depth % POLLED_DEPTH)
    return;
  workspace_poll();
  if (maker->depth < MOST_UNFOLDINGS)
    return;
  maker->place = maker->unfolded;
  workspace_fail(
      FAILURE_UNSUPPORTED,
      "processes are nested more than %d deep before any event, as when recursion is unguarded",
      MOST_UNFOLDINGS);
}

static Value settle_parts(Maker *maker, Value term) {
  TermKind kind = term_kind(term);
  if (kind == TERM_CALL && closure_is_constant(term_part(term, 2))) {
    term_descend(maker);
    term = term_settle(maker, term_unfold(maker, term, term_part(term_part(term, 2), 1)));
    maker->depth--;
    return term;
  }
  if (kind < TERM_INTERLEAVE)
    return kind == TERM_CALL ? term : term_with(term, 1, term_settle(maker, term_part(term, 1)));
  Value settled = value_of_items(VALUE_TUPLE, term_size(term), value_items(term));
  for (uint32_t i = TERM_FIRST_MEMBER; i < term_size(term); i++)
    value_items(settled)[i] = term_settle(maker, term_part(term, i));
  if (kind == TERM_PARALLEL && term_part(term, 1) == integer_value(0))
    value_items(settled)[1] = alphabet_owners(maker, term);
  return finish(settled);
}

Value term_settle(Maker *maker, Value term) {
  if (term_kind(term) < TERM_CALL)
    return term;
  Value settled = *term_cached(maker, term, VALUE_NONE);
  if (settled && term_kind(term) == TERM_CALL)
    maker->unfolded = definition_of(maker, term);
  if (settled)
    return settled;
  settled = settle_parts(maker, term);
  return *term_cached(maker, term, VALUE_NONE) = settled;
}
