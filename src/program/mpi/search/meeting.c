#include "program/mpi/search/meeting.h"

#include "program/mpi/reduce.h"
#include "program/mpi/search/fold.h"
#include "program/mpi/search/problem.h"
#include "program/mpi/search/signature.h"

#define EACH_TAKE(take, event) \
  for (const Take *take = (const Take *)(event)->data->bytes; \
       (const char *)(take) < (event)->data->bytes + (event)->data->size; (take)++)

static const Collective *body_of(const Seat *seat) {
  return seat->event->body;
}

static Spot spot_of(const Seat *seat) {
  return (Spot){seat->arrival, seat->event};
}

Call meeting_call(const Meeting *meeting) {
  return body_of(meeting->first)->call;
}

// The standard expects MPI_Comm_free to be local in all but debugging libraries, and programs rely
// on that.
bool meeting_may_hold(const Run *run, const Meeting *meeting) {
  return run->options->collectives == COLLECTIVES_SYNCHRONISE ||
         (run->options->collectives == COLLECTIVES_ANY &&
          meeting_call(meeting) != CALL_MPI_Comm_free);
}

// MPI_Finalize has a communicator of its own, so that a collective that some rank skips shows as
// the deadlock that it causes.
static Membership *membership_of(Run *run, Rank *rank, const Collective *body) {
  if (body->call != CALL_MPI_Finalize)
    return &rank->memberships.items[body->communicator];
  if (!run->finalizers) {
    run->finalizers =
        arena_copy(&run->arena, rank->memberships.items[WORLD].communicator, sizeof(Communicator));
    run->finalizers->first_meeting = NULL;
  }
  return arena_copy(&run->arena, &(Membership){run->finalizers, rank->index, NULL},
                    sizeof(Membership));
}

static Meeting *next_meeting(Run *run, Membership *membership) {
  Communicator *communicator = membership->communicator;
  Meeting **link =
      membership->last_meeting ? &membership->last_meeting->next : &communicator->first_meeting;
  if (!*link) {
    *link = arena_zeroed(&run->arena, sizeof(Meeting) + communicator->size * sizeof(Seat));
    (*link)->communicator = communicator;
    (*link)->index = run->meetings.count;
    VECTOR_PUSH(&run->meetings, *link);
  }
  return membership->last_meeting = *link;
}

static const char *operation_name(int operation) {
  return operation == USER_OPERATION ? "an operation of its own" : reduce_name(operation);
}

static const char *disagreement(Run *run, const Collective *own, const Collective *first,
                                int first_rank) {
  const char *name = call_name(own->call);
  if (own->call != first->call)
    return arena_print(&run->arena, "%s where rank %d calls %s", name, first_rank,
                       call_name(first->call));
  if (own->root != first->root)
    return arena_print(&run->arena, "%s with root %d, but rank %d with root %d", name, own->root,
                       first_rank, first->root);
  if (own->operation != first->operation)
    return arena_print(&run->arena, "%s with %s, but rank %d with %s", name,
                       operation_name(own->operation), first_rank,
                       operation_name(first->operation));
  if (own->agreement == first->agreement)
    return NULL;
  bool has_grid = own->call == CALL_MPI_Cart_create || own->call == CALL_MPI_Cart_sub;
  return arena_print(&run->arena, "%s and rank %d does so too, but %s", name, first_rank,
                     has_grid ? "with other dimensions" : "only one of them with MPI_IN_PLACE");
}

// Pieces for single ranks come in rising order, and only the giver's own may be missing.
static const Event *piece_for(const Seat *giver, int taker) {
  for (int i = MIN(taker, giver->piece_count - 1);
       i >= 0 && i >= MIN(taker, giver->piece_count) - 1; i--) {
    int64_t to = ((const Piece *)giver->pieces[i]->body)->to;
    if (to == taker || to == EVERYONE)
      return giver->pieces[i];
  }
  return NULL;
}

static bool check_piece(Run *run, Meeting *meeting, int taker, int giver, Shape expected) {
  const Seat *from = &meeting->seats[giver], *to = &meeting->seats[taker];
  const Event *piece = piece_for(from, taker);
  Shape sent = piece ? (Shape){((const Piece *)piece->body)->signature, (int64_t)piece->data->size}
                     : (Shape){expected.signature, 0};
  const char *name = call_name(body_of(to)->call);
  const char *mismatch =
      signature_mismatch(run, from->arrival.rank, sent, to->arrival.rank, expected);
  if (mismatch)
    problem_add(run, KIND_MISUSE, spot_of(to),
                "rank %d calls %s with another datatype than rank %d: it takes %s",
                to->arrival.rank, name, from->arrival.rank, mismatch)
        ->other = spot_of(from);
  else if (sent.size != expected.size)
    problem_add(run, KIND_MISUSE, spot_of(to),
                "rank %d calls %s with a count for %s from rank %d, which gives %s%s",
                to->arrival.rank, name, signature_describe(&run->arena, expected),
                from->arrival.rank, signature_describe(&run->arena, sent),
                sent.size > expected.size ? ", so that it is truncated" : "")
        ->other = spot_of(from);
  return sent.size == expected.size;
}

