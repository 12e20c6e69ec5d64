#include "program/mpi/search/deadlock.h"

#include "program/mpi/search/meeting.h"
#include "program/mpi/search/obligation.h"
#include "program/mpi/search/problem.h"
#include "program/mpi/search/streak.h"
#include "program/mpi/search/waits.h"

static void add_want(Wants *wants, Want want) {
  // Polls come round again.
  VECTOR_EACH(other, wants)
    if (other->kind == want.kind && other->address.peer == want.address.peer &&
        other->address.tag == want.address.tag &&
        other->address.communicator == want.address.communicator)
      return;
  VECTOR_PUSH(wants, want);
}

static void add_wants_of_call(const Cut *cut, const Rank *rank, const Event *event, Wants *wants) {
  if (event->kind == RECORD_PROBE) {
    add_want(wants, (Want){WANT_MESSAGE, run_address(rank, ((const Probe *)event->body)->envelope),
                           false});
    return;
  }
  for (int i = 0; i < waits_count(event); i++) {
    const Transfer *transfer = waits_transfer(rank, event, i);
    if (!cut_releases(cut, transfer))
      add_want(wants, (Want){transfer->is_send ? WANT_RECEIVER : WANT_MESSAGE, transfer->address,
                             transfer->returns == RETURNS_EITHER_WAY});
  }
}

static bool needs_member(const Step *step, int member) {
  for (int i = 0; i < step->need_count; i++)
    if (step->needs[i].rank == member)
      return true;
  return step->needs_everyone;
}

static void add_wants_of_meeting(const Cut *cut, const Rank *rank, const Step *step, Wants *wants) {
  const Communicator *communicator = step->meeting->communicator;
  for (int seat = 0; seat < communicator->size; seat++) {
    int member = communicator->members[seat];
    bool is_favour = cut->at[rank->index] < rank->completed && !needs_member(step, member);
    if (!step->meeting->seats[seat].event ||
        !cut_has_reached(cut, step->meeting->seats[seat].arrival))
      VECTOR_PUSH(wants, (Want){WANT_MEMBER, {communicator, member, 0}, is_favour});
  }
}

Wants deadlock_wants(const Cut *cut, int index) {
  const Rank *rank = &cut->run->ranks[index];
  const Step *step = cut_step(cut, index);
  int kind = step->event->kind;
  Wants wants = {0};
  if (kind == RECORD_COLLECTIVE)
    add_wants_of_meeting(cut, rank, step, &wants);
  else if (step->streak)
    for (int position = 0; position < step->streak->count; position++)
      add_wants_of_call(cut, rank, step->streak->positions[position].event, &wants);
  else if (kind == RECORD_WAIT || kind == RECORD_PROBE)
    add_wants_of_call(cut, rank, step->event, &wants);
  for (int i = 0; kind == RECORD_DETACH && i < step->awaited_count; i++)
    if (!cut_has_resolved(cut, step->awaited[i]))
      add_want(&wants, (Want){WANT_RECEIVER, step->awaited[i]->address,
                              cut->run->options->buffering == BUFFERING_ANY});
  return wants;
}

bool deadlock_is_finalizing(const Cut *cut, int rank) {
  const Step *step = cut_step(cut, rank);
  return step->event->kind == RECORD_COLLECTIVE && meeting_call(step->meeting) == CALL_MPI_Finalize;
}

// Who waits for whom, directly or not, as one row of bits for each rank.
typedef struct {
  int size, words;
  bool *is_stuck;
  bool *wants_only_favours, *wants_a_favour;
  uint64_t *bits;
} Graph;

static bool waits_for(const Graph *graph, int rank, int other) {
  return graph->bits[rank * graph->words + other / 64] >> other % 64 & 1;
}

static void add_edge(Graph *graph, int rank, int other) {
  graph->bits[rank * graph->words + other / 64] |= (uint64_t)graph->is_stuck[other] << other % 64;
}

static void add_edges(Graph *graph, const Cut *cut, int rank) {
  Wants wants = deadlock_wants(cut, rank);
  add_edge(graph, rank, rank);
  graph->wants_only_favours[rank] = true;
  VECTOR_EACH(want, &wants) {
    const Communicator *communicator = want->address.communicator;
    graph->wants_only_favours[rank] &= want->is_favour;
    graph->wants_a_favour[rank] |= want->is_favour;
    if (want->address.peer != MPI_ANY_SOURCE)
      add_edge(graph, rank, want->address.peer);
    else
      for (int member = 0; member < communicator->size; member++)
        add_edge(graph, rank, communicator->members[member]);
  }
  VECTOR_FREE(&wants);
}

