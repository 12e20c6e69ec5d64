// channels.c: the moves that send and receive. A channel's cell holds its queue of messages.
#include "spec/csp/moves.h"

static Value cell_of(const Datum *channel, Value index) {
  return integer_value(channel->first_cell + (channel->sizes.count
                                                  ? integer_of(cells_check_index(
                                                        index, integer_value(channel->cell_count)))
                                                  : 0));
}

static Value message_of(Value event) {
  return value_of_items(VALUE_TUPLE, term_size(event) - EVENT_FIRST_PART,
                        value_items(event) + EVENT_FIRST_PART);
}

void moves_add_send(Mover *mover, Value term) {
  if (mover->sender)
    return;
  Maker *maker = &mover->maker;
  const Datum *channel = &maker->design->data.items[term_part(term, 4) >> 2];
  Value event = value_intern(closure_evaluate(maker, term_part(term, 1)));
  Value cell = cell_of(channel, term_part(event, EVENT_INDEX)), program = term_part(term, 2);
  Move move = {event, event, .flags = channel->capacity ? 0 : MOVE_SENDS};
  if (channel->capacity && (int)term_size(cells_load(cell)) == channel->capacity)
    return;
  if (channel->capacity)
    cells_store(sequence_append(cells_load(cell), message_of(event)), cell);
  // On a rendezvous, the program waits for a receiver.
  if (program != integer_value(0) && channel->capacity)
    closure_evaluate(maker, program);
  else if (program != integer_value(0))
    move.program = program;
  move.writes = moves_take_writes(mover);
  move.next = term_settle(maker, term_part(term, 3));
  VECTOR_PUSH(&mover->moves, move);
}

static bool matches(Maker *maker, const Tree *pattern, Value message, Value *names) {
  if ((int)term_size(message) != pattern->parts.count)
    return false;
  for (int i = 0; i < pattern->parts.count; i++) {
    const Tree *part = part_of(pattern, i);
    if (!part->snippet)
      names[part->number] = term_part(message, i);
    else if (value_intern(snippet_evaluate(maker, part->snippet, names)) != term_part(message, i))
      return false;
  }
  return !pattern->guard || snippet_evaluate(maker, pattern->guard->snippet, names) == VALUE_TRUE;
}

// The event that it could take part in, or VALUE_NONE.
static Value offer_for(Mover *mover, const Datum *channel, Value index) {
  Value cell = cell_of(channel, index);
  if (mover->sender) {
    Value event = mover->sender->event;
    return term_part(event, EVENT_NAME) == channel->name && term_part(event, EVENT_INDEX) == index
               ? event
               : VALUE_NONE;
  }
  Value queue = cells_load(cell),
        heading[] = {channel->name, mover->maker.design->receiving, index};
  if (!term_size(queue))
    return VALUE_NONE;
  return value_intern(
      sequence_join(value_of_items(VALUE_TUPLE, EVENT_FIRST_PART, heading), term_part(queue, 0)));
}

static Value continuation(Maker *maker, Value term, Value event, const Tree *tree, Value *names) {
  Value next = *term_cached(maker, term, event);
  next = next ? next : term_settle(maker, term_make(maker, tree, names));
  return *term_cached(maker, term, event) = next;
}

void moves_add_receive(Mover *mover, Value term) {
  Maker *maker = &mover->maker;
  Value names[DESIGN_MOST_NAMES];
  const Tree *prefix = closure_open(maker, term_part(term, 1), names)->tree,
             *pattern = part_of(prefix, 0);
  const Datum *channel = &maker->design->data.items[pattern->number];
  if (!channel->capacity == !mover->sender)
    return;
  Value index =
      pattern->index ? snippet_evaluate(maker, pattern->index->snippet, names) : integer_value(-1);
  Value event = offer_for(mover, channel, index);
  if (!event || !matches(maker, pattern, message_of(event), names))
    return;
  mover->event = event;
  if (channel->capacity)
    cells_store(sequence_tail(cells_load(cell_of(channel, index))), cell_of(channel, index));
  else if (mover->sender->program)
    closure_evaluate(maker, mover->sender->program);
  if (prefix->parts.count > 2)
    snippet_evaluate(maker, part_of(prefix, 2)->snippet, names);
  mover->event = VALUE_NONE;
  Move move = {event, event, .writes = moves_take_writes(mover), .place = prefix};
  move.next = continuation(maker, term, event, part_of(prefix, 1), names);
  VECTOR_PUSH(&mover->moves, move);
}