// Nobody waits for an empty piece, so those are checked once everyone is here.
static void check_empty_takes(Run *run, Meeting *meeting) {
  for (int taker = 0; taker < meeting->communicator->size; taker++)
    EACH_TAKE(take, meeting->seats[taker].event)
      for (int giver = take->first; !take->shape.size && giver < take->first + take->count; giver++)
        if (!check_piece(run, meeting, taker, giver, take->shape))
          return;
}

static void wake_members(Run *run, const Meeting *meeting) {
  for (const Seat *seat = meeting->seats; seat < meeting->seats + meeting->communicator->size;
       seat++)
    if (seat->event && run->ranks[seat->arrival.rank].completed == seat->arrival.step)
      run_wake(run, seat->arrival.rank);
}

void meeting_enter(Run *run, Rank *rank) {
  Step *step = run_current_step(rank);
  Membership *membership = membership_of(run, rank, step->event->body);
  Meeting *meeting = step->meeting = next_meeting(run, membership);
  Seat *seat = &meeting->seats[membership->own_rank];
  *seat = (Seat){run_now(rank), step->event,
                 arena_copy(&run->arena, rank->pieces.items, rank->pieces.count * sizeof(Event *)),
                 rank->pieces.count};
  rank->pieces.count = 0;
  if (!meeting->arrived++)
    meeting->first = seat;
  const char *words =
      disagreement(run, body_of(seat), body_of(meeting->first), meeting->first->arrival.rank);
  if (words) {
    problem_add(run, KIND_MISUSE, spot_of(seat), "rank %d calls %s", rank->index, words)->other =
        spot_of(meeting->first);
    meeting->has_failed = true;
  }
  if (meeting->arrived == meeting->communicator->size && !meeting->has_failed)
    check_empty_takes(run, meeting);
  if (meeting->arrived == meeting->communicator->size || meeting->has_failed ||
      meeting->has_early_leavers)
    wake_members(run, meeting);
}

static bool needs_everyone(const Run *run, const Meeting *meeting, const Event *event) {
  const Collective *body = event->body;
  const Take *take = (const Take *)event->data->bytes;
  if (body->is_barrier || run->options->collectives == COLLECTIVES_SYNCHRONISE)
    return true;
  return event->data->size && take->count == meeting->communicator->size && take->shape.size;
}

static bool givers_have_arrived(const Meeting *meeting, const Event *event) {
  EACH_TAKE(take, event)
    for (int giver = take->first + take->count - 1; take->shape.size && giver >= take->first;
         giver--)
      if (!meeting->seats[giver].event)
        return false;
  return true;
}

static bool gather_pieces(Run *run, Meeting *meeting, int taker, const Step *step) {
  EACH_TAKE(take, step->event)
    for (int giver = take->first; take->shape.size && giver < take->first + take->count; giver++) {
      if (!check_piece(run, meeting, taker, giver, take->shape))
        return false;
      VECTOR_PUSH(&run->parts, (Part){.data = piece_for(&meeting->seats[giver], taker)->data});
      if (!step->needs_everyone)
        VECTOR_PUSH(&run->needs, meeting->seats[giver].arrival);
    }
  return true;
}

static void reduce_pieces(Run *run, Meeting *meeting, const Collective *body) {
  const Blob *reduced = meeting->reduced ? meeting->reduced : fold_parts(run, body);
  if (body->call == CALL_MPI_Allreduce)
    meeting->reduced = reduced;
  run->parts.items[0].data = reduced;
  run->parts.count = 1;
}

void meeting_attempt(Run *run, Rank *rank) {
  Step *step = run_current_step(rank);
  Meeting *meeting = step->meeting;
  const Collective *body = step->event->body;
  step->needs_everyone = needs_everyone(run, meeting, step->event);
  bool may_leave = step->needs_everyone ? meeting->arrived == meeting->communicator->size
                                        : givers_have_arrived(meeting, step->event);
  if (meeting->has_failed ||
      (may_leave &&
       !gather_pieces(run, meeting, rank->memberships.items[body->communicator].own_rank, step))) {
    run->parts.count = run->needs.count = 0;
    rank->state = RANK_FAILED;
  } else if (!may_leave) {
    meeting->has_early_leavers |= !step->needs_everyone;
  } else if (!run->parts.count) {
    run_complete(run, rank);
  } else {
    if (body->datatype)
      reduce_pieces(run, meeting, body);
    run_answer(run, rank);
  }
}

void meeting_report_unattended(Run *run) {
  VECTOR_EACH(meeting, &run->meetings) {
    const Communicator *communicator = (*meeting)->communicator;
    if ((*meeting)->arrived == communicator->size || meeting_call(*meeting) == CALL_MPI_Comm_free)
      continue;
    int absent = 0;
    while ((*meeting)->seats[absent].event)
      absent++;
    problem_add(run, KIND_MISUSE, spot_of((*meeting)->first),
                "rank %d calls %s, and rank %d never does", (*meeting)->first->arrival.rank,
                call_name(meeting_call(*meeting)), communicator->members[absent]);
  }
}
