// normal_form.h: a model made deterministic, as far as it is asked about. Each of its nodes is a
// set of the model's states that is closed under hidden steps. One thread uses it at a time.
#pragma once

#include "base/interner.h"
#include "search/model.h"

typedef struct Vertex Vertex;

typedef struct {
  const uint32_t *events; // In ascending order.
  uint32_t count;
} Offer;

typedef struct Knot Knot;
struct Knot {
  Vertex **members;
  uint32_t count;
  bool diverges;
  uint32_t offer_count;
  const Offer *offers; // What each stable member can do. No two are the same.
};

typedef struct {
  const Model *model;
  const atomic_bool *is_stopped;
  Arena arena;
  Interner vertices, knots;
  Batch batch;
  uint32_t vertex_count, visit;
  Fault *fault; // The last that exploring the model ran into.
} NormalForm;

// These return NULL if no state is left, or if they set `fault`, or if the search is stopped.
const Knot *normal_form_initial(NormalForm *form, Explorer *explorer);
const Knot *normal_form_after(NormalForm *form, Explorer *explorer, const Knot *knot,
                              uint32_t event);

void normal_form_free(NormalForm *form);

// Sorts the events, and returns how many different ones there are.
uint32_t normal_form_sort(uint32_t *events, uint32_t count);
