#include "spec/csp/narrate.h"

#include "report/states.h"
#include "spec/csp/compute.h"
#include "spec/csp/whereabouts.h"

#include <inttypes.h>

static void put_value(GString *text, Value value, bool is_boolean) {
  if (value_kind(value) == VALUE_INTEGER && is_boolean && (uint64_t)integer_of(value) <= 1) {
    g_string_append(text, integer_of(value) ? "true" : "false");
  } else if (value_kind(value) == VALUE_INTEGER) {
    g_string_append_printf(text, "%" PRId64, integer_of(value));
  } else {
    g_string_append_c(text, '[');
    for (uint32_t i = 0; value_is_object(value) && i < term_size(value); i++) {
      g_string_append(text, i ? ", " : "");
      put_value(text, term_part(value, i), is_boolean);
    }
    g_string_append_c(text, ']');
  }
}

static json_t *json_of(Value value, bool is_boolean) {
  if (value_kind(value) == VALUE_INTEGER)
    return is_boolean && (uint64_t)integer_of(value) <= 1 ? json_boolean(integer_of(value))
                                                          : json_integer(integer_of(value));
  json_t *array = json_array();
  for (uint32_t i = 0; i < term_size(value); i++)
    json_array_append_new(array, json_of(term_part(value, i), is_boolean));
  return array;
}

static const char *text_of(const Design *design, Value value, bool is_boolean) {
  g_autoptr(GString) text = g_string_new("");
  put_value(text, value, is_boolean);
  return arena_print(&design->result->arena, "%s", text->str);
}

const char *narrate_call(const Design *design, Value call, Value arguments) {
  const char *list = text_of(design, arguments, false);
  return arena_print(&design->result->arena, "%s(%.*s)",
                     design->definitions.items[term_part(call, 1) >> 2].tree->text,
                     (int)strlen(list) - 2, list + 1);
}

const char *narrate_event(const Design *design, Value event) {
  if (!value_is_object(event) || !event)
    return event == EVENT_END ? "terminate" : "tau";
  g_autoptr(GString) text = g_string_new(value_string(term_part(event, EVENT_NAME)));
  const char *sign = value_string(term_part(event, EVENT_SIGN));
  if (term_part(event, EVENT_INDEX) != integer_value(-1))
    g_string_append_printf(text, "[%s]", text_of(design, term_part(event, EVENT_INDEX), false));
  g_string_append(text, sign);
  for (uint32_t i = EVENT_FIRST_PART; i < term_size(event); i++) {
    g_string_append(text, i > EVENT_FIRST_PART || !*sign ? "." : "");
    put_value(text, term_part(event, i), false);
  }
  return arena_print(&design->result->arena, "%s", text->str);
}

const Tree *narrate_blame(const Maker *maker, const Tree *otherwise) {
  return maker->place ? maker->place : otherwise;
}

// A message of one part is shown as that part.
static Value shown(const Datum *datum, Value value) {
  if (datum->tree->kind != TREE_CHANNEL)
    return value;
  Value queue = value_of_items(VALUE_TUPLE, term_size(value), value_items(value));
  for (uint32_t i = 0; i < term_size(queue); i++)
    if (term_size(term_part(queue, i)) == 1)
      value_items(queue)[i] = term_part(term_part(queue, i), 0);
  return queue;
}

// An array with several indices is a tuple of tuples.
static Value value_of(const Datum *datum, const Value **cell, int dimension) {
  if (dimension == datum->sizes.count)
    return shown(datum, *(*cell)++);
  Value rows = value_new(VALUE_TUPLE, datum->sizes.items[dimension], VALUE_NONE);
  for (uint32_t i = 0; i < term_size(rows); i++)
    value_items(rows)[i] = value_of(datum, cell, dimension + 1);
  return rows;
}

static const char *name_of(const Design *design, const Datum *datum, int offset, int dimensions) {
  if (!dimensions)
    return datum->tree->text;
  int size = datum->sizes.items[dimensions - 1];
  return arena_print(&design->result->arena, "%s[%d]",
                     name_of(design, datum, offset / size, dimensions - 1), offset % size);
}

