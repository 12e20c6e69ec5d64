// prepare.c: gives the data their cells, and the trees of processes and claims their snippets.
#include "spec/csp/compute.h"

#include "base/suggest.h"
#include "spec/csp/reader.h"
#include "spec/value/heap.h"

typedef Node *Compute(Context, const Tree *);

static uint64_t prepare_process(Context context, Tree *tree);

// Its snippet is shared with no other, so that a failure has the right place.
static Node *compute_asserted(Context context, const Tree *tree) {
  return compute_condition(context, tree);
}

// The text of the tree, with each of the process's names as its number.
static char *key_of(Context context, const Tree *tree, Compute *compute) {
  GString *key = g_string_new("");
  g_string_append_printf(key, "%p %d", compute == compute_asserted ? (void *)tree : (void *)compute,
                         compute || !context.names ? 0 : context.names->number);
  for (const Word *word = tree->first; word < tree->end; word++) {
    const Name *name = compute_find(context.names, word->text);
    bool is_label =
        word == tree->first && tree->kind != TREE_NAME && (tree->kind == TREE_EVENT || !compute);
    if (name && !is_label)
      g_string_append_printf(key, " %s#%d", word->text, name->number);
    else if (word > tree->first || tree->kind != TREE_REFERENCE)
      g_string_append_printf(key, " %s", word->text);
  }
  return g_string_free(key, false);
}

static uint64_t add_snippet(Context context, Tree *tree, Compute *compute, Snippet snippet) {
  Design *design = context.design;
  workspace_poll();
  char *key = key_of(context, tree, compute);
  if ((tree->snippet = g_hash_table_lookup(design->known_snippets, key))) {
    g_free(key);
    return tree->snippet->names;
  }
  snippet.number = design->snippets.count;
  snippet.tree = tree;
  tree->snippet = arena_copy(design->code->arena, &snippet, sizeof snippet);
  ARENA_PUSH(design->code->arena, &design->snippets, tree->snippet);
  g_hash_table_insert(design->known_snippets, key, (Snippet *)tree->snippet);
  if (snippet.node)
    ARENA_PUSH(design->code->arena, &design->code->roots, (Node *)snippet.node);
  return snippet.names;
}

// Each of these returns the names that the tree uses.
static uint64_t prepare_value(Context context, Tree *tree, Compute *compute) {
  uint64_t names = 0;
  context.used_names = &names;
  const Node *node = compute(context, tree);
  return add_snippet(context, tree, compute,
                     (Snippet){.names = names, node, .reads_cells = node->traits});
}

static int count_names(Context context) {
  return context.names ? context.names->number + 1 : 0;
}

static uint64_t outer_names(Context context) {
  return count_names(context) == DESIGN_MOST_NAMES ? UINT64_MAX
                                                   : (1ULL << count_names(context)) - 1;
}

static Context bind(Context context, Tree *name) {
  if ((name->number = count_names(context)) == DESIGN_MOST_NAMES)
    refuse(context.design->result, name->span, "a process may have at most %d names at once",
           DESIGN_MOST_NAMES);
  return compute_bind(context, (Name){name->text, NAME_OF_PROCESS, .number = name->number});
}

// For a process that can be made only when the state is known.
static uint64_t defer(Context context, Tree *tree, uint64_t names) {
  return add_snippet(context, tree, NULL, (Snippet){.names = names & outer_names(context)});
}

static uint64_t prepare_reference(Context context, Tree *reference) {
  const Design *design = context.design;
  const Tree *process = g_hash_table_lookup(design->processes, reference->text);
  Suggestion suggestion = {.wanted = reference->text};
  for (int i = 0; !process && i < design->definitions.count; i++)
    suggestion_consider(&suggestion, design->definitions.items[i].tree->text);
  if (!process)
    refuse(design->result, reference->span, "there is no process `%s`; %s", reference->text,
           suggestion.best ? arena_print(design->code->arena, "did you mean `%s`?", suggestion.best)
                           : "an event needs `->` and a process after it");
  if (reference->parts.count != process->parts.count - 1)
    refuse(design->result, reference->span, "`%s` takes %d argument%s, not %d", reference->text,
           process->parts.count - 1, process->parts.count == 2 ? "" : "s", reference->parts.count);
  reference->number = process->number;
  return prepare_value(context, reference, compute_tuple);
}

