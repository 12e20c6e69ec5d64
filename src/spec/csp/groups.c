// groups.c: the moves of processes that run side by side.
#include "spec/csp/moves.h"

// The members' own moves come first in the mover's list, and the group's after them.
typedef struct {
  Mover *mover;
  Value term;
  int *starts; // Of each member's moves, by its place in the term.
} Group;

// The term of a joint move is temporary until all have been put in.
static Move together(Move joint, const Move *own, uint32_t place) {
  joint.next = function_with_item(joint.next, place, own->next);
  joint.writes = moves_join_writes(joint.writes, own->writes);
  joint.leaves |= own->leaves;
  joint.parties |= own->parties;
  joint.flags |= own->flags & MOVE_ATOMIC;
  return joint;
}

static void add_member(const Group *group, uint32_t place) {
  Mover *mover = group->mover;
  int first = mover->moves.count, parent = mover->party;
  bool is_party = mover->parties && mover->is_in_leaf;
  if (is_party)
    mover->party = parties_member(mover->parties, parent, place);
  moves_add(mover, term_part(group->term, place));
  for (; is_party && first < mover->moves.count; first++)
    moves_credit(mover, &mover->moves.items[first]);
  // A memo does not tell such parties apart.
  mover->needs |= is_party ? NEEDS_PARTNER : 0;
  mover->party = parent;
}

static void add(const Group *group, Move joint) {
  if (value_is_temporary(joint.next))
    joint.next =
        term_new(term_kind(joint.next), term_size(joint.next) - 1, value_items(joint.next) + 1);
  VECTOR_PUSH(&group->mover->moves, joint);
}

static void add_shared(const Group *group, Move joint, const Object *owners, uint32_t next_owner) {
  if (next_owner == owners->count) {
    add(group, joint);
    return;
  }
  uint32_t place = owners->items[next_owner] >> 2;
  for (int i = group->starts[place]; i < group->starts[place + 1]; i++) {
    const Move *own = &group->mover->moves.items[i];
    if (own->event == joint.event && own->flags & MOVE_PLAIN)
      add_shared(group, together(joint, own, place), owners, next_owner + 1);
  }
}

// Of equal copies, one stands for all.
static bool is_repeat(Value term, uint32_t place, uint32_t busy) {
  return term_kind(term) == TERM_COPIES && place > TERM_FIRST_MEMBER && place - 1 != busy &&
         term_part(term, place) == term_part(term, place - 1);
}

static void add_rendezvous(const Group *group, Move sent, uint32_t sender) {
  Mover *mover = group->mover;
  for (uint32_t place = TERM_FIRST_MEMBER; place < term_size(group->term); place++) {
    if (place == sender || is_repeat(group->term, place, sender))
      continue;
    int first = mover->moves.count;
    mover->sender = &sent;
    add_member(group, place);
    mover->sender = NULL;
    // Each joint move takes the place of its receiver's.
    for (int end = mover->moves.count; first < end; first++) {
      Move joint = together(sent, &mover->moves.items[first], place);
      joint.flags &= ~MOVE_SENDS;
      add(group, joint);
      mover->moves.items[first] = mover->moves.items[--mover->moves.count];
    }
  }
}

// NULL if the member may make the move alone.
static const Object *owners_of(Value term, const Move *move, uint32_t place) {
  Value owners = term_kind(term) == TERM_PARALLEL && move->flags & MOVE_PLAIN
                     ? function_find(term_part(term, 1), event_number(move->event))
                     : VALUE_NONE;
  bool is_shared = owners && term_size(owners) > 1 &&
                   primitive_is_among(integer_value(place), value_object(owners));
  return is_shared ? value_object(owners) : NULL;
}

static void add_from(const Group *group, Move own, uint32_t place) {
  const Object *owners = owners_of(group->term, &own, place);
  Move joint = own;
  joint.next = function_with_item(group->term, place, own.next);
  if (!owners) {
    add(group, joint);
  } else {
    group->mover->needs |= group->mover->is_in_leaf ? 0 : NEEDS_PARTNER;
    if (owners->items[0] == integer_value(place))
      add_shared(group, joint, owners, 1);
  }
  if (own.flags & MOVE_SENDS)
    add_rendezvous(group, joint, place);
}

// It ends when all its members do.
static void add_end(const Group *group) {
  Move joint = {EVENT_END, .shown = EVENT_END};
  for (uint32_t place = TERM_FIRST_MEMBER; place < term_size(group->term); place++) {
    const Move *own = group->mover->moves.items + group->starts[place];
    const Move *last = group->mover->moves.items + group->starts[place + 1];
    while (own < last && own->event != EVENT_END)
      own++;
    if (own == last && !is_repeat(group->term, place, 0))
      return;
    if (own < last)
      joint = (Move){EVENT_END,
                     EVENT_END,
                     own->next,
                     moves_join_writes(joint.writes, own->writes),
                     .leaves = joint.leaves | own->leaves,
                     .parties = joint.parties | own->parties};
  }
  VECTOR_PUSH(&group->mover->moves, joint);
}

void moves_add_of_group(Mover *mover, Value term) {
  uint32_t size = term_size(term);
  Group group = {mover, term, workspace_scratch((size + 1) * sizeof(int))};

  for (uint32_t place = TERM_FIRST_MEMBER; place < size; place++) {
    group.starts[place] = mover->moves.count;
    if (!is_repeat(term, place, 0))
      add_member(&group, place);
  }
  int first = group.starts[TERM_FIRST_MEMBER], end = group.starts[size] = mover->moves.count;
  if (first == end)
    return;
  for (uint32_t place = TERM_FIRST_MEMBER; place < size; place++)
    for (int i = group.starts[place]; i < group.starts[place + 1]; i++)
      if (mover->moves.items[i].event != EVENT_END)
        add_from(&group, mover->moves.items[i], place);
  add_end(&group);
  memmove(mover->moves.items + first, mover->moves.items + end,
          (mover->moves.count - end) * sizeof(Move));
  mover->moves.count -= end - first;
}