// Lists all the variables if there is no state before.
static NamedList describe(const Design *design, const Value *before, const Value *after,
                          json_t *state) {
  NamedList list = {0};
  Arena *arena = &design->result->arena;
  VECTOR_EACH(datum, &design->data) {
    if (datum->tree->kind == TREE_CHANNEL && !datum->capacity)
      continue;
    Value whole = value_of(datum, &(const Value *){after + datum->first_cell}, 0);
    if (state)
      json_object_set_new(state, datum->tree->text, json_of(whole, datum->is_boolean));
    if (!before)
      ARENA_PUSH(arena, &list,
                 (Named){datum->tree->text, .value = text_of(design, whole, datum->is_boolean)});
    for (int i = 0, cell = datum->first_cell; before && i < datum->cell_count; i++, cell++)
      if (before[cell] != after[cell])
        ARENA_PUSH(
            arena, &list,
            (Named){name_of(design, datum, i, datum->sizes.count),
                    text_of(design, shown(datum, after[cell]), datum->is_boolean),
                    .before = text_of(design, shown(datum, before[cell]), datum->is_boolean)});
  }
  return list;
}

static const char *actors_of(const Network *network, uint64_t leaves) {
  g_autoptr(GString) text = g_string_new("");
  for (int i = 0; network->leaves.count <= 64 && i < network->leaves.count; i++)
    if (leaves >> (network->first_leaf + i) % 64 & 1)
      g_string_append_printf(text, "%s%s", text->len ? ", " : "", network->leaves.items[i].title);
  return text->len ? arena_print(&network->design->result->arena, "%s", text->str) : NULL;
}

static const Tree *first_use_of(const Design *design, Value event) {
  return g_hash_table_lookup(design->events,
                             compute_shape(value_string(term_part(event, EVENT_NAME)),
                                           term_part(event, EVENT_INDEX) != integer_value(-1),
                                           value_string(term_part(event, EVENT_SIGN)),
                                           (int)term_size(event) - EVENT_FIRST_PART));
}

static const Tree *place_for(const Network *network, const Move *move) {
  const Tree *place = move->place;
  if (!place && move->shown && value_is_object(move->shown))
    place = first_use_of(network->design, move->shown);
  for (int i = 0; place && i < network->leaves.count; i++)
    if (move->leaves >> (network->first_leaf + i) % 64 & 1)
      return whereabouts_from(network->design, network->leaves.items[i].definition, place);
  return place;
}

static Act act_of(Rover *rover, State from, int choice) {
  const Design *design = rover->network->design;
  Arena *arena = &design->result->arena;
  rover_take(rover, rover->source, from);
  rover_load(rover, rover->source);
  rover->mover.focus = VALUE_NONE;
  moves_of_system(&rover->mover, rover->network->skeleton);
  if (choice >= rover->mover.moves.count)
    return (Act){0};
  const Move *move = &rover->mover.moves.items[choice];
  const Tree *place = place_for(rover->network, move);
  const char *action = narrate_event(design, move->shown);
  if (move->why)
    action = arena_print(arena, "tau (%s)", move->why);
  else if (!move->event && strcmp(action, "tau") != 0)
    action = arena_print(arena, "%s (hidden)", action);
  return (Act){actors_of(rover->network, move->leaves), action,
               .place = place ? place_of(place->span) : (Place){0}};
}

static const Value *cells_of(Rover *rover, State state, Value *copy) {
  rover_take(rover, rover->source, state);
  rover_load(rover, rover->source);
  return memcpy(copy, rover->codec.variables, rover->network->cell_count * sizeof(Value));
}

void narrate_run(Rover *rover, const Counterexample *run, const int *choices, Finding *finding) {
  Network *network = rover->network;
  const Visit *path = run->path.items;
  int first = network->aim == AIM_RUN && run->path.count > 1, last = run->path.count - 1;
  int count = last + (run->loop_start < 0) - first;
  Value *before = ARENA_NEW(&network->arena, Value, network->cell_count),
        *after = ARENA_NEW(&network->arena, Value, network->cell_count);
  for (int i = first; i < first + count; i++) {
    if (network->session->options->print_stream && !states_is_shown(i - first, count)) {
      VECTOR_PUSH(&finding->trace, (Act){0});
      continue;
    }
    Act act = i > first ? act_of(rover, path[i - 1].state, choices[i])
                        : (Act){.action = "the initial state"};
    const Value *old = i > first ? cells_of(rover, path[i - 1].state, before) : NULL;
    act.changes = describe(network->design, old, cells_of(rover, path[i].state, after),
                           act.state = json_object());
    VECTOR_PUSH(&finding->trace, act);
  }
  if (count > 0)
    finding->last_state = describe(network->design, NULL, after, NULL);
  if (run->loop_start < 0)
    return;
  finding->loop_start = run->loop_start + 1 - first;
  finding->loop_action = act_of(rover, path[last - 1].state, choices[last]).action;
  finding->is_stuck = !finding->loop_action;
}