static void find_channel(Context context, Tree *event) {
  const Tree *channel = design_global(context.design, event->text);
  if (!channel || channel->kind != TREE_CHANNEL)
    refuse(context.design->result, event->span,
           "there is no channel `%s`; declare it as in `channel %s 0;`", event->text, event->text);
  if ((channel->parts.count > 1) != (event->index != NULL))
    refuse(context.design->result, event->span,
           event->index ? "`%s` is not an array of channels" : "`%s` needs an index", event->text);
  event->number = channel->number;
}

// A name that means nothing yet takes what is received. Anything else has to match it.
static uint64_t prepare_pattern(Context *context, Tree *event) {
  uint64_t names = event->index ? prepare_value(*context, event->index, compute_value) : 0;
  VECTOR_EACH(each, &event->parts) {
    Tree *part = *each;
    const Tree *global =
        part->kind == TREE_NAME ? design_global(context->design, part->text) : NULL;
    if (global && global->kind == TREE_VARIABLE && !compute_find(context->names, part->text))
      refuse(context->design->result, part->span,
             "a variable cannot take what is received; write c?x{%s = x}", part->text);
    if (part->kind == TREE_NAME && !global && !compute_find(context->names, part->text) &&
        !tree_says(part, "true") && !tree_says(part, "false"))
      *context = bind(*context, part);
    else
      names |= prepare_value(*context, part, compute_value);
  }
  return names | (event->guard ? prepare_value(*context, event->guard, compute_condition) : 0);
}

static const char *shape_of(const Design *design, const Tree *event) {
  return compute_shape(event->text, event->index, compute_sign(design, event), event->parts.count);
}

static uint64_t prepare_prefix(Context context, Tree *prefix) {
  Tree *event = part_of(prefix, 0);
  const char *keys[] = {event->text, shape_of(context.design, event)};
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    if (!g_hash_table_contains(context.design->events, keys[i]))
      g_hash_table_insert(context.design->events, (char *)keys[i], event);
  if (event->sign)
    find_channel(context, event);
  bool receives = event->sign && *event->sign == '?';
  Context inside = context;
  uint64_t names =
      receives ? prepare_pattern(&inside, event) : prepare_value(context, event, compute_event);
  if (prefix->parts.count > 2)
    names |= prepare_value(inside, part_of(prefix, 2), effect_of);
  names |= prepare_process(inside, part_of(prefix, 1));
  return receives ? defer(context, prefix, names) : names;
}

static uint64_t prepare_indexed(Context context, Tree *tree) {
  Context inside = context;
  uint64_t names = 0;
  for (int i = 0; i < tree->parts.count - 1; i++) {
    Tree *part = part_of(tree, i);
    names |= tree->kind == TREE_COPIES ? prepare_value(inside, part, compute_value)
                                       : prepare_value(inside, part_of(part, 0), compute_tuple);
    inside = tree->kind == TREE_COPIES ? inside : bind(inside, part);
  }
  return defer(context, tree, names | prepare_process(inside, last_part(tree)));
}

static uint64_t prepare_process(Context context, Tree *tree) {
  workspace_poll();
  if (tree->kind == TREE_REFERENCE)
    return prepare_reference(context, tree);
  if (tree->kind == TREE_PREFIX)
    return prepare_prefix(context, tree);
  if (tree->kind == TREE_INDEXED || tree->kind == TREE_COPIES)
    return prepare_indexed(context, tree);
  if (tree->kind == TREE_ASSERT)
    return prepare_value(context, part_of(tree, 0), compute_asserted);
  if (tree->kind == TREE_GUARD && word_is(tree->first - 1, "interrupt") &&
      compute_is_arithmetic(context, part_of(tree, 0)))
    refuse(context.design->result, tree->first[-1].span,
           "a timed `interrupt` is not supported; if this is a guard, write interrupt ([b] P)");
  uint64_t names = 0;
  VECTOR_EACH(part, &tree->parts)
    names |= (*part)->kind >= TREE_STOP     ? prepare_process(context, *part)
             : (*part)->kind == TREE_EVENTS ? prepare_value(context, *part, compute_events)
                                            : prepare_value(context, *part, compute_condition);
  return tree->kind == TREE_HIDE ? defer(context, tree, names) : names;
}

