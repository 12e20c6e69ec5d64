#include "spec/csp/compute.h"

#include "base/suggest.h"
#include "spec/value/refuse.h"

enum { MOST_NESTED_MACROS = 1000 };

const Name *compute_find(const Name *names, const char *text) {
  while (names && names->text != text)
    names = names->outer;
  return names;
}

Context compute_bind(Context context, Name name) {
  name.outer = context.names;
  context.names = arena_copy(context.design->code->arena, &name, sizeof name);
  return context;
}

Node *compute_add(Context context, const Tree *tree, Node node) {
  node.span = tree->span;
  return code_add(context.design->code, node);
}

Node *compute_literal(Context context, const Tree *tree, Value value) {
  return compute_add(context, tree,
                     (Node){.cell = code_add_slots(context.design->code, SLOT_PLAIN, 1),
                            .kind = NODE_LITERAL,
                            .value = value_intern(value)});
}

Node *compute_native(Context context, const Tree *tree, const Native *native, Node **operands) {
  return compute_add(context, tree,
                     (Node){.operands = operands, native->arity, NODE_NATIVE, .native = native});
}

static Context enter_macro(Context context, const Tree *use, const Tree *define) {
  int count = use->kind == TREE_CALL ? use->parts.count : 0;
  if (count != define->parts.count - 1)
    refuse(context.design->result, use->span, "`%s` takes %d argument%s, not %d%s", use->text,
           define->parts.count - 1, define->parts.count == 2 ? "" : "s", count,
           use->kind == TREE_CALL ? "" : "; use it with `call`");
  if (context.depth == MOST_NESTED_MACROS)
    refuse(context.design->result, use->span, "`%s` is defined in terms of itself", use->text);
  Context inside = context;
  inside.names = NULL;
  inside.depth++;
  for (int i = 0; i < count; i++)
    inside = compute_bind(inside, (Name){part_of(define, i)->text, NAME_ARGUMENT,
                                         .tree = part_of(use, i), context.names});
  return inside;
}

const Tree *compute_expand(Context *context, const Tree *tree) {
  while (tree->kind == TREE_NAME || tree->kind == TREE_CALL) {
    const Name *name = tree->kind == TREE_NAME ? compute_find(context->names, tree->text) : NULL;
    const Tree *define = name ? NULL : design_global(context->design, tree->text);
    if (name && name->kind == NAME_ARGUMENT) {
      context->names = name->scope;
      tree = name->tree;
    } else if (define && define->kind == TREE_DEFINE) {
      *context = enter_macro(*context, tree, define);
      tree = last_part(define);
    } else {
      break;
    }
  }
  return tree;
}

static _Noreturn void refuse_unknown(Context context, const Tree *tree) {
  Suggestion suggestion = {.wanted = tree->text};
  for (const Name *name = context.names; name; name = name->outer)
    suggestion_consider(&suggestion, name->text);
  GHashTableIter globals;
  g_hash_table_iter_init(&globals, context.design->globals);
  for (void *name; g_hash_table_iter_next(&globals, &name, NULL);)
    suggestion_consider(&suggestion, name);
  refuse(context.design->result, tree->span, "`%s` is not declared%s%s%s", tree->text,
         suggestion.best ? "; did you mean `" : "", suggestion.best ? suggestion.best : "",
         suggestion.best ? "`?" : "");
}

static Node *compute_name(Context context, const Tree *tree) {
  const Name *name = compute_find(context.names, tree->text);
  if (!name && (tree_says(tree, "true") || tree_says(tree, "false")))
    return compute_literal(context, tree, integer_value(tree_says(tree, "true")));
  if (!name && !design_global(context.design, tree->text))
    refuse_unknown(context, tree);
  if (!name || name->kind == NAME_LOCAL)
    return effect_read(context, tree);
  bool is_of_process = name->kind == NAME_OF_PROCESS;
  *context.used_names |= is_of_process ? 1ULL << name->number : 0;
  return compute_add(context, tree,
                     (Node){.cell = name->number + (is_of_process ? context.design->first_name : 0),
                            .kind = NODE_BOUND,
                            .name = name->text});
}

static Node *compute_number(Context context, const Tree *tree) {
  gint64 number;
  if (!g_ascii_string_to_signed(tree->text, 10, 0, INT32_MAX, &number, NULL))
    refuse(context.design->result, tree->span, "this number does not fit in 32 bits");
  return compute_literal(context, tree, integer_value(number));
}

typedef struct {
  const Node *node;
  int64_t number;
} Constant;

static void evaluate_constant(void *context) {
  Constant *constant = context;
  constant->number = integer_of(node_evaluate(constant->node));
}

