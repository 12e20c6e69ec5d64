#include "spec/native/emit.h"

// The compiler's time grows faster than a function's size.
enum { MOST_FUNCTION_NODES = 400 };

#define AS_NAME(name, meaning) [NODE_##name] = #name,
static const char *const PRIMITIVES[NODE_KIND_COUNT] = {EACH_UNARY(AS_NAME) EACH_BINARY(AS_NAME)};

#define WRITE(...) g_string_append_printf(emitter->text, __VA_ARGS__)

void emitter_open(Emitter *emitter, const Code *code) {
  *emitter = (Emitter){code, g_string_new(""), g_new0(int, code->nodes.count),
                       g_new0(bool, code->nodes.count), .steps = g_hash_table_new(NULL, NULL)};
  // Lowering leaves nodes behind, whose operands are not really shared.
  VECTOR(const Node *) reached = {0};
  VECTOR_EACH(root, &code->roots)
    VECTOR_PUSH(&reached, *root);
  while (reached.count) {
    const Node *node = reached.items[--reached.count];
    if (emitter->uses[node->number]++)
      continue;
    for (int i = 0; i < node->count; i++)
      VECTOR_PUSH(&reached, node->operands[i]);
    if (node->kind == NODE_CALL)
      VECTOR_PUSH(&reached, node->function->body);
  }
  VECTOR_FREE(&reached);
}

void emitter_close(Emitter *emitter) {
  g_string_free(emitter->text, true);
  g_free(emitter->uses);
  g_free(emitter->is_taken);
  g_hash_table_unref(emitter->steps);
  VECTOR_FREE(&emitter->waiting);
  VECTOR_FREE(&emitter->units);
  VECTOR_FREE(&emitter->bound);
}

// The interpreter keeps the others, whose work is mostly in the runtime anyway.
static bool has_own_code(const Node *node) {
  NodeKind kind = node->kind;
  return (kind >= NODE_LET && kind <= NODE_EXISTS) || (kind >= NODE_SET && kind <= NODE_RECORD) ||
         kind == NODE_SELECT || PRIMITIVES[kind];
}

static void want(Emitter *emitter, const Node *node) {
  if (!emitter->is_taken[node->number] && node->kind != NODE_ONCE)
    VECTOR_PUSH(&emitter->waiting, node);
  emitter->is_taken[node->number] = true;
}

// Each of these writes statements that leave the node's value in the temporary `to`.
static void write_into(Emitter *emitter, const Node *node, int to);

static int write_operand(Emitter *emitter, const Node *node, int index) {
  int temporary = ++emitter->temporaries;
  WRITE("Value t%d;\n", temporary);
  write_into(emitter, node->operands[index], temporary);
  return temporary;
}

static bool is_in_variable(const Emitter *emitter, int slot) {
  VECTOR_EACH(bound, &emitter->bound)
    if (*bound == slot)
      return true;
  return false;
}

static void write_leaf(Emitter *emitter, const Node *node, int to) {
  const Node *constant = node->kind == NODE_ONCE ? node->operands[0] : node;
  if (constant->kind == NODE_LITERAL && !value_is_object(constant->value))
    WRITE("t%d = %uU;\n", to, (Value)constant->value);
  else if (node->kind == NODE_BOUND && is_in_variable(emitter, node->cell))
    WRITE("t%d = v%d;\n", to, node->cell);
  else if (emitter->code->slot_kinds.items[node->cell] == SLOT_CURRENT)
    WRITE("t%d = slots[%d];\n", to, node->cell);
  else
    WRITE("if (!(t%d = slots[%d])) t%d = runtime_run(%d);\n", to, node->cell, to, node->number);
}

static void write_junction(Emitter *emitter, const Node *node, int to) {
  WRITE("t%d = %s;\ndo {\n", to, node->kind == NODE_AND ? "VALUE_TRUE" : "VALUE_FALSE");
  for (int i = 0; i < node->count; i++) {
    write_into(emitter, node->operands[node->kind == NODE_SQUARE ? 1 - i : i], to);
    WRITE("if (%svalue_truth(t%d)) break;\n", node->kind == NODE_AND ? "!" : "", to);
  }
  WRITE("} while (0);\n");
}

static void write_if(Emitter *emitter, const Node *node, int to) {
  int condition = write_operand(emitter, node, 0);
  WRITE("if (value_truth(t%d)) {\n", condition);
  write_into(emitter, node->operands[1], to);
  WRITE("} else {\n");
  write_into(emitter, node->operands[2], to);
  WRITE("}\n");
}

static void write_in_scope(Emitter *emitter, const Node *node, int to) {
  VECTOR_PUSH(&emitter->bound, node->slot);
  write_into(emitter, node->operands[1], to);
  emitter->bound.count--;
}

static void write_bind(Emitter *emitter, const Node *node, int to) {
  int value = write_operand(emitter, node, 0);
  WRITE("{ Value v%d = slots[%d] = t%d;\n", node->slot, node->slot, value);
  write_in_scope(emitter, node, to);
  WRITE("}\n");
}

static void write_quantifier(Emitter *emitter, const Node *node, int to) {
  bool is_forall = node->kind == NODE_FORALL;
  int set = write_operand(emitter, node, 0), slot = node->slot;
  WRITE("{ SetCursor cursor = set_cursor(t%d);\nScope scope = scope_open();\n", set);
  WRITE("t%d = %s;\n", to, is_forall ? "VALUE_TRUE" : "VALUE_FALSE");
  WRITE("for (Value v%d; (v%d = slots[%d] = set_next(&cursor)); scope_tidy(&scope)) {\n", slot,
        slot, slot);
  write_in_scope(emitter, node, to);
  WRITE("if (%svalue_truth(t%d)) break;\n}\nscope_close(&scope); }\n", is_forall ? "!" : "", to);
}

