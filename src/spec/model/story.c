#include "spec/model/story.h"

#include "report/states.h"
#include "spec/value/print.h"

enum { MOST_SHOWN_VALUES = 24, LONGEST_TEXT = 1 << 20, MOST_CHANGES = 10000 };

typedef struct {
  const Node *node;
  const char *text;
} Showing;

static void show(void *context) {
  Showing *showing = context;
  showing->text = print_brief(node_evaluate(showing->node));
}

static const char *text_of_local(Arena *arena, const Local *local) {
  Showing showing = {*local->node, NULL};
  if (showing.node && !showing.node->traits && workspace_try(show, &showing))
    return arena_print(arena, "%s", showing.text);
  return NULL;
}

static void add_values(Arena *arena, const Local *local, int room, NamedList *list) {
  if (!local || !room)
    return;
  add_values(arena, local->outer, room - 1, list);
  const char *text = text_of_local(arena, local);
  if (text)
    ARENA_PUSH(arena, list, (Named){local->name, .value = text});
}

// What a failed action had assigned by then is in no state of its run.
static void add_assigned(Arena *arena, NamedList *list) {
  const Code *code = machine.code;
  for (int i = 0; !machine.next_is_fixed && i < code->variables.count; i++) {
    Value value = workspace.slots[code_next_cell(code, i)];
    if (value && value != workspace.slots[code_current_cell(i)])
      ARENA_PUSH(arena, list,
                 (Named){arena_print(arena, "%s'", code->variables.items[i]),
                         .value = arena_print(arena, "%s", print_brief(value))});
  }
}

NamedList story_values(Result *result, const Node *node) {
  NamedList list = {0};
  add_values(&result->arena, node->locals, MOST_SHOWN_VALUES, &list);
  add_assigned(&result->arena, &list);
  return list;
}

const char *story_title(Arena *arena, const Node *mark) {
  if (!mark->name)
    return span_excerpt(mark->span, arena);
  const char *arguments = ")";
  const Local *local = mark->locals;
  for (int i = mark->kind == NODE_LET ? mark->parameter_count : 0; i--; local = local->outer) {
    const char *text = text_of_local(arena, local);
    arguments = arena_print(arena, "%s%s%s", i ? ", " : "(", text ? text : "_", arguments);
  }
  return arena_print(arena, "%s%s", mark->name, *arguments == '(' ? arguments : "");
}

typedef struct {
  Explorer *explorer;
  State wanted;
  const Task *action;
  Act act;
} Naming;

static bool name_if_wanted(void *context) {
  Naming *naming = context;
  Explorer *explorer = naming->explorer;
  if (!state_equal((State){explorer->packed, explorer_pack_next(explorer)}, naming->wanted))
    return false;
  const Node *mark = machine.code->marks.items[machine.mark];
  // A disjunct with no name of its own is best known by its place.
  bool is_unnamed = machine.mark == naming->action->mark && node_peel(mark)->kind == NODE_OR;
  naming->act = (Act){.action = story_title(&explorer->plan->result->arena, mark),
                      place_of(is_unnamed ? naming->action->part.node->span : mark->span)};
  return true;
}

static void try_action(void *context) {
  Naming *naming = context;
  explorer_run_action(naming->action, name_if_wanted, naming);
}

static Act name_step(Explorer *explorer, State from, State to) {
  Naming naming = {explorer, .wanted = to};
  VECTOR_EACH(group, &explorer->plan->groups)
    for (int i = 0; i < group->actions.count && !naming.act.action; i++) {
      naming.action = group->actions.items[i];
      explorer_load_afresh(explorer, from, NULL);
      workspace_try(try_action, &naming);
    }
  return naming.act.action ? naming.act : (Act){.action = "a stuttering step"};
}

static const char *text_of(Value value) {
  return print_within(value, LONGEST_TEXT);
}

static const char *keep(Arena *arena, Value value) {
  return arena_print(arena, "%s", text_of(value));
}

static const char *difference_of(Arena *arena, Value before, Value after) {
  const Object *old = value_object(before), *new = value_object(after);
  ValueList changed[2] = {0};
  for (int is_lost = 0; is_lost < 2; is_lost++) {
    const Object *one = is_lost ? old : new, *other = is_lost ? new : old;
    g_autoptr(GHashTable) members = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < other->count; i++)
      g_hash_table_add(members, GUINT_TO_POINTER(other->items[i]));
    for (uint32_t i = 0; i < one->count; i++)
      if (!g_hash_table_contains(members, GUINT_TO_POINTER(one->items[i])))
        value_list_add(&changed[is_lost], one->items[i]);
  }
  if (changed[0].count == new->count)
    return NULL;
  const char *gains = text_of(value_list_finish(&changed[0], VALUE_SET));
  const char *loses = text_of(value_list_finish(&changed[1], VALUE_SET));
  return !changed[1].count   ? arena_print(arena, "gains %s", gains)
         : !changed[0].count ? arena_print(arena, "loses %s", loses)
                             : arena_print(arena, "gains %s and loses %s", gains, loses);
}

