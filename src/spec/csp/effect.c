// effect.c: lowers the variables and the statements of CSP#.
#include "spec/csp/compute.h"

#include "spec/value/refuse.h"

static Node *number(Context context, const Tree *tree, int value) {
  return compute_literal(context, tree, integer_value(value));
}

static Node *native(Context context, const Tree *tree, const char *name, int arity,
                    Node **operands) {
  return compute_native(context, tree, operations_find("", name, arity), operands);
}

// Evaluates `first`, and then `second` for the result.
static Node *then(Context context, const Tree *tree, Node *first, Node *second) {
  return compute_add(context, tree,
                     (Node){.slot = code_add_slots(context.design->code, SLOT_PLAIN, 1),
                            (Node *[]){first, second},
                            2,
                            NODE_BIND});
}

// One index alone may run through all the items of an array with several.
Node *effect_cell(Context context, const Tree *place, const Datum *datum, Tree *const *indices,
                  int count) {
  if (count != datum->sizes.count && (count != 1 || !datum->sizes.count))
    refuse(context.design->result, place->span, "`%s` takes %d %s, not %d", datum->tree->text,
           datum->sizes.count, datum->sizes.count == 1 ? "index" : "indices", count);
  Node *offset = NULL;
  for (int i = 0; i < count; i++) {
    Node *size = number(context, place, count == 1 ? datum->cell_count : datum->sizes.items[i]);
    Node *index = COMPUTE(context, place, NODE_INDEX, compute_value(context, indices[i]), size);
    offset = i ? COMPUTE(context, place, NODE_ADD,
                         COMPUTE(context, place, NODE_MULTIPLY, offset, size), index)
               : index;
  }
  Node *first = number(context, place, datum->first_cell);
  return offset ? COMPUTE(context, place, NODE_ADD, offset, first) : first;
}

// A variable with its indices. Local variables keep an array in one cell.
typedef struct {
  Context context; // Of the variable's name.
  const Tree *name;
  Datum *datum;
  const Name *local;
  Tree *const *indices;
  int index_count;
} Location;

static Location locate(Context context, const Tree *place) {
  bool has_indices = place->kind == TREE_INDEX;
  Location location = {context, .indices = has_indices ? place->parts.items + 1 : NULL,
                       has_indices ? place->parts.count - 1 : 0};
  location.name = compute_expand(&location.context, has_indices ? part_of(place, 0) : place);
  if (location.name->kind != TREE_NAME)
    return location;
  const Name *name = compute_find(location.context.names, location.name->text);
  const Tree *global = name ? NULL : design_global(context.design, location.name->text);
  if (global && global->kind == TREE_CHANNEL)
    refuse(context.design->result, place->span,
           "`%s` is a channel; look at it with call(ccount, %s) or the like", global->text,
           global->text);
  location.local = name && name->kind == NAME_LOCAL ? name : NULL;
  location.datum = global ? &context.design->data.items[global->number] : NULL;
  return location;
}

static Node *flat_index(Context context, const Tree *place, const Location *location) {
  const Tree *declaration = location->local ? location->local->tree : NULL;
  if (location->index_count > 1 &&
      (!declaration || declaration->parts.count != location->index_count))
    refuse(context.design->result, place->span, "this array takes one index");
  Node *offset = compute_value(context, location->indices[0]);
  for (int i = 1; i < location->index_count; i++) {
    Node *size =
        number(context, place, compute_count(location->context, part_of(declaration, i), 1));
    offset = COMPUTE(
        context, place, NODE_ADD, COMPUTE(context, place, NODE_MULTIPLY, offset, size),
        COMPUTE(context, place, NODE_INDEX, compute_value(context, location->indices[i]), size));
  }
  return offset;
}

static Node *whole_cell(Context context, const Tree *place, const Location *location) {
  return number(context, place,
                location->local ? location->local->number : location->datum->first_cell);
}

