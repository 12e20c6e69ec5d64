#include "program/threads/graph/search.h"

#include "base/hash.h"
#include "program/threads/graph/decision.h"
#include "program/threads/graph/model.h"

#include <limits.h>
#include <sys/param.h>

static bool apply(Search *search, Decision *decision);

static Decision *open_decision(Search *search, DecisionKind kind, Attempt *attempt, Pool base,
                               int most_options) {
  Decision *decision =
      pool_take(&search->graph.pool, sizeof *decision + most_options * sizeof(Option));
  const Decision *parent = search->top;
  *decision = (Decision){.parent = search->top,
                         .kind = kind,
                         .attempt = attempt,
                         .base = base,
                         .depth = parent ? parent->depth + 1 : 0,
                         .stamp = search->stamps++};
  return search->top = decision;
}

static void offer(Decision *decision, Event *event, int variant) {
  decision->options[decision->count++] = (Option){event, variant, false};
}

static int spent_before(const Decision *decision) {
  return decision->parent ? decision->parent->spent : 0;
}

static bool costs(const Decision *decision) {
  return decision->kind != DECISION_SEED && !decision->is_free;
}

static int random_below(Search *search, int limit) {
  return (int)(hash_mix(search->options.seed, search->random++) % limit);
}

// Half of the time a random run takes the first option, so that it is not all noise.
static void choose_first(Search *search, Decision *decision) {
  if (search->options.preemptions >= 0 && costs(decision) &&
      spent_before(decision) >= search->options.preemptions)
    decision->count = MIN(decision->count, 1);
  decision->end = decision->count;
  decision->weight = decision->parent ? decision->parent->weight : 1;
  if (decision->depth < search->guide.count) {
    decision_follow(decision, &search->guide);
    search->has_diverged |= decision->end > decision->count;
  } else if (search->options.random_runs && decision->kind != DECISION_SEED && decision->count) {
    decision->taken =
        decision->is_free || random_below(search, 2) ? random_below(search, decision->count) : 0;
    decision->end = decision->taken + 1;
    return;
  }
  if (decision->count > 1)
    decision->weight /= decision->count;
}

static bool enter(Search *search, Decision *decision) {
  decision->mark = search->graph.pool;
  choose_first(search, decision);
  return !search->has_diverged && decision->taken < decision->end && apply(search, decision);
}

static bool is_followed_by_update(const Event *write) {
  return write->later && write->later->is_update;
}

static void offer_reading(const Search *search, Decision *decision, Event *write) {
  const Operation *operation = &decision->attempt->operation;
  for (int variant = 0, count = operation_variants(operation, write->value); variant < count;
       variant++) {
    Effect effect = operation_apply(operation, variant, &(Value){write->value});
    // Waiting for a write that has already come leads nowhere.
    if (effect == EFFECT_BLOCKS
            ? !write->later
            : effect == EFFECT_READS || !search_is_partial(search) || !is_followed_by_update(write))
      offer(decision, write, variant);
  }
}

static int most_variants(const Search *search, const Attempt *attempt) {
  return attempt->operation.kind == OP_WAKE_ONE ? search->graph.width + 1
                                                : 1 + attempt->operation.may_fail;
}

static Event *earliest_to_read(Search *search, const Attempt *attempt) {
  Event *earliest = model_earliest_write(&search->graph, attempt);
  const Event *last = graph_last_of(&search->graph, attempt->thread);
  bool is_retry = last && last->kind == EVENT_BLOCKED && last->location == attempt->location;
  return is_retry && last->source->position >= earliest->position ? last->source->later : earliest;
}

static bool add_read(Search *search, Attempt *attempt, Pool base) {
  Event *earliest = earliest_to_read(search, attempt), *latest = attempt->location->last;
  int writes = earliest ? latest->position - earliest->position + 1 : 0;
  Decision *decision =
      open_decision(search, DECISION_READ, attempt, base, writes * most_variants(search, attempt));
  for (Event *write = latest; writes--; write = write->earlier)
    offer_reading(search, decision, write);
  return enter(search, decision);
}

static bool add_revisited_read(Search *search, const Event *old, Event *write) {
  Decision *decision = open_decision(search, DECISION_READ, old->attempt, search->graph.pool,
                                     most_variants(search, old->attempt));
  decision->stamp = old->stamp;
  if (write->position >= model_earliest_write(&search->graph, old->attempt)->position)
    offer_reading(search, decision, write);
  return enter(search, decision);
}

// With `revisited`, the write has made room for that read, and only looks for its place.
static bool add_write(Search *search, Attempt *attempt, Pool base, const Event *revisited) {
  Graph *graph = &search->graph;
  bool is_update = attempt->operation.kind != OP_STORE;
  Event *earliest = is_update ? graph_last_of(graph, attempt->thread)->source
                              : model_earliest_write(graph, attempt);
  Event *latest = is_update ? earliest : attempt->location->last;
  search->reads.count = 0;
  if (!revisited && !search_is_partial(search))
    revisit_list_reads(graph, attempt, &search->reads);
  int places = latest->position - earliest->position + 1;
  Decision *decision =
      open_decision(search, DECISION_WRITE, attempt, base, places + search->reads.count);
  decision->revisited = revisited;
  for (Event *anchor = latest; places--; anchor = anchor->earlier)
    if (!is_followed_by_update(anchor))
      offer(decision, anchor, 0);
  // The update that stands in the way has to go, so the read must be its own or an earlier one.
  int last_stamp = is_update && !decision->count ? earliest->later->stamp : INT_MAX;
  VECTOR_EACH(read, &search->reads)
    if ((*read)->stamp < last_stamp)
      offer(decision, *read, 0);
  return enter(search, decision);
}

