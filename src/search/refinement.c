#include "search/refinement.h"

#include "base/lock.h"
#include "search/divergence.h"
#include "search/normal_form.h"

enum { CACHE_BITS = 16 };

typedef struct {
  Model model;
  Model *implementation, *specification;
  RefinementKind kind;
  RefinementFaults *faults;
  Arena arena;
  GMutex lock; // Guards the rest.
  NormalForm form;
  Interner afters; // From a knot and an event to the next knot.
} Refinement;

typedef struct {
  const Knot *knot, *next;
  uint32_t event;
} Recent;

typedef struct {
  Refinement *refinement;
  Explorer *inner, *outer; // Of the implementation, and of the specification.
  Batch batch;
  VECTOR(uint32_t) events;
  Recent recent[1 << CACHE_BITS];
} Follower;

Explorer *refinement_inner_explorer(Explorer *explorer) {
  return ((Follower *)explorer)->inner;
}

Explorer *refinement_outer_explorer(Explorer *explorer) {
  return ((Follower *)explorer)->outer;
}

static void close_follower(Explorer *explorer) {
  Follower *follower = (Follower *)explorer;
  if (follower->outer)
    follower->refinement->specification->close(follower->outer);
  if (follower->inner)
    follower->refinement->implementation->close(follower->inner);
  batch_free(&follower->batch);
  VECTOR_FREE(&follower->events);
  g_free(follower);
}

static Explorer *open_follower(Model *model) {
  Refinement *refinement = (Refinement *)model;
  Follower *follower = g_new0(Follower, 1);
  follower->refinement = refinement;
  if ((follower->inner = refinement->implementation->open(refinement->implementation)) &&
      (follower->outer = refinement->specification->open(refinement->specification)))
    return (Explorer *)follower;
  close_follower((Explorer *)follower);
  return NULL;
}

// If there is none, it says why: unless the search has been stopped, that is a fault.
static const Knot *ask_form(Follower *follower, const Knot *knot, uint32_t event, Fault **fault) {
  Refinement *refinement = follower->refinement;
  LOCKED(&refinement->lock);
  Digest key = hash_digest(&(uintptr_t){(uintptr_t)knot}, sizeof(uintptr_t), event);
  const Knot *next = interner_find(&refinement->afters, key);
  if (next)
    return next;
  next = knot ? normal_form_after(&refinement->form, follower->outer, knot, event)
              : normal_form_initial(&refinement->form, follower->outer);
  if (next)
    *interner_place(&refinement->afters, key) = (Knot *)next;
  else if (!*refinement->form.is_stopped)
    *fault = refinement->form.fault ? refinement->form.fault : &refinement->faults->trace;
  return next;
}

static const Knot *after(Follower *follower, const Knot *knot, uint32_t event, Fault **fault) {
  if (knot && !event)
    return knot;
  Recent *recent = &follower->recent[((uintptr_t)knot ^ (uint64_t)event << 32) * HASH_MULTIPLIER >>
                                     (64 - CACHE_BITS)];
  if (recent->knot != knot || recent->event != event || !recent->next)
    *recent = (Recent){knot, ask_form(follower, knot, event, fault), event};
  return recent->next;
}

static uint32_t add_pair(Batch *batch, const Knot *knot, State inner) {
  uint64_t *words = batch_add_words(batch, inner.width + 1);
  words[0] = (uintptr_t)knot;
  memcpy(words + 1, inner.words, inner.width * sizeof *words);
  return words - batch->words.items;
}

// To find divergence, a label tells only whether its step is visible.
static void pair_up(Follower *follower, const Knot *knot, Batch *batch) {
  const Refinement *refinement = follower->refinement;
  VECTOR_EACH(step, &follower->batch.list) {
    Successor pair = *step;
    const Knot *next = after(follower, knot, knot ? step->label : 0, &pair.fault);
    pair.is_outside = !next;
    pair.key_at = pair.state_at = add_pair(batch, next, batch_state(&follower->batch, step));
    if (refinement->model.has_keys)
      pair.key_at = add_pair(batch, next, batch_key(&follower->batch, step));
    pair.key_width++;
    pair.state_width++;
    pair.action = 0;
    pair.label = refinement->model.goals.count && next ? step->label != 0 : step->label;
    VECTOR_PUSH(&batch->list, pair);
  }
}

static bool keep_all(void *context, Batch *batch) {
  (void)context, (void)batch;
  return true;
}

static Fault *initial(Explorer *explorer, Moment moment, Batch *batch, Drain *drain,
                      void *context) {
  (void)drain, (void)context;
  Follower *follower = (Follower *)explorer;
  batch_clear(&follower->batch);
  Fault *fault = follower->refinement->implementation->initial(follower->inner, moment,
                                                               &follower->batch, keep_all, NULL);
  pair_up(follower, NULL, batch);
  return fault;
}

static bool is_within(Offer offer, const uint32_t *events, uint32_t count) {
  uint32_t found = 0;
  for (uint32_t i = 0; i < count && found < offer.count; i++)
    found += events[i] == offer.events[found];
  return found == offer.count;
}

// A stable state must offer all that some stable state of the specification does.
static bool refuses_too_much(Follower *follower, const Knot *knot) {
  follower->events.count = 0;
  VECTOR_EACH(step, &follower->batch.list) {
    if (!step->label)
      return false;
    VECTOR_PUSH(&follower->events, step->label);
  }
  uint32_t count = normal_form_sort(follower->events.items, follower->events.count);
  for (uint32_t i = 0; i < knot->offer_count; i++)
    if (is_within(knot->offers[i], follower->events.items, count))
      return false;
  return true;
}

static Fault *expand(Explorer *explorer, State state, Moment moment, Batch *batch) {
  Follower *follower = (Follower *)explorer;
  const Refinement *refinement = follower->refinement;
  const Knot *knot = (const Knot *)(uintptr_t)state.words[0];
  // After a divergence, anything is allowed.
  if (refinement->kind == REFINE_FAILURES_DIVERGENCES && knot->diverges)
    return NULL;
  batch_clear(&follower->batch);
  Fault *fault = refinement->implementation->expand(follower->inner, refinement_inner(state),
                                                    moment, &follower->batch);
  int first = batch->list.count;
  pair_up(follower, knot, batch);
  for (int i = first; i < batch->list.count; i++)
    if (batch->list.items[i].is_outside)
      return fault;
  bool refuses = !fault && refinement->kind != REFINE_TRACES && refuses_too_much(follower, knot);
  return refuses ? &refinement->faults->refusal : fault;
}

static Fault *check(Explorer *explorer, State state, const State *parent, Moment moment) {
  (void)explorer, (void)state, (void)parent, (void)moment;
  return NULL;
}

Model *refinement_new(Model *implementation, Model *specification, RefinementKind kind,
                      RefinementFaults *faults, const atomic_bool *is_stopped) {
  Refinement *refinement = g_new(Refinement, 1);
  *refinement = (Refinement){{open_follower, close_follower, initial, expand, check,
                              .has_keys = implementation->has_keys, .action_count = 1},
                             implementation,
                             specification,
                             kind,
                             faults,
                             .form = {specification, .is_stopped = is_stopped}};
  if (kind == REFINE_FAILURES_DIVERGENCES)
    divergence_look_for(&refinement->model, &faults->divergence, &refinement->arena);
  return &refinement->model;
}

void refinement_free(Model *model) {
  Refinement *refinement = (Refinement *)model;
  normal_form_free(&refinement->form);
  interner_free(&refinement->afters);
  arena_free(&refinement->arena);
  g_free(refinement);
}
