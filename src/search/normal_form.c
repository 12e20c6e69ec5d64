#include "search/normal_form.h"

#include <glib.h>

typedef struct {
  Vertex *target;
  uint32_t event;
} Arc;

struct Vertex {
  State state;
  const Arc *arcs;
  uint32_t arc_count;
  bool is_expanded;
  uint32_t number, visit;
  uint32_t hidden_arcs_in; // From the members of the knot that is being judged.
};

typedef VECTOR(Vertex *) Vertices;

static State trimmed(State state) {
  while (state.width && !state.words[state.width - 1])
    state.width--;
  return state;
}

static Vertex *vertex_of(NormalForm *form, const Successor *successor) {
  State key = trimmed(batch_key(&form->batch, successor)),
        state = batch_state(&form->batch, successor);
  void **place =
      interner_place(&form->vertices, hash_digest(key.words, key.width * sizeof(uint64_t), 0));
  if (!*place) {
    state.words = arena_copy(&form->arena, state.words, state.width * sizeof(uint64_t));
    *place =
        arena_copy(&form->arena, &(Vertex){state, .number = form->vertex_count++}, sizeof(Vertex));
  }
  return *place;
}

static bool expand(NormalForm *form, Explorer *explorer, Vertex *vertex) {
  if (vertex->is_expanded)
    return true;
  batch_clear(&form->batch);
  if (*form->is_stopped ||
      (form->fault = form->model->expand(explorer, vertex->state, (Moment){0}, &form->batch)))
    return false;
  Arc *arcs = ARENA_NEW(&form->arena, Arc, form->batch.list.count);
  VECTOR_EACH(successor, &form->batch.list)
    arcs[vertex->arc_count++] = (Arc){vertex_of(form, successor), successor->label};
  vertex->arcs = arcs;
  return vertex->is_expanded = true;
}

static void add_member(NormalForm *form, Vertices *members, Vertex *vertex) {
  if (vertex->visit != form->visit)
    VECTOR_PUSH(members, vertex);
  vertex->visit = form->visit;
}

static int compare_events(const void *left, const void *right) {
  return (*(const uint32_t *)left > *(const uint32_t *)right) -
         (*(const uint32_t *)left < *(const uint32_t *)right);
}

uint32_t normal_form_sort(uint32_t *events, uint32_t count) {
  if (count)
    qsort(events, count, sizeof *events, compare_events);
  uint32_t distinct = 0;
  for (uint32_t i = 0; i < count; i++)
    if (!distinct || events[i] != events[distinct - 1])
      events[distinct++] = events[i];
  return distinct;
}

static void find_offers(NormalForm *form, Knot *knot) {
  VECTOR(Offer) offers = {0};
  Interner seen = {0};
  for (uint32_t i = 0; i < knot->count; i++) {
    const Vertex *vertex = knot->members[i];
    g_autofree uint32_t *events = g_new(uint32_t, vertex->arc_count + 1);
    for (uint32_t j = 0; j < vertex->arc_count; j++)
      events[j] = vertex->arcs[j].event;
    uint32_t count = normal_form_sort(events, vertex->arc_count);
    void **known = count && !events[0]
                       ? NULL
                       : interner_place(&seen, hash_digest(events, count * sizeof *events, 0));
    if (known && !*known)
      ARENA_PUSH(
          &form->arena, &offers,
          (Offer){ *known = arena_copy(&form->arena, events, count * sizeof *events), count});
  }
  interner_free(&seen);
  knot->offers = offers.items;
  knot->offer_count = offers.count;
}

// Members that no hidden step leads to are taken away until only cycles are left (Kahn, 1962).
static bool has_hidden_cycle(const Knot *knot) {
  for (uint32_t i = 0; i < knot->count; i++)
    knot->members[i]->hidden_arcs_in = 0;
  for (uint32_t i = 0; i < knot->count; i++)
    for (uint32_t j = 0; j < knot->members[i]->arc_count; j++)
      knot->members[i]->arcs[j].target->hidden_arcs_in += !knot->members[i]->arcs[j].event;
  g_autofree Vertex **taken = g_new(Vertex *, knot->count);
  uint32_t count = 0;
  for (uint32_t i = 0; i < knot->count; i++)
    if (!knot->members[i]->hidden_arcs_in)
      taken[count++] = knot->members[i];
  for (uint32_t i = 0; i < count; i++)
    for (const Arc *arc = taken[i]->arcs; arc < taken[i]->arcs + taken[i]->arc_count; arc++)
      if (!arc->event && !--arc->target->hidden_arcs_in)
        taken[count++] = arc->target;
  return count < knot->count;
}

static int compare_vertices(const void *left, const void *right) {
  return compare_events(&(*(Vertex *const *)left)->number, &(*(Vertex *const *)right)->number);
}

static const Knot *tie(NormalForm *form, Vertices *members) {
  size_t size = members->count * sizeof(Vertex *);
  qsort(members->items, members->count, sizeof(Vertex *), compare_vertices);
  void **place = interner_place(&form->knots, hash_digest(members->items, size, 0));
  if (!*place) {
    Knot *knot = *place = ARENA_NEW(&form->arena, Knot, 1);
    *knot = (Knot){arena_copy(&form->arena, members->items, size), .count = members->count};
    knot->diverges = has_hidden_cycle(knot);
    find_offers(form, knot);
  }
  return *place;
}

// Takes over the list.
static const Knot *close_and_tie(NormalForm *form, Explorer *explorer, Vertices members) {
  bool is_whole = true;
  for (int i = 0; i < members.count && (is_whole = expand(form, explorer, members.items[i])); i++)
    for (uint32_t j = 0; j < members.items[i]->arc_count; j++)
      if (!members.items[i]->arcs[j].event)
        add_member(form, &members, members.items[i]->arcs[j].target);
  const Knot *knot = is_whole && members.count ? tie(form, &members) : NULL;
  VECTOR_FREE(&members);
  return knot;
}

static bool keep_all(void *context, Batch *batch) {
  (void)context, (void)batch;
  return true;
}

const Knot *normal_form_initial(NormalForm *form, Explorer *explorer) {
  Vertices members = {0};
  form->visit++;
  batch_clear(&form->batch);
  if (!(form->fault = form->model->initial(explorer, (Moment){0}, &form->batch, keep_all, NULL)))
    VECTOR_EACH(successor, &form->batch.list)
      add_member(form, &members, vertex_of(form, successor));
  return close_and_tie(form, explorer, members);
}

const Knot *normal_form_after(NormalForm *form, Explorer *explorer, const Knot *knot,
                              uint32_t event) {
  Vertices members = {0};
  form->visit++;
  form->fault = NULL;
  for (uint32_t i = 0; i < knot->count; i++)
    for (uint32_t j = 0; j < knot->members[i]->arc_count; j++)
      if (knot->members[i]->arcs[j].event == event)
        add_member(form, &members, knot->members[i]->arcs[j].target);
  return close_and_tie(form, explorer, members);
}

void normal_form_free(NormalForm *form) {
  arena_free(&form->arena);
  interner_free(&form->vertices);
  interner_free(&form->knots);
  batch_free(&form->batch);
}