// To leave out of the state what decides a step or a verdict could make that verdict wrong.
static void check_read(Context context, const Tree *place, const Datum *datum) {
  Tree *variable = g_hash_table_lookup(context.design->globals, datum->tree->text);
  if (context.is_initial && !datum->initializer)
    refuse(context.design->result, place->span, "`%s` has no value yet; declare it earlier",
           variable->text);
  if (!variable->is_hidden || context.is_program || context.is_initial || context.is_measure)
    return;
  variable->is_hidden = false;
  result_note(context.design->result,
              "the hvar `%s` is read outside a program, in line %d, so it counts as a var",
              variable->text, place_of(place->span).line);
}

Node *effect_read(Context context, const Tree *place) {
  Location location = locate(context, place);
  const Datum *datum = location.datum;
  if (datum)
    check_read(context, place, datum);
  if (datum && datum->sizes.count && !location.index_count)
    return native(context, place, "load", 2,
                  (Node *[]){whole_cell(context, place, &location),
                             number(context, place, datum->cell_count)});
  if (datum && datum->sizes.count)
    return COMPUTE(context, place, NODE_LOAD,
                   effect_cell(context, place, datum, location.indices, location.index_count));
  Node *whole = datum || location.local
                    ? COMPUTE(context, place, NODE_LOAD, whole_cell(context, place, &location))
                    : compute_value(location.context, location.name);
  return location.index_count ? native(context, place, "item", 2,
                                       (Node *[]){whole, flat_index(context, place, &location)})
                              : whole;
}

static Node *within_range(Context context, const Tree *place, const Datum *datum, Node *value) {
  if (!datum || (!datum->tree->least && !datum->tree->greatest))
    return value;
  Context global = context;
  global.names = NULL;
  global.is_program = false;
  const Tree *least = datum->tree->least, *greatest = datum->tree->greatest;
  return native(
      context, place, "within", 4,
      (Node *[]){value, least ? compute_value(global, least) : number(context, place, INT32_MIN),
                 greatest ? compute_value(global, greatest) : number(context, place, INT32_MAX),
                 compute_literal(context, place, value_of_string(datum->tree->text))});
}

static Node *write_datum(Context context, const Tree *place, const Datum *datum, Node *value) {
  Node *first = number(context, place, datum->first_cell);
  return datum->sizes.count
             ? native(context, place, "store", 3,
                      (Node *[]){value, first, number(context, place, datum->cell_count)})
             : COMPUTE(context, place, NODE_STORE, value, first);
}

Node *effect_write(Context context, const Tree *place, Node *value) {
  place = compute_expand(&context, place);
  Location location = locate(context, place);
  const Datum *datum = location.datum;
  if (!datum && !location.local) {
    compute_value(location.context, location.name);
    refuse(context.design->result, place->span, "`%s` cannot be changed: it is not a variable",
           span_excerpt(place->span, context.design->code->arena));
  }
  if (!context.is_program)
    refuse(context.design->result, place->span,
           "a variable can be changed only in an event's program; to compare, write `==`");
  value = within_range(context, place, datum, value);
  if (datum && !location.index_count)
    return write_datum(context, place, datum, value);
  if (datum && datum->sizes.count)
    return COMPUTE(context, place, NODE_STORE, value,
                   effect_cell(context, place, datum, location.indices, location.index_count));
  Node *cell = whole_cell(context, place, &location);
  return location.index_count
             ? native(context, place, "replace", 3,
                      (Node *[]){value, cell, flat_index(context, place, &location)})
             : COMPUTE(context, place, NODE_STORE, value, cell);
}

static bool only_adds(Context context, const Tree *assignment, const char *name) {
  const Tree *sum = assignment->kind == TREE_ASSIGN ? part_of(assignment, 1) : NULL;
  if (!sum)
    return tree_says(assignment, "++");
  return sum->kind == TREE_BINARY && tree_says(sum, "+") && part_of(sum, 0)->text == name &&
         compute_expand(&context, part_of(sum, 1))->kind == TREE_NUMBER;
}

