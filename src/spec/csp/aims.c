// aims.c: the network's Model: what it looks for in each state and among each state's steps.
#include "spec/csp/network.h"

#include "base/lock.h"

enum { MEASURE = 0, CONDITION = 1 };

typedef struct {
  Rover *rover;
  const Snippet *snippet;
  Value value;
} Question;

static void answer(void *context) {
  Question *question = context;
  question->value =
      value_intern(snippet_evaluate(&question->rover->mover.maker, question->snippet, NULL));
}

Value aims_evaluate(Rover *rover, const Snippet *snippet, int number) {
  Recollection *recollection = &rover->by_condition[number];
  bool is_awake = !rover->is_without_memos && !memo_is_asleep(&recollection->memo);
  Question question = {rover, snippet,
                       !is_awake ? VALUE_NONE
                       : rover->width == 1
                           ? rover_recollect(rover, recollection, rover->target, 1)
                           : rover_recollect(rover, recollection, rover->target, rover->width)};
  if (!question.value && rover_try(rover, rover->target, answer, &question) && is_awake) {
    rover_widen(rover, recollection);
    rover_remember(rover, recollection, rover->target, question.value);
  }
  return question.value;
}

static bool is_better(const Network *network, int64_t measure) {
  return !network->has_best ||
         (network->seeks_least ? measure < network->best : measure > network->best);
}

static Fault *weigh(Rover *rover) {
  Network *network = rover->network;
  Value value = aims_evaluate(rover, network->measure, MEASURE);
  if (!value)
    return network_fail(network);
  int64_t measure = value_kind(value) == VALUE_INTEGER ? integer_of(value) : 0;
  if (network->aim == AIM_STATE)
    return measure == network->best ? &network->found : NULL;
  LOCKED(&network->lock);
  if (is_better(network, measure))
    network->best = measure;
  network->has_best = true;
  return NULL;
}

Fault *aims_check(Explorer *explorer, State state, const State *parent, Moment moment) {
  (void)parent, (void)moment;
  Rover *rover = (Rover *)explorer;
  Network *network = rover->network;
  if (!network->condition)
    return NULL;
  rover_take(rover, rover->target, state);
  Value truth = aims_evaluate(rover, network->condition, CONDITION);
  if (truth != value_of_truth(network->wanted))
    return truth ? NULL : network_fail(network);
  return network->measure ? weigh(rover) : &network->found;
}

// Once a measure that only grows is past the least so far, nothing better can follow.
static bool is_hopeless(Rover *rover, State state) {
  const Network *network = rover->network;
  if (!network->measure_only_grows || !network->has_best)
    return false;
  rover_take(rover, rover->target, state);
  Value measure = aims_evaluate(rover, network->measure, MEASURE);
  return value_is_small(measure) &&
         integer_of(measure) >= network->best + (network->aim == AIM_STATE);
}

static void add_keys(Rover *rover, Batch *batch, int first) {
  rover_catch_up(rover);
  if (rover->hidden.bit_count != rover->bit_count)
    rover_renew_mask(rover, &rover->hidden);
  for (Successor *successor = batch->list.items + first; first++ < batch->list.count; successor++) {
    successor->key_at = batch->words.count;
    uint64_t *key = batch_add_words(batch, successor->state_width);
    for (uint32_t i = 0; i < successor->state_width; i++)
      key[i] = batch_state(batch, successor).words[i] & ~rover->hidden.memo.mask[i];
  }
}

Fault *aims_initial(Explorer *explorer, Moment moment, Batch *batch, Drain *drain, void *context) {
  (void)moment, (void)drain, (void)context;
  (void)explorer;
  *batch_add(batch, 1, 1, 0) = 0;
  return NULL;
}

static bool is_set(Rover *rover, int cell) {
  uint32_t place = rover->network->layout->fields[cell].places[0];
  return place && rover->source[(place - 1) / 64] >> (place - 1) % 64 & 1;
}

static bool is_ambiguous(const Batch *batch, int first) {
  for (const Successor *one = batch->list.items + first; first++ < batch->list.count; one++)
    for (const Successor *other = one + 1; other < batch->list.items + batch->list.count; other++)
      if (one->label == other->label &&
          !state_equal(batch_key(batch, one), batch_key(batch, other)))
        return true;
  return false;
}

// A formula speaks of each state together with the event that led to it. So that the first state
// has one too, a run begins one step earlier.
static void add_start(Rover *rover, Batch *batch) {
  rover_load(rover, rover->source);
  codec_begin(&rover->codec, rover->packed);
  codec_put(&rover->codec, rover->network->started_cell, VALUE_TRUE, rover->packed);
  uint32_t width = layout_width(rover->network->layout);
  memcpy(batch_add(batch, width, 1, 0), rover->packed, width * sizeof(uint64_t));
  VECTOR_LAST(&batch->list)->label = EVENT_START;
  rover->takers.count = 0;
  VECTOR_PUSH(&rover->takers, 0);
}

static Fault *judge_steps(Rover *rover, Batch *batch, int first) {
  Network *network = rover->network;
  bool is_stuck = first == batch->list.count;
  for (int i = first; network->aim == AIM_DIVERGENCE && i < batch->list.count; i++)
    batch->list.items[i].label = batch->list.items[i].label != EVENT_TAU;
  // What has ended is not stuck, and need not be stored.
  for (int i = first; network->aim == AIM_DEADLOCK && i < batch->list.count; i++)
    batch->list.items[i].is_outside = batch->list.items[i].label == EVENT_END;
  bool is_found = network->aim == AIM_DEADLOCK || network->aim == AIM_STANDSTILL
                      ? is_stuck
                      : network->aim == AIM_AMBIGUITY && is_ambiguous(batch, first);
  return is_found                  ? &network->found
         : network->aim == AIM_RUN ? runs_label(rover, batch, first)
                                   : NULL;
}

Fault *aims_expand(Explorer *explorer, State state, Moment moment, Batch *batch) {
  (void)moment;
  Rover *rover = (Rover *)explorer;
  const Network *network = rover->network;
  if (is_hopeless(rover, state))
    return NULL;
  rover_take(rover, rover->source, state);
  int first = batch->list.count;
  Fault *fault = NULL;
  if (network->aim == AIM_RUN && !is_set(rover, network->started_cell))
    add_start(rover, batch);
  else if ((fault = advance(rover, batch)))
    batch->list.count = first;
  // A run that stops stays where it is for ever, and has no more events.
  if (network->aim == AIM_RUN && !fault && first == batch->list.count) {
    memcpy(batch_add(batch, rover->width, 0, 0), rover->source, rover->width * sizeof(uint64_t));
    VECTOR_LAST(&batch->list)->label = EVENT_NONE;
    VECTOR_PUSH(&rover->takers, 0);
  }
  if (network->model.has_keys)
    add_keys(rover, batch, first);
  return fault ? fault : judge_steps(rover, batch, first);
}
