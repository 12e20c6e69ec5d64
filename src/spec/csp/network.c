#include "spec/csp/network.h"

#include "base/lock.h"
#include "spec/csp/narrate.h"
#include "spec/value/refuse.h"

enum { MOST_LEAVES = 4096 };

typedef struct {
  Network *network;
  const Tree *reference;
  Maker maker;
  Cells cells;
  VECTOR(Value) leaves;
} Builder;

static Value add_leaf(Builder *builder, Value term, Leaf leaf) {
  Network *network = builder->network;
  ARENA_PUSH(&network->arena, &builder->leaves, term_settle(&builder->maker, term));
  ARENA_PUSH(&network->arena, &network->leaves, leaf);
  return TERM(TERM_LEAF, integer_value(network->first_leaf + builder->leaves.count - 1));
}

static Value flatten(Builder *builder, Value term, Leaf leaf) {
  Maker *maker = &builder->maker;
  TermKind kind = term_kind(term);
  Value whole = term;
  term_descend(maker);
  if (kind == TERM_CALL && closure_is_constant(term_part(term, 2))) {
    Value arguments = term_part(term_part(term, 2), 1);
    whole = flatten(
        builder, term_unfold(maker, term, arguments),
        (Leaf){narrate_call(maker->design, term, arguments), (int)(term_part(term, 1) >> 2)});
  } else if (kind == TERM_HIDE) {
    whole = term_with(term, 1, flatten(builder, term_part(term, 1), leaf));
  } else if ((kind == TERM_INTERLEAVE || kind == TERM_PARALLEL) &&
             builder->leaves.count + term_size(term) < MOST_LEAVES) {
    whole = value_of_items(VALUE_TUPLE, term_size(term), value_items(term));
    for (uint32_t i = TERM_FIRST_MEMBER; i < term_size(term); i++)
      value_items(whole)[i] = flatten(builder, term_part(term, i), leaf);
    if (kind == TERM_PARALLEL)
      value_items(whole)[1] = alphabet_owners(maker, term);
  } else {
    whole = add_leaf(builder, term, leaf);
  }
  maker->depth--;
  return value_intern(whole);
}

static void build(void *context) {
  Builder *builder = context;
  Network *network = builder->network;
  VECTOR_EACH(datum, &network->design->data) {
    builder->maker.place = datum->tree;
    node_evaluate(datum->initializer);
  }
  Value names[DESIGN_MOST_NAMES];
  network->skeleton = flatten(builder, term_make(&builder->maker, builder->reference, names),
                              (Leaf){builder->reference->text, builder->reference->number});
  network->started_cell = network->first_leaf + builder->leaves.count;
  network->cell_count = network->started_cell + 1;
  Value *values = ARENA_NEW(&network->arena, Value, network->cell_count);
  for (int i = 0; i < network->cell_count; i++)
    values[i] = i < network->first_leaf     ? builder->cells.values[i]
                : i < network->started_cell ? builder->leaves.items[i - network->first_leaf]
                                            : VALUE_FALSE;
  network->layout = layout_new(values, network->cell_count, false);
}

void network_open(Network *network, Session *session, const Design *design, const Tree *reference) {
  int count = design->cell_count + design->local_count;
  *network =
      (Network){{rover_open, rover_close, aims_initial, aims_expand, aims_check, .action_count = 1},
                session,
                design,
                .mishap.fault.ends_search = true,
                .first_leaf = count};
  VECTOR_EACH(datum, &design->data)
    network->model.has_keys |= datum->tree->is_hidden;
  Arena *arena = &network->arena;
  Builder *builder = ARENA_NEW(arena, Builder, 1);
  builder->network = network;
  builder->reference = reference;
  builder->maker.design = design;
  builder->cells =
      (Cells){ARENA_NEW(arena, Value, count), ARENA_NEW(arena, uint8_t, count),
              ARENA_NEW(arena, uint32_t, count), .written = ARENA_NEW(arena, uint32_t, count)};
  for (int i = 0; i < count; i++)
    builder->cells.values[i] = integer_value(0);
  workspace.cells = &builder->cells;
  if (workspace_try(build, builder))
    return;
  if (workspace.failure >= FAILURE_LIMIT)
    workspace_fail_again();
  refuse(session->result, narrate_blame(&builder->maker, reference)->span, "%s", workspace.message);
}

void network_close(Network *network) {
  g_clear_pointer(&network->layout, layout_free);
  labels_close(&network->labels);
  g_free(network->graph_labels);
  arena_free(&network->arena);
  *network = (Network){0};
}

Fault *network_fail(Network *network) {
  LOCKED(&network->lock);
  if (!network->mishap.message) {
    network->mishap.kind = workspace.failure;
    network->mishap.message = arena_print(&network->arena, "%s", workspace.message);
  }
  return &network->mishap.fault;
}