// The values are interned, and `before` may be VALUE_NONE.
static void add_changes(Arena *arena, const char *name, Value before, Value after,
                        NamedList *list) {
  if (before == after)
    return;
  if (before && list->count < MOST_CHANGES && function_is_listed(before) &&
      function_is_listed(after) &&
      !memcmp(value_object(before), value_object(after), sizeof(Object))) {
    workspace_poll();
    for (uint32_t i = 0; i < value_object(after)->count; i++) {
      Value key = function_key(value_object(after), i);
      if (value_items(before)[i] != value_items(after)[i])
        add_changes(arena,
                    print_is_field(key) ? arena_print(arena, "%s.%s", name, value_string(key))
                                        : arena_print(arena, "%s[%s]", name, text_of(key)),
                    value_items(before)[i], value_items(after)[i], list);
    }
    return;
  }
  bool are_sets = before && value_is_set(before) && value_is_set(after);
  ARENA_PUSH(arena, list,
             (Named){name, keep(arena, after), before ? keep(arena, before) : NULL,
                     are_sets ? difference_of(arena, before, after) : NULL});
}

// What is shown of a state: its variables, or the fields of the ALIAS.
typedef struct {
  Explorer *explorer;
  VECTOR(const char *) names;
  VECTOR(Value) values;
} Picture;

static void picture_alias(void *context) {
  Picture *picture = context;
  Arena *arena = &picture->explorer->plan->result->arena;
  const Object *record =
      function_object(value_intern(node_evaluate(picture->explorer->plan->system->alias)));
  for (uint32_t i = 0; i < record->count; i++) {
    ARENA_PUSH(arena, &picture->names,
               arena_print(arena, "%s", value_string(function_key(record, i))));
    ARENA_PUSH(arena, &picture->values, record->items[i]);
  }
}

static Picture picture_of(Explorer *explorer, State state, State next) {
  Plan *plan = explorer->plan;
  Picture picture = {.explorer = explorer};
  explorer_load_afresh(explorer, state, &next);
  if (plan->system->alias && workspace_try(picture_alias, &picture))
    return picture;
  if (plan->system->alias)
    result_note(plan->result, "the ALIAS is not shown where it has no value: %s",
                workspace.message);
  picture = (Picture){.explorer = explorer};
  for (int i = 0; i < plan->code->variables.count; i++) {
    ARENA_PUSH(&plan->scratch, &picture.names, plan->code->variables.items[i]);
    ARENA_PUSH(&plan->scratch, &picture.values, value_intern(explorer->current.variables[i]));
  }
  return picture;
}

static NamedList changes_between(Arena *arena, const Picture *before, const Picture *after) {
  NamedList list = {0};
  for (int i = 0; i < after->names.count; i++) {
    bool is_known =
        i < before->names.count && !strcmp(before->names.items[i], after->names.items[i]);
    add_changes(arena, after->names.items[i], is_known ? before->values.items[i] : VALUE_NONE,
                after->values.items[i], &list);
  }
  return list;
}

static void add_act(Arena *arena, Finding *finding, Act act, const Picture *before,
                    const Picture *after) {
  act.changes = changes_between(arena, before, after);
  VECTOR_PUSH(&finding->trace, act);
  json_t *state = VECTOR_LAST(&finding->trace)->state = json_object();
  for (int i = 0; i < after->names.count; i++)
    json_object_set_new(state, after->names.items[i], print_json(after->values.items[i]));
}

void story_tell(Explorer *explorer, const Counterexample *counterexample, Finding *finding) {
  const Plan *plan = explorer->plan;
  Arena *arena = &plan->result->arena;
  const Visit *path = counterexample->path.items;
  int last = counterexample->path.count - 1, count = last + (counterexample->loop_start < 0);
  Picture before = {0};
  for (int i = 0; i < count; i++) {
    workspace_poll();
    if (plan->session->options->print_stream && !states_is_shown(i, count) &&
        !states_is_shown(i + 1, count)) {
      VECTOR_PUSH(&finding->trace, (Act){0});
      continue;
    }
    explorer->moment = (Moment){i, counterexample->run};
    Act act = i ? name_step(explorer, path[i - 1].state, path[i].state)
                : (Act){.action = "the initial state", place_of(plan->system->initial_span)};
    explorer->moment.level++;
    Picture after = picture_of(explorer, path[i].state, path[MIN(i + 1, last)].state);
    add_act(arena, finding, act, &before, &after);
    before = after;
  }
  finding->last_state = changes_between(arena, &(Picture){0}, &before);
  finding->loop_start = counterexample->loop_start + 1;
  if (finding->loop_start && !state_equal(path[last - 1].state, path[last].state))
    finding->loop_action = name_step(explorer, path[last - 1].state, path[last].state).action;
}
