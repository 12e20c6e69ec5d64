#include "spec/model/footprint.h"

enum { NO_FIELD = -1, MOST_VISITS = 20000, MOST_UNROLLED = 32, MOST_FIELDS_OF_INDEX = 3 };

typedef struct {
  Code *code;
  const Layout *layout;
  bool *touched;
  uint32_t stamp, *stamps;
  int visits_left;
  bool *indices;         // Collects the selectors, if it is not NULL.
  const bool *selectors; // Those whose current values may be used, or NULL.
} Survey;

// A field, or somewhere inside it.
typedef struct {
  int field;
  bool is_exact;
} Spot;

static void visit(Survey *survey, Part part);

static void touch_all(Survey *survey, int index) {
  const Field *field = &survey->layout->fields[index];
  survey->touched[index] = true;
  for (int child = 0; child < field->child_count; child++)
    touch_all(survey, field->first_child + child);
}

static bool is_bound(const Binding *bindings, int slot) {
  while (bindings && bindings->slot != slot)
    bindings = bindings->outer;
  return bindings;
}

static bool is_closed(const Code *code, Part part, bool may_read_state) {
  for (int i = 0; i < part.node->free.count; i++) {
    int slot = part.node->free.items[i];
    if (!is_bound(part.bindings, slot) &&
        !(may_read_state && code->slot_kinds.items[slot] == SLOT_CURRENT))
      return false;
  }
  return true;
}

static Value known_value(const Survey *survey, Part part) {
  return is_closed(survey->code, part, false) ? part_constant(survey->code, part, MOST_UNROLLED)
                                              : VALUE_NONE;
}

static Survey new_survey(Code *code, uint32_t *stamps, const Layout *layout, Arena *arena) {
  return (Survey){code,      layout, ARENA_NEW(arena, bool, layout->field_count),
                  ++*stamps, stamps, .visits_left = MOST_VISITS};
}

// An index that depends on the current state is known only if it reads nothing but selectors.
static Value known_index(Survey *survey, Part key) {
  Code *code = survey->code;
  Value value = known_value(survey, key);
  if (value || !(survey->indices || survey->selectors) || key.node->traits ||
      !is_closed(code, key, true))
    return value;
  Survey inner = new_survey(code, survey->stamps, survey->layout, code->arena);
  visit(&inner, key);
  int count = 0, others = 0;
  for (int i = 0; i < survey->layout->field_count; i++) {
    count += inner.touched[i];
    others += inner.touched[i] && !(survey->selectors && survey->selectors[i]);
  }
  for (int i = 0;
       survey->indices && count <= MOST_FIELDS_OF_INDEX && i < survey->layout->field_count; i++)
    survey->indices[i] |= inner.touched[i];
  return others ? VALUE_NONE : part_value(key, MOST_UNROLLED);
}

static int child_for(const Field *field, Value key) {
  Object header;
  memcpy(&header, &field->header, sizeof header);
  for (int child = 0; key && child < field->child_count; child++)
    if (function_key(&header, child) == key)
      return field->first_child + child;
  return NO_FIELD;
}

// Whether a split field still has its shape matters to all that is inside it.
static Spot step_into(Survey *survey, Spot spot, Part key) {
  const Field *field = &survey->layout->fields[spot.field];
  int child =
      spot.is_exact && field->child_count ? child_for(field, known_index(survey, key)) : NO_FIELD;
  survey->touched[spot.field] = true;
  if (child != NO_FIELD)
    return (Spot){child, true};
  visit(survey, key);
  return (Spot){spot.field, false};
}

static bool is_in_variable(const Node *node) {
  while ((node = node_peel(node))->kind == NODE_APPLY || node->kind == NODE_SELECT)
    node = node->operands[0];
  return node->kind == NODE_VARIABLE && node->variable >= 0;
}

static Spot locate(Survey *survey, Part part) {
  part.node = node_peel(part.node);
  if (part.node->kind == NODE_VARIABLE)
    return (Spot){part.node->variable, true};
  return step_into(survey, locate(survey, part_operand(part, 0)), part_operand(part, 1));
}

static bool is_change_of(const Node *node, int variable) {
  while ((node = node_peel(node))->kind == NODE_EXCEPT || node->kind == NODE_LET)
    node = node->operands[0];
  return node->kind == NODE_VARIABLE && node->variable == variable;
}