int64_t compute_constant(Context context, const Tree *tree) {
  Constant constant = {.node = compute_value(context, tree)};
  if (!node_is_constant(constant.node))
    refuse(context.design->result, tree->span, "this must be a constant");
  machine_open(context.design->code);
  if (!workspace_try(evaluate_constant, &constant))
    refuse(context.design->result, tree->span, "%s", workspace.message);
  return constant.number;
}

int compute_count(Context context, const Tree *tree, int least) {
  int64_t number = compute_constant(context, tree);
  if (number < least || number > DESIGN_MOST_CELLS)
    refuse(context.design->result, tree->span, "this must be from %d to %d", least,
           DESIGN_MOST_CELLS);
  return (int)number;
}

static Node *tuple_of(Context context, const Tree *tree, Node **items, int count) {
  return compute_add(context, tree, (Node){.operands = items, count, NODE_TUPLE});
}

// In a set, a range that ends before it begins is empty. In an array it descends.
Node *compute_tuple(Context context, const Tree *tree) {
  Node **items = ARENA_NEW(context.design->code->arena, Node *, tree->parts.count), *whole = NULL;
  int count = 0;
  VECTOR_EACH(each, &tree->parts) {
    const Tree *item = *each;
    if (item->kind != TREE_RANGE && item->kind != TREE_REPEAT) {
      items[count++] = compute_value(context, item);
      continue;
    }
    const char *name = item->kind == TREE_REPEAT ? "repeat"
                       : tree->kind == TREE_SET  ? "ascend"
                                                 : "range";
    Node *ends[] = {compute_value(context, part_of(item, 0)),
                    compute_value(context, part_of(item, 1))};
    Node *run = compute_native(context, item, operations_find("", name, 2), ends);
    run =
        count ? COMPUTE(context, tree, NODE_JOIN, tuple_of(context, tree, items, count), run) : run;
    whole = whole ? COMPUTE(context, tree, NODE_JOIN, whole, run) : run;
    count = 0;
  }
  Node *rest = tuple_of(context, tree, items, count);
  return whole ? COMPUTE(context, tree, NODE_JOIN, whole, rest) : rest;
}

// Loops over the tree's binders from one on, around its last part.
static Node *compute_loops(Context context, const Tree *tree, int index, NodeKind kind) {
  const Tree *binder = part_of(tree, index);
  if (binder->kind != TREE_BINDER)
    return kind == NODE_GATHER ? COMPUTE(context, tree, NODE_TUPLE, compute_event(context, binder))
                               : compute_condition(context, binder);
  Node *members = compute_tuple(context, part_of(binder, 0));
  Node *set = compute_native(context, binder, operations_find("", "set", 1), &members);
  int slot = code_add_slots(context.design->code, SLOT_PLAIN, 3);
  Node *body =
      compute_loops(compute_bind(context, (Name){binder->text, NAME_BOUND, .number = slot}), tree,
                    index + 1, kind);
  Node *loop = compute_add(context, tree, (Node){.slot = slot, (Node *[]){set, body}, 2, kind});
  return kind == NODE_GATHER
             ? compute_native(context, tree, operations_find("", "flatten", 1), &loop)
             : loop;
}

const char *compute_sign(const Design *design, const Tree *event) {
  const Tree *channel = design_global(design, event->text);
  bool is_queue =
      channel && channel->kind == TREE_CHANNEL && design->data.items[channel->number].capacity;
  return is_queue && event->sign ? event->sign : "";
}

const char *compute_shape(const char *name, bool has_index, const char *sign, int part_count) {
  g_autofree char *shape =
      g_strdup_printf("%s%s%s/%d", name, has_index ? "[]" : "", sign, part_count);
  return g_intern_string(shape);
}

Node *compute_event(Context context, const Tree *event) {
  Node **items =
      ARENA_NEW(context.design->code->arena, Node *, EVENT_FIRST_PART + event->parts.count);
  items[EVENT_NAME] = compute_literal(context, event, value_of_string(event->text));
  items[EVENT_SIGN] =
      compute_literal(context, event, value_of_string(compute_sign(context.design, event)));
  items[EVENT_INDEX] = event->index ? compute_value(context, event->index)
                                    : compute_literal(context, event, integer_value(-1));
  for (int i = 0; i < event->parts.count; i++)
    items[EVENT_FIRST_PART + i] = compute_value(context, part_of(event, i));
  return tuple_of(context, event, items, EVENT_FIRST_PART + event->parts.count);
}

Node *compute_events(Context context, const Tree *events) {
  Node **lists = ARENA_NEW(context.design->code->arena, Node *, events->parts.count);
  for (int i = 0; i < events->parts.count; i++)
    lists[i] = compute_loops(context, part_of(events, i), 0, NODE_GATHER);
  Node *all = tuple_of(context, events, lists, events->parts.count);
  return compute_native(context, events, operations_find("", "flatten", 1), &all);
}