// A revisit may drop the write of an update and keep its read.
static bool close_updates(Search *search, const Event *added) {
  Graph *graph = &search->graph;
  if (graph_is_open_update(added))
    return add_write(search, added->attempt, graph->pool, NULL);
  for (int thread = 0; search->was_restricted && thread < graph->width; thread++)
    if (graph_is_open_update(graph_last_of(graph, thread)))
      return add_write(search, graph_last_of(graph, thread)->attempt, graph->pool, NULL);
  return true;
}

static bool add_event(Search *search, Decision *decision, Event *event) {
  event->stamp = decision->stamp;
  event->sequel = decision->sequel;
  decision->sequel = (Sequel){0};
  graph_append(&search->graph, decision->event = event);
  if (!model_allows_last(&search->graph))
    return false;
  return decision->revisited ? add_revisited_read(search, decision->revisited, event)
                             : close_updates(search, event);
}

static bool apply(Search *search, Decision *decision) {
  Graph *graph = &search->graph;
  decision->spent = spent_before(decision) + (decision->taken && costs(decision));
  if (decision->kind == DECISION_SEED)
    search->random = (uint64_t)decision->taken << 32;
  if (decision->kind >= DECISION_THREAD)
    return true;
  Option option = decision->options[decision->kind == DECISION_OTHER ? 0 : decision->taken];
  if (decision->kind == DECISION_OTHER)
    return add_event(search, decision,
                     graph_new_other(graph, decision->attempt, option.event, decision->taken));
  if (decision->kind == DECISION_READ)
    return !option.is_futile &&
           add_event(search, decision,
                     graph_new_read(graph, decision->attempt, option.event, option.variant));
  if (option.event->kind == EVENT_WRITE)
    return add_event(search, decision, graph_new_write(graph, decision->attempt, option.event));
  decision->revisit = revisit_restrict(graph, decision->attempt, option.event);
  search->was_restricted = true;
  return add_write(search, decision->attempt, graph->pool, option.event);
}

static void undo(Search *search, Decision *decision) {
  if (decision->event)
    graph_pop(&search->graph);
  if (decision->revisit)
    revisit_undo(&search->graph, decision->revisit);
  decision->event = NULL;
  decision->revisit = NULL;
  search->graph.pool = decision->mark;
}

static void pop(Search *search) {
  search->graph.pool = search->top->base;
  search->stamps--;
  search->top = search->top->parent;
}

bool search_advance(Search *search) {
  search->guide.count = 0;
  search->done_weight += search->top ? search->top->weight : 1;
  // The option that comes next may have an update to close, left open by an earlier revisit.
  search->was_restricted = true;
  while (search->top) {
    Decision *decision = search->top;
    undo(search, decision);
    if (++decision->taken >= decision->end)
      pop(search);
    else if (apply(search, decision))
      return true;
    else
      search->done_weight += search->top->weight;
  }
  return false;
}

static bool note_outcome(Search *search, bool is_consistent) {
  search->is_stuck = !is_consistent;
  return is_consistent && !search->was_restricted;
}

bool search_recover(Search *search) {
  bool was_stuck = search->is_stuck;
  search->is_stuck = false;
  return !was_stuck || search_advance(search);
}

void search_begin(Search *search) {
  if (!search->options.random_runs)
    return;
  Decision *decision = open_decision(search, DECISION_SEED, NULL, search->graph.pool, 0);
  decision->count = search->options.random_runs;
  enter(search, decision);
}

bool search_add_access(Search *search, Attempt *attempt, Pool before_attempt) {
  return note_outcome(search, attempt->operation.kind == OP_STORE
                                  ? add_write(search, attempt, before_attempt, NULL)
                                  : add_read(search, attempt, before_attempt));
}

bool search_add_other(Search *search, Attempt *attempt, Pool before_attempt, Event *source) {
  Decision *decision = open_decision(search, DECISION_OTHER, attempt, before_attempt, 1);
  bool is_choice = attempt->operation.kind == OP_CHOOSE;
  decision->options[0] = (Option){source, 0, false};
  decision->count = is_choice ? (int)attempt->operation.operand : 1;
  decision->is_free = is_choice && !attempt->operation.may_fail;
  return note_outcome(search, enter(search, decision));
}

void search_offer_threads(Search *search, const int *ages, int count, bool all_are_free) {
  Decision *decision = open_decision(search, DECISION_THREAD, NULL, search->graph.pool, count);
  decision->is_free = all_are_free;
  for (int i = 0; i < count; i++)
    offer(decision, NULL, ages[i]);
  enter(search, decision);
}

int search_wanted_age(const Search *search) {
  const Decision *top = search->top;
  if (top && top->kind == DECISION_THREAD && top->taken < top->count)
    return top->options[top->taken].variant;
  int depth = top ? top->depth + 1 : 0;
  return depth < search->guide.count && !search_is_partial(search)
             ? search->guide.items[depth].notes[NOTE_AGE]
             : -1;
}

void search_skip_equal_reads(Search *search, const Event *read) {
  Decision *top = search->top;
  for (int i = top->taken + 1; top->event == read && top->kind == DECISION_READ && i < top->end;
       i++)
    top->options[i].is_futile |= top->options[i].event->later &&
                                 top->options[i].event->value == top->event->value &&
                                 top->options[i].variant == top->event->variant;
}

bool search_share(Search *search, Path *shared) {
  return decision_share(search->top, shared);
}