// Ranks in MPI_Finalize have done their part, unless nobody else is left to blame.
static void mark_stuck(Graph *graph, const Cut *cut) {
  bool some_are_stuck = false;
  for (int rank = 0; rank < graph->size; rank++)
    some_are_stuck |= graph->is_stuck[rank] =
        cut_step(cut, rank)->event->kind != RECORD_EXIT && !deadlock_is_finalizing(cut, rank);
  for (int rank = 0; rank < graph->size && !some_are_stuck; rank++)
    some_are_stuck = graph->is_stuck[rank] = deadlock_is_finalizing(cut, rank);
}

static Graph graph_of(const Cut *cut) {
  int size = cut->run->size, words = (size + 63) / 64;
  Graph graph = {size,
                 words,
                 g_new0(bool, size),
                 g_new0(bool, size),
                 g_new0(bool, size),
                 g_new0(uint64_t, (size_t)size * words)};
  mark_stuck(&graph, cut);
  for (int rank = 0; rank < size; rank++)
    if (graph.is_stuck[rank])
      add_edges(&graph, cut, rank);
  for (int middle = 0; middle < size; middle++)
    for (int rank = 0; rank < size; rank++)
      for (int word = waits_for(&graph, rank, middle) ? 0 : words; word < words; word++)
        graph.bits[rank * words + word] |= graph.bits[middle * words + word];
  return graph;
}

static bool leads_a_root(const Graph *graph, int rank) {
  for (int other = 0; other < graph->size; other++)
    if (waits_for(graph, rank, other) && (other < rank || !waits_for(graph, other, rank)))
      return false;
  return graph->is_stuck[rank];
}

// Its place is that of a rank that would wait under any MPI, if there is one.
static Problem problem_of(const Cut *cut, const Graph *graph, int leader) {
  bool *root = ARENA_NEW(&cut->run->arena, bool, graph->size), polls = false, is_unsure = false;
  int shown = leader;
  for (int rank = graph->size - 1; rank >= 0; rank--) {
    if (!(root[rank] = waits_for(graph, leader, rank)))
      continue;
    polls |= streak_poll_of(cut_step(cut, rank)->event).turn > 0;
    is_unsure |= cut_step(cut, rank)->streak && cut_step(cut, rank)->streak->is_slow;
    shown = graph->wants_only_favours[rank] ? shown : rank;
  }
  Spot spot = {{shown, cut->at[shown]}, cut_step(cut, shown)->event};
  return (Problem){TROUBLE_FINDING, polls ? KIND_LIVELOCK : KIND_DEADLOCK,
                   .spot = spot,    .cut = cut,
                   .root = root,    .is_unsure = is_unsure};
}

static void add_if_new(Run *run, Problem problem) {
  VECTOR_EACH(other, &run->problems)
    if (other->cut && problem_key(run, other) == problem_key(run, &problem))
      return;
  problem.cut = cut_copy(problem.cut);
  VECTOR_PUSH(&run->problems, problem);
}

static bool may_be_let_go(const Cut *cut, const Graph *graph, const Rank *rank) {
  return cut->at[rank->index] < rank->completed &&
         (graph->wants_only_favours[rank->index] || cut_step(cut, rank->index)->streak);
}

// Returns the steps at which these deadlocks would end, if MPI were more generous.
static Moments report_roots(const Cut *cut) {
  Graph graph = graph_of(cut);
  Moments ways_out = {0};
  for (int leader = 0; leader < graph.size; leader++) {
    if (!leads_a_root(&graph, leader))
      continue;
    Problem problem = problem_of(cut, &graph, leader);
    add_if_new(cut->run, problem);
    EACH_RANK(rank, cut->run)
      if (problem.root[rank->index] && graph.wants_a_favour[rank->index] &&
          may_be_let_go(cut, &graph, rank))
        VECTOR_PUSH(&ways_out, (Moment){rank->index, cut->at[rank->index] + 1});
  }
  g_free(graph.is_stuck);
  g_free(graph.wants_only_favours);
  g_free(graph.wants_a_favour);
  g_free(graph.bits);
  return ways_out;
}

// Returns whether there is more to find behind the deadlocks of this cut.
static bool report_and_pass(Cut *cut) {
  Moments ways_out = report_roots(cut);
  bool goes_on = ways_out.count && exploration_may_pass_findings(cut->run->exploration);
  for (int i = 0; goes_on && i < ways_out.count; i++)
    cut_reach(cut, ways_out.items[i]);
  VECTOR_FREE(&ways_out);
  return goes_on;
}

static void search(Cut *cut) {
  for (;;) {
    Obligation obligation = obligation_find(cut);
    if (obligation.kind == OBLIGATION_UNKNOWN ||
        (!obligation.kind && (cut_is_at_end(cut) || !report_and_pass(cut))))
      return;
    if (obligation.kind == OBLIGATION_EITHER) {
      Cut *other = cut_copy(cut);
      cut_reach(other, obligation.other_goal);
      search(other);
    }
    if (obligation.kind)
      cut_reach(cut, obligation.goal);
  }
}

void deadlock_find(Run *run) {
  search(cut_new(run));
}
