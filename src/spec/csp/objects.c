// objects.c: lowers the methods of List, Set, Queue and Stack, and the functions that `call` knows.
#include "spec/csp/compute.h"

#include "spec/value/refuse.h"

// Each is a tuple. That of a Set is in ascending order.
Node *objects_new(Context context, const Tree *tree, const char *type) {
  if (!g_strv_contains((const char *const[]){"List", "Set", "Queue", "Stack", NULL}, type))
    refuse(context.design->result, tree->span,
           "the C# type `%s` is not supported; List, Set, Queue and Stack are built in", type);
  if (tree->kind == TREE_NEW && tree->parts.count)
    refuse(context.design->result, tree->span, "a new %s takes no arguments", type);
  return compute_literal(context, tree, value_new(VALUE_TUPLE, 0, VALUE_NONE));
}

static const char *type_of(Context context, const Tree *object) {
  object = compute_expand(&context, object->kind == TREE_INDEX ? part_of(object, 0) : object);
  const Name *name = compute_find(context.names, object->text);
  const Tree *variable = name ? name->tree : design_global(context.design, object->text);
  if (variable && variable->kind == TREE_VARIABLE && !variable->sign && variable->initial &&
      variable->initial->kind == TREE_NEW)
    return variable->initial->text;
  return variable && variable->kind == TREE_VARIABLE ? variable->sign : NULL;
}

static Node *apply(Context context, const Tree *call, const Native *native) {
  Node **operands = ARENA_NEW(context.design->code->arena, Node *, call->parts.count);
  for (int i = 0; i < call->parts.count; i++)
    operands[i] = compute_value(context, part_of(call, i));
  return compute_native(context, call, native, operands);
}

// A method that changes its object is listed with "=" before its name.
static const Native *find_method(Context context, const Tree *call, const char *prefix) {
  const char *type = type_of(context, part_of(call, 0));
  const char *name = arena_print(context.design->code->arena, "%s%s", prefix, call->text);
  const Native *native = operations_find("any", name, call->parts.count);
  // A parameter has no declared type, but no two types have a query of one name.
  static const char *const types[] = {"List", "Set", "Queue", "Stack"};
  for (size_t i = 0; !native && i < G_N_ELEMENTS(types); i++)
    if (type ? !strcmp(type, types[i]) : !*prefix)
      native = operations_find(types[i], name, call->parts.count);
  return native;
}

Node *objects_method(Context context, const Tree *call) {
  const Native *native = find_method(context, call, "");
  if (native)
    return apply(context, call, native);
  compute_value(context, part_of(call, 0));
  if (find_method(context, call, "="))
    refuse(context.design->result, call->span,
           "`%s` has no value; it can only be a statement in an event's program", call->text);
  const char *type = type_of(context, part_of(call, 0));
  refuse(context.design->result, call->span, "there is no method `%s` with %d argument%s for %s%s",
         call->text, call->parts.count - 1, call->parts.count == 2 ? "" : "s", type ? "a " : "",
         type ? type : "what is not declared as in `var<List> x;`");
}

Node *objects_statement(Context context, const Tree *call) {
  const Native *native = find_method(context, call, "=");
  return native ? effect_write(context, part_of(call, 0), apply(context, call, native))
                : objects_method(context, call);
}

static Node *compute_channel_function(Context context, const Tree *call, const Native *native) {
  const Tree *place = compute_expand(&context, part_of(call, 0));
  bool has_index = place->kind == TREE_INDEX;
  const Tree *channel =
      design_global(context.design, (has_index ? part_of(place, 0) : place)->text);
  if (!channel || channel->kind != TREE_CHANNEL)
    refuse(context.design->result, place->span, "`%s` wants a channel", call->text);
  const Datum *datum = &context.design->data.items[channel->number];
  Node *cell = effect_cell(context, place, datum, place->parts.items + has_index,
                           has_index ? place->parts.count - 1 : 0);
  return compute_native(context, call, native,
                        (Node *[]){COMPUTE(context, call, NODE_LOAD, cell),
                                   compute_literal(context, call, integer_value(datum->capacity))});
}

Node *objects_function(Context context, const Tree *call) {
  const Native *native = operations_find("channel", call->text, call->parts.count + 1);
  if (native)
    return compute_channel_function(context, call, native);
  if (!(native = operations_find("Math", call->text, call->parts.count)))
    refuse(context.design->result, call->span,
           "there is no macro or built-in function `%s` with %d argument%s; a C# method of your "
           "own is not supported",
           call->text, call->parts.count, call->parts.count == 1 ? "" : "s");
  return apply(context, call, native);
}