static void prepare_definition(Context context, const Definition *definition) {
  const Tree *tree = definition->tree;
  for (int i = 0; i < tree->parts.count - 1; i++)
    context = bind(context, part_of(tree, i));
  prepare_process(context, last_part(tree));
  if (!definition->alphabet)
    return;
  Tree *events = part_of(definition->alphabet, 0);
  prepare_value(context, events, compute_events);
  if (events->snippet->reads_cells)
    refuse(context.design->result, events->span, "an alphabet cannot depend on variables");
}

// An atom that is a condition becomes a TREE_NAME.
static void prepare_formula(Context context, Tree *formula) {
  const Design *design = context.design;
  if (formula->kind != TREE_EVENT) {
    VECTOR_EACH(part, &formula->parts)
      prepare_formula(context, *part);
    return;
  }
  const Tree *global = design_global(design, formula->text);
  bool is_event = g_hash_table_contains(design->events, formula->text);
  if (formula->end == formula->first + 1 &&
      (tree_says(formula, "true") || tree_says(formula, "false") ||
       (global && (global->kind == TREE_DEFINE || (global->kind == TREE_VARIABLE && !is_event)))))
    formula->kind = TREE_NAME;
  prepare_value(context, formula, formula->kind == TREE_NAME ? compute_condition : compute_event);
  if (formula->kind == TREE_EVENT && formula->snippet->reads_cells)
    refuse(design->result, formula->span, "an event in a formula must have constant parts");
  if (formula->kind == TREE_EVENT &&
      !g_hash_table_contains(design->events, shape_of(design, formula)) &&
      !word_is_among(formula->first, " init terminate tau "))
    result_note(
        design->result,
        "`%s`, in line %d, is neither a #define nor an event of the model, so it is never true",
        span_excerpt(formula->span, design->code->arena), place_of(formula->span).line);
}

static void prepare_claim(Context context, Tree *claim) {
  prepare_reference(context, part_of(claim, 0));
  if (tree_says(claim, "refines"))
    prepare_reference(context, part_of(claim, 1));
  if (tree_says(claim, "|="))
    prepare_formula(context, part_of(claim, 1));
  if (tree_says(claim, "reaches"))
    prepare_value(context, part_of(claim, 1), compute_condition);
  context.is_measure = true;
  if (claim->parts.count > 2)
    prepare_value(context, part_of(claim, 2), compute_value);
}

static uint64_t count_items(Context context, const Tree *array) {
  uint64_t count = 0;
  VECTOR_EACH(item, &array->parts)
    count += (*item)->kind == TREE_REPEAT ? compute_count(context, part_of(*item, 1), 0)
             : (*item)->kind == TREE_RANGE
                 ? 1 + llabs(compute_constant(context, part_of(*item, 1)) -
                             compute_constant(context, part_of(*item, 0)))
                 : 1;
  return count;
}

static bool looks_boolean(Context context, const Tree *value) {
  while (value && (value->kind == TREE_ARRAY || value->kind == TREE_REPEAT))
    value = value->parts.count ? part_of(value, 0) : NULL;
  value = value ? compute_expand(&context, value) : NULL;
  return value && (tree_says(value, "true") || tree_says(value, "false"));
}