static const struct {
  const char *text;
  NodeKind kind;
  bool is_condition;
} OPERATORS[] = {
    {"||", NODE_OR, true},     {"&&", NODE_AND, true},      {"xor", NODE_UNEQUAL, true},
    {"==", NODE_EQUAL, true},  {"!=", NODE_UNEQUAL, true},  {"<", NODE_LESS, true},
    {">", NODE_GREATER, true}, {"<=", NODE_AT_MOST, true},  {">=", NODE_AT_LEAST, true},
    {"+", NODE_ADD, false},    {"-", NODE_SUBTRACT, false}, {"*", NODE_MULTIPLY, false},
    {"%", NODE_MODULO, false}, {NULL, NODE_NATIVE, false},
};
enum { CONNECTIVES = 3 };

static int operator_of(const Tree *binary) {
  int row = 0;
  while (OPERATORS[row].text && !tree_says(binary, OPERATORS[row].text))
    row++;
  return row;
}

static bool is_condition(const Tree *tree) {
  return tree->kind == TREE_FOLD || (tree->kind == TREE_UNARY && tree_says(tree, "!")) ||
         (tree->kind == TREE_BINARY && OPERATORS[operator_of(tree)].is_condition);
}

static Node *compute_binary(Context context, const Tree *tree) {
  int row = operator_of(tree);
  Node *(*compute)(Context, const Tree *) = row < CONNECTIVES ? compute_condition : compute_value;
  Node *left = compute(context, part_of(tree, 0)), *right = compute(context, part_of(tree, 1));
  return OPERATORS[row].text ? COMPUTE(context, tree, OPERATORS[row].kind, left, right)
                             : compute_native(context, tree, operations_find("", tree->text, 2),
                                              (Node *[]){left, right});
}

Node *compute_condition(Context context, const Tree *tree) {
  workspace_poll();
  tree = compute_expand(&context, tree);
  if (!is_condition(tree))
    return COMPUTE(context, tree, NODE_UNEQUAL, compute_value(context, tree),
                   compute_literal(context, tree, integer_value(0)));
  if (tree->kind == TREE_FOLD)
    return compute_loops(context, tree, 0, tree_says(tree, "&&") ? NODE_FORALL : NODE_EXISTS);
  if (tree->kind == TREE_UNARY)
    return COMPUTE(context, tree, NODE_NOT, compute_condition(context, part_of(tree, 0)));
  return compute_binary(context, tree);
}

bool compute_is_arithmetic(Context context, const Tree *tree) {
  tree = compute_expand(&context, tree);
  if (tree->kind != TREE_NAME)
    return tree->kind == TREE_NUMBER ||
           (tree->kind == TREE_BINARY && !is_condition(tree) && !strchr("&|^", *tree->text));
  const Tree *global = design_global(context.design, tree->text);
  return compute_find(context.names, tree->text) ||
         (global && !context.design->data.items[global->number].is_boolean);
}

static Node *compute_unary(Context context, const Tree *tree) {
  if (tree_says(tree, "-") && tree_says(part_of(tree, 0), "2147483648"))
    return compute_literal(context, tree, integer_value(INT32_MIN));
  Node *operand = compute_value(context, part_of(tree, 0));
  return tree_says(tree, "-") ? COMPUTE(context, tree, NODE_NEGATE, operand) : operand;
}

static Node *compute_new(Context context, const Tree *tree) {
  return objects_new(context, tree, tree->text);
}

Node *compute_value(Context context, const Tree *tree) {
  static Node *(*const forms[TREE_CLAIM + 1])(Context, const Tree *) = {
      [TREE_NUMBER] = compute_number, [TREE_NAME] = compute_name,
      [TREE_UNARY] = compute_unary,   [TREE_BINARY] = compute_binary,
      [TREE_ASSIGN] = effect_assign,  [TREE_STEP] = effect_assign,
      [TREE_INDEX] = effect_read,     [TREE_CALL] = objects_function,
      [TREE_METHOD] = objects_method, [TREE_NEW] = compute_new,
      [TREE_ARRAY] = compute_tuple,
  };
  workspace_poll();
  tree = compute_expand(&context, tree);
  if (is_condition(tree))
    return COMPUTE(context, tree, NODE_IF, compute_condition(context, tree),
                   compute_literal(context, tree, integer_value(1)),
                   compute_literal(context, tree, integer_value(0)));
  if (!forms[tree->kind])
    refuse(context.design->result, tree->span, "this is a statement, but a value is wanted");
  return forms[tree->kind](context, tree);
}