// For the right side of `x' = ...`. Copying what is not changed touches nothing.
static void visit_new_value(Survey *survey, Part part, int variable) {
  part = part_peel(survey->code, part);
  const Node *node = part.node;
  if (node->kind == NODE_IF) {
    visit(survey, part_operand(part, 0));
    visit_new_value(survey, part_operand(part, 1), variable);
    visit_new_value(survey, part_operand(part, 2), variable);
  } else if (!is_change_of(node, variable)) {
    touch_all(survey, variable);
    visit(survey, part);
  } else if (node->kind == NODE_EXCEPT) {
    visit_new_value(survey, part_operand(part, 0), variable);
    Spot spot = {variable, true};
    for (int i = 1; i < node->count - 1; i++)
      spot = step_into(survey, spot, part_operand(part, i));
    touch_all(survey, spot.field);
    visit(survey, part_operand(part, node->count - 1));
  }
}

static bool visit_unrolled(Survey *survey, Part part) {
  Value set = known_value(survey, part_operand(part, 0));
  bool is_loop = node_is_loop(part.node);
  if (!set || (is_loop && !value_has_form(set, VALUE_SET)))
    return false;
  uint32_t count = is_loop ? value_object(set)->count : 1;
  for (uint32_t i = 0; i < count; i++)
    visit(survey, part_bind(survey->code, part_operand(part, 1), part.node->slot,
                            is_loop ? value_items(set)[i] : set));
  return true;
}

static void touch_variables_of(Survey *survey, const Node *node) {
  const Code *code = survey->code;
  for (int i = 0; i < code->variables.count; i++)
    if (slots_have(node->free, code_current_cell(i)) ||
        slots_have(node->free, code_next_cell(code, i)) || code_reads(code, node, SLOT_TRIAL))
      touch_all(survey, i);
}

// Returns false if the node is nothing special.
static bool visit_specially(Survey *survey, Part part) {
  const Node *node = part.node;
  if (is_in_variable(node)) {
    touch_all(survey, locate(survey, part).field);
    return true;
  }
  const Node *left =
      node->kind == NODE_EQUAL || node->kind == NODE_KEEPS ? node_peel(node->operands[0]) : NULL;
  if (left && left->kind == NODE_VARIABLE && left->variable >= 0) {
    visit_new_value(survey, part_operand(part, 1), left->variable);
    return true;
  }
  if (node->kind == NODE_CALL)
    touch_variables_of(survey, node->function->body);
  return (node_is_loop(node) || node->kind == NODE_BIND) && visit_unrolled(survey, part);
}

static bool reads_variables(const Code *code, const Node *node) {
  return code_reads(code, node, SLOT_CURRENT) || code_reads(code, node, SLOT_NEXT) ||
         code_reads(code, node, SLOT_TRIAL) || node->kind == NODE_ENABLED;
}

static void visit(Survey *survey, Part part) {
  workspace_poll();
  Node *node = (Node *)part.node;
  if (!reads_variables(survey->code, node) || node->visit == survey->stamp)
    return;
  if (node->kind == NODE_DEFINITION)
    node->visit = survey->stamp;
  if (--survey->visits_left < 0) {
    touch_variables_of(survey, node);
    return;
  }
  part = part_peel(survey->code, part);
  if (!visit_specially(survey, part))
    for (int i = 0; i < part.node->count; i++)
      visit(survey, part_operand(part, i));
}

// The bindings that are made on the way go to `scratch`.
static const bool *run_survey(Survey survey, Part part, Arena *scratch) {
  Code copy = *survey.code;
  copy.arena = scratch;
  survey.code = &copy;
  visit(&survey, part);
  return survey.touched;
}

const bool *footprint_of(Code *code, const Layout *layout, Part part, Arena *scratch) {
  const bool *touched =
      run_survey(new_survey(code, &code->visits, layout, code->arena), part, scratch);
  arena_clear(scratch);
  return touched;
}

const bool *footprint_selectors(Code *code, const Layout *layout, Part part, Arena *scratch) {
  Survey survey = new_survey(code, &code->visits, layout, scratch);
  survey.indices = ARENA_NEW(scratch, bool, layout->field_count);
  run_survey(survey, part, scratch);
  const bool *selectors = memchr(survey.indices, true, layout->field_count)
                              ? arena_copy(code->arena, survey.indices, layout->field_count)
                              : NULL;
  arena_clear(scratch);
  return selectors;
}

const bool *footprint_here(Code *code, const Layout *layout, Part part, const bool *selectors,
                           Arena *scratch) {
  Survey survey = new_survey(code, &code->visits, layout, scratch);
  survey.selectors = selectors;
  return run_survey(survey, part, scratch);
}