static void lay_out(Context context, Datum *datum) {
  Design *design = context.design;
  const Tree *tree = datum->tree;
  bool is_channel = tree->kind == TREE_CHANNEL;
  datum->capacity = is_channel ? compute_count(context, part_of(tree, 0), 0) : 0;
  for (int i = is_channel; i < tree->parts.count; i++)
    ARENA_PUSH(design->code->arena, &datum->sizes, compute_count(context, part_of(tree, i), 0));
  if (!tree->parts.count && tree->initial && tree->initial->kind == TREE_ARRAY &&
      tree->initial->parts.count) {
    uint64_t count = count_items(context, tree->initial);
    ARENA_PUSH(design->code->arena, &datum->sizes, (int)MIN(count, INT32_MAX));
  }
  int64_t count = 1;
  VECTOR_EACH(size, &datum->sizes)
    count = MIN(count * *size, INT32_MAX);
  if (design->cell_count + count > DESIGN_MOST_CELLS)
    refuse(design->result, tree->span,
           "the variables and channels may have at most %d items in all", DESIGN_MOST_CELLS);
  datum->first_cell = design->cell_count;
  design->cell_count += datum->cell_count = (int)count;
  datum->is_boolean = looks_boolean(context, tree->initial);
}

static void enter(Design *design, GHashTable *table, Tree *declaration, int number) {
  const Tree *known = g_hash_table_lookup(table, declaration->text);
  if (known)
    refuse(design->result, declaration->span, "`%s` is already declared, at line %d",
           declaration->text, known->span.line);
  declaration->number = number;
  g_hash_table_insert(table, (char *)declaration->text, declaration);
}

static void declare(Design *design, Tree *declaration) {
  Arena *arena = design->code->arena;
  if (declaration->kind == TREE_CLAIM) {
    ARENA_PUSH(arena, &design->claims, declaration);
  } else if (declaration->kind == TREE_PROCESS) {
    enter(design, design->processes, declaration, design->definitions.count);
    ARENA_PUSH(arena, &design->definitions, (Definition){declaration, NULL});
  } else if (declaration->kind != TREE_ALPHABET) {
    enter(design, design->globals, declaration, design->data.count);
    if (declaration->kind != TREE_DEFINE)
      ARENA_PUSH(arena, &design->data,
                 (Datum){declaration, value_of_string(declaration->text), .only_grows = true});
  }
}

static void attach_alphabet(Design *design, const Tree *alphabet) {
  const Tree *process = g_hash_table_lookup(design->processes, alphabet->text);
  if (!process)
    refuse(design->result, alphabet->span, "there is no process `%s`", alphabet->text);
  Definition *definition = &design->definitions.items[process->number];
  if (definition->alphabet)
    refuse(design->result, alphabet->span, "`%s` already has an alphabet, at line %d",
           alphabet->text, definition->alphabet->span.line);
  definition->alphabet = alphabet;
}

void design_prepare(Design *design, const Trees *declarations) {
  Arena *arena = &design->result->arena;
  design->code = ARENA_NEW(arena, Code, 1);
  design->code->arena = arena;
  code_open_banks(design->code);
  design->first_name = code_add_slots(design->code, SLOT_PLAIN, DESIGN_MOST_NAMES);
  design->tau = value_of_string("tau");
  design->receiving = value_of_string("?");
  design->globals = g_hash_table_new(NULL, NULL);
  design->processes = g_hash_table_new(NULL, NULL);
  design->events = g_hash_table_new(NULL, NULL);
  design->known_snippets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  VECTOR_EACH(declaration, declarations)
    declare(design, *declaration);
  VECTOR_EACH(declaration, declarations)
    if ((*declaration)->kind == TREE_ALPHABET)
      attach_alphabet(design, *declaration);
  Context context = {design, .used_names = &(uint64_t){0}};
  VECTOR_EACH(datum, &design->data)
    lay_out(context, datum);
  VECTOR_EACH(datum, &design->data)
    datum->initializer = effect_initialize(context, datum);
  VECTOR_EACH(definition, &design->definitions)
    prepare_definition(context, definition);
  VECTOR_EACH(claim, &design->claims)
    prepare_claim(context, *claim);
  code_simplify(design->code);
  heap_settle_order(workspace.heap);
  machine_open(design->code);
}

void design_free(Design *design) {
  GHashTable **tables[] = {&design->globals, &design->processes, &design->events,
                           &design->known_snippets};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    g_clear_pointer(tables[i], g_hash_table_unref);
}
