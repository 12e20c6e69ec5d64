// model.h: all that a search knows of what it searches.
#pragma once

#include "search/liveness/liveness.h"

// States may differ in width. Missing words count as zeros.
typedef struct {
  const uint64_t *words;
  uint32_t width;
} State;

// Something that can go wrong. The model owns it, and explains it afterwards.
typedef struct {
  atomic_bool is_reported; // The model need not look for it any more.
  bool is_ignored;
  bool ends_search; // Even one that is to keep going.
} Fault;

typedef struct {
  uint32_t key_at, state_at; // In the batch's words. States with equal keys count as one.
  uint16_t key_width, state_width;
  uint32_t weight; // The number of ways to this state. Stuttering has none.
  uint32_t action; // For coverage.
  uint32_t label;  // For liveness.
  bool is_outside; // A constraint keeps it from being stored, and it has no key.
  Fault *fault;    // Of the step.
} Successor;

typedef struct {
  VECTOR(Successor) list;
  VECTOR(uint64_t) words;
} Batch;

// When a state is met.
typedef struct {
  uint32_t level; // 1 for an initial state.
  uint32_t run;   // Of a simulation, from 1. It seeds whatever the model leaves to chance.
} Moment;

// A property fails if some run satisfies this formula together with the model's fairness.
typedef struct {
  const Formula *formula;
  Fault *fault;
} Goal;

// Takes the initial states so far. Returns false to have no more.
typedef bool Drain(void *context, Batch *batch);

// One thread's means to ask the model. Those functions that return a fault return NULL for none.
typedef struct Explorer Explorer;
typedef struct Model Model;
struct Model {
  Explorer *(*open)(Model *); // NULL if there is no memory.
  void (*close)(Explorer *);
  Fault *(*initial)(Explorer *, Moment, Batch *, Drain *, void *context);
  // Adds to the batch. If there are goals and a run may stay in the state, the last successor says
  // so.
  Fault *(*expand)(Explorer *, State, Moment, Batch *);
  // `parent` has been checked, or is NULL for an initial state.
  Fault *(*check)(Explorer *, State, const State *parent, Moment);
  // Fills in the labels of a graph, while no thread explores. It may also change `fairness`.
  void (*get_labels)(Model *, Graph *);

  bool has_keys;      // Whether a state's key may differ from the state.
  bool is_watchful;   // It prints or reads the statistics, so it must not be asked ahead of time.
  bool wants_any_run; // A run to a fault need not be a shortest one, if that is far to seek.
  int action_count;
  Fault *deadlock; // NULL if deadlock is allowed.
  const Formula *fairness;
  VECTOR(Goal) goals;
};

static inline State batch_state(const Batch *batch, const Successor *successor) {
  return (State){batch->words.items + successor->state_at, successor->state_width};
}

static inline State batch_key(const Batch *batch, const Successor *successor) {
  return (State){batch->words.items + successor->key_at, successor->key_width};
}

// Makes room for a state at the end of the batch's words.
static inline uint64_t *batch_add_words(Batch *batch, uint32_t width) {
  VECTOR_RESERVE(&batch->words, batch->words.count + (int)width);
  batch->words.count += (int)width;
  return batch->words.items + batch->words.count - width;
}

// Adds a successor that is its own key, and returns the room for its words.
static inline uint64_t *batch_add(Batch *batch, uint32_t width, uint32_t weight, uint32_t action) {
  uint32_t at = batch->words.count;
  VECTOR_PUSH(&batch->list, (Successor){at, at, width, width, weight, .action = action});
  return batch_add_words(batch, width);
}

static inline void batch_clear(Batch *batch) {
  batch->list.count = batch->words.count = 0;
}

static inline void batch_free(Batch *batch) {
  VECTOR_FREE(&batch->list);
  VECTOR_FREE(&batch->words);
}

static inline uint64_t state_word(State state, uint32_t index) {
  return index < state.width ? state.words[index] : 0;
}

static inline bool state_equal(State one, State other) {
  uint32_t width = one.width > other.width ? one.width : other.width;
  for (uint32_t i = 0; i < width; i++)
    if (state_word(one, i) != state_word(other, i))
      return false;
  return true;
}

// The finalizer of SplitMix64, a word at a time. It keeps zero, so missing words change nothing.
static inline uint64_t state_hash(State state) {
  uint64_t hash = 0;
  for (uint32_t i = state.width; i--;) {
    hash ^= state.words[i];
    hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9U;
    hash = (hash ^ hash >> 27) * 0x94d049bb133111ebU;
    hash ^= hash >> 31;
  }
  return hash;
}