// As with PAT, x++ is x = x + 1, and has the new value.
Node *effect_assign(Context context, const Tree *tree) {
  const Tree *place = part_of(tree, 0);
  Context inside = context;
  Datum *datum = locate(inside, compute_expand(&inside, place)).datum;
  if (datum)
    datum->only_grows &= only_adds(context, tree, place->text);
  Node *value = tree->kind == TREE_ASSIGN
                    ? compute_value(context, part_of(tree, 1))
                    : COMPUTE(context, tree, tree_says(tree, "++") ? NODE_ADD : NODE_SUBTRACT,
                              compute_value(context, place), number(context, tree, 1));
  return effect_write(context, place, value);
}

static Node *first_value(Context context, const Tree *variable, int count) {
  Node *value = variable->initial ? compute_value(context, variable->initial)
                : variable->sign  ? objects_new(context, variable, variable->sign)
                                  : number(context, variable, 0);
  if (!variable->parts.count)
    return value;
  return native(context, variable, "fill", 2, (Node *[]){value, number(context, variable, count)});
}

Node *effect_initialize(Context context, const Datum *datum) {
  const Tree *tree = datum->tree;
  if (tree->kind == TREE_CHANNEL) {
    Node *empty = compute_literal(context, tree, value_new(VALUE_TUPLE, 0, VALUE_NONE));
    Node *queues = native(context, tree, "repeat", 2,
                          (Node *[]){empty, number(context, tree, datum->cell_count)});
    return write_datum(context, tree, datum, datum->sizes.count ? queues : empty);
  }
  context.is_initial = true;
  Node *value = first_value(context, tree, datum->cell_count);
  return write_datum(context, tree, datum, within_range(context, tree, datum, value));
}

static Node *declare(Context *context, const Tree *variable) {
  int64_t count = 1;
  VECTOR_EACH(size, &variable->parts)
    count = MIN(count * compute_count(*context, *size, 1), DESIGN_MOST_CELLS);
  int cell = context->design->cell_count + context->design->local_count++;
  Node *store = COMPUTE(*context, variable, NODE_STORE, first_value(*context, variable, (int)count),
                        number(*context, variable, cell));
  *context = compute_bind(*context, (Name){variable->text, NAME_LOCAL, cell, .tree = variable});
  return store;
}

static Node *effect_of_block(Context context, const Tree *block) {
  Node **statements = ARENA_NEW(context.design->code->arena, Node *, block->parts.count);
  Node *done = compute_literal(context, block, VALUE_TRUE);
  for (int i = 0; i < block->parts.count; i++) {
    const Tree *statement = part_of(block, i);
    statements[i] = statement->kind == TREE_VARIABLE
                        ? then(context, statement, declare(&context, statement), done)
                        : effect_of(context, statement);
  }
  return compute_add(context, block, (Node){.operands = statements, block->parts.count, NODE_AND});
}

Node *effect_of(Context context, const Tree *statement) {
  workspace_poll();
  context.is_program = true;
  statement = compute_expand(&context, statement);
  if (statement->kind == TREE_BLOCK)
    return effect_of_block(context, statement);
  Node *done = compute_literal(context, statement, VALUE_TRUE);
  if (statement->kind != TREE_BRANCH && statement->kind != TREE_WHILE)
    return then(context, statement,
                statement->kind == TREE_VARIABLE ? declare(&context, statement)
                : statement->kind == TREE_METHOD ? objects_statement(context, statement)
                                                 : compute_value(context, statement),
                done);
  Node *condition = compute_condition(context, part_of(statement, 0));
  Node *body = effect_of(context, part_of(statement, 1));
  if (statement->kind == TREE_BRANCH)
    return COMPUTE(context, statement, NODE_IF, condition, body,
                   statement->parts.count > 2 ? effect_of(context, part_of(statement, 2)) : done);
  Node *turn = COMPUTE(context, statement, NODE_AND, condition, body);
  return compute_add(context, statement,
                     (Node){.slot = code_add_slots(context.design->code, SLOT_PLAIN, 2),
                            &turn,
                            1,
                            NODE_NATIVE,
                            .native = operations_find("", "while", 1)});
}