static void write_let(Emitter *emitter, const Node *node, int to) {
  for (int i = 0; i < node->slots.count; i++)
    WRITE("slots[%d] = VALUE_NONE, slots[%d] = workspace.top;\n", node->slots.items[i],
          node->slots.items[i] + 1);
  write_into(emitter, node->operands[0], to);
}

static void write_object(Emitter *emitter, const Node *node, int to) {
  int object = ++emitter->temporaries;
  WRITE("Value t%d = value_new(%d, %d, ", object,
        node->kind == NODE_SET     ? VALUE_SET
        : node->kind == NODE_TUPLE ? VALUE_TUPLE
                                   : VALUE_FUNCTION,
        node->count);
  if (node->kind == NODE_RECORD)
    WRITE("runtime_domain(%d));\n", node->number);
  else
    WRITE("VALUE_NONE);\n");
  for (int i = 0; i < node->count; i++) {
    int item = write_operand(emitter, node, i);
    WRITE("value_items(t%d)[%d] = t%d;\n", object, i, item);
  }
  if (node->kind == NODE_SET && node->count > 1)
    WRITE("t%d = set_of_list(&(ValueList){t%d, %d, %d});\n", to, object, node->count, node->count);
  else
    WRITE("t%d = t%d;\n", to, object);
}

static void write_primitive(Emitter *emitter, const Node *node, int to) {
  int a = write_operand(emitter, node, 0),
      b = node->count > 1 ? write_operand(emitter, node, 1) : 0;
  if (node->kind == NODE_SELECT)
    WRITE("t%d = function_select(t%d, t%d, &slots[%d]);\n", to, a, b, node->hint);
  else if (b)
    WRITE("t%d = primitive_%s(t%d, t%d);\n", to, PRIMITIVES[node->kind], a, b);
  else
    WRITE("t%d = primitive_%s(t%d);\n", to, PRIMITIVES[node->kind], a);
}

static void write_own_code(Emitter *emitter, const Node *node, int to) {
  static void (*const writers[NODE_KIND_COUNT])(Emitter *, const Node *, int) = {
      [NODE_LET] = write_let,           [NODE_BIND] = write_bind,
      [NODE_AND] = write_junction,      [NODE_OR] = write_junction,
      [NODE_SQUARE] = write_junction,   [NODE_IF] = write_if,
      [NODE_FORALL] = write_quantifier, [NODE_EXISTS] = write_quantifier,
      [NODE_SET] = write_object,        [NODE_TUPLE] = write_object,
      [NODE_RECORD] = write_object,
  };
  emitter->size++;
  (writers[node->kind] ? writers[node->kind] : write_primitive)(emitter, node, to);
}

static void write_into(Emitter *emitter, const Node *node, int to) {
  bool is_cheap_to_repeat = node->count && node->operands[0]->cell && node->kind == NODE_ITEM;
  if (has_own_code(node) && (emitter->uses[node->number] == 1 || is_cheap_to_repeat) &&
      emitter->size < MOST_FUNCTION_NODES) {
    write_own_code(emitter, node, to);
    return;
  }
  want(emitter, node);
  if (node->cell)
    write_leaf(emitter, node, to);
  else
    WRITE("t%d = runtime_run(%d);\n", to, node->number);
}

static void write_function(Emitter *emitter, const Node *node) {
  emitter->size = emitter->temporaries = 0;
  WRITE("static Value node%d(const Node *node) {\n", node->number);
  WRITE("Value *const slots = workspace.slots, t0;\n");
  write_own_code(emitter, node, 0);
  WRITE("return t0;\n}\n\n");
  VECTOR_PUSH(&emitter->units, node);
}

static void want_steps(Emitter *emitter, const Step *step) {
  for (; step && g_hash_table_add(emitter->steps, (Step *)step); step = step->next) {
    StepKind kind = step->kind;
    if (kind == STEP_TEST)
      want(emitter, step->node);
    else if (kind == STEP_ASSIGN || kind == STEP_PICK)
      want(emitter, step->node->operands[1]);
    else if (kind == STEP_EXISTS || kind == STEP_IF || kind == STEP_BIND ||
             kind == STEP_TALLY_ALL || kind == STEP_FORALL)
      want(emitter, step->node->operands[0]);
    else if (kind == STEP_CALL)
      want_steps(emitter, step->node->function->steps);
    VECTOR_EACH(branch, &step->branches)
      want_steps(emitter, *branch);
  }
}

static void write_waiting(Emitter *emitter) {
  while (emitter->waiting.count) {
    const Node *node = emitter->waiting.items[--emitter->waiting.count];
    if (has_own_code(node))
      write_function(emitter, node);
    else if (node->kind == NODE_ENABLED || node->kind == NODE_COMPOSE)
      want_steps(emitter, node->steps);
    else
      for (int i = 0; i < node->count; i++)
        want(emitter, node->operands[i]);
    if (node->kind == NODE_CALL)
      want(emitter, node->function->body);
  }
}

void emit_node(Emitter *emitter, const Node *node) {
  want(emitter, node);
  write_waiting(emitter);
}

void emit_steps(Emitter *emitter, const Step *steps) {
  want_steps(emitter, steps);
  write_waiting(emitter);
}

char *emit_finish(Emitter *emitter) {
  if (!emitter->units.count)
    return NULL;
  WRITE("const Unit everyway_units[] = {\n");
  VECTOR_EACH(unit, &emitter->units)
    WRITE("{%d, node%d},\n", (*unit)->number, (*unit)->number);
  WRITE("{0}};\n");
  char *file = g_strdup(emitter->text->str);
  g_string_truncate(emitter->text, 0);
  emitter->units.count = 0;
  return file;
}
