#include "brute_force.h"

enum { MOST_STATES = 60000, ALL = MOST_INSTRUCTIONS };

typedef enum { UNPOSTED, PENDING, MATCHED, CANCELLED } Fate;

typedef struct {
  int8_t fate, peer, message, is_active, is_cancelling;
} Request;

typedef struct {
  uint32_t known[ALL];
  Request requests[ALL];
  int8_t probed[ALL];
  int8_t index, last_source, collectives;
} Rank;

typedef struct {
  Rank ranks[MOST_RANKS];
} State;

typedef struct {
  const Script *script;
  Policy policy;
  Behaviours *behaviours;
  GHashTable *seen;
} Search;

// The moves out of one state.
typedef struct {
  Search *search;
  const State *from;
  bool has_any, has_certain;
} Moves;

// Whether something may happen, or has to.
typedef enum { IMPOSSIBLE, POSSIBLE, CERTAIN } Chance;

static void visit(Search *search, const State *state);

static void move(Moves *moves, const State *to, Chance chance) {
  moves->has_any |= chance != IMPOSSIBLE;
  moves->has_certain |= chance == CERTAIN;
  if (chance != IMPOSSIBLE)
    visit(moves->search, to);
}

static Chance by_leave(Leave leave) {
  return leave == EITHER ? POSSIBLE : leave == ALWAYS ? CERTAIN : IMPOSSIBLE;
}

static Instruction code_at(const Moves *moves, int rank, int index) {
  return moves->search->script->code[rank][index];
}

static bool is_pending(const Moves *moves, int rank, int index, bool as_send) {
  return moves->from->ranks[rank].requests[index].fate == PENDING &&
         (code_at(moves, rank, index).operation < RECV) == as_send;
}

static bool fits(const Moves *moves, int receiver, int source, int tag, int sender, int send) {
  return is_pending(moves, sender, send, true) &&
         moves->from->ranks[sender].requests[send].peer == receiver &&
         (source == ANY || source == sender) &&
         (tag == ANY || tag == code_at(moves, sender, send).tag);
}

// Section 3.5 of the standard: messages do not overtake, and neither do receives.
static int message_for(const Moves *moves, int receiver, int index, int source, int sender) {
  int send = 0;
  while (send < ALL &&
         !fits(moves, receiver, source, code_at(moves, receiver, index).tag, sender, send))
    send++;
  for (int earlier = 0; earlier < index && send < ALL; earlier++)
    if (is_pending(moves, receiver, earlier, false) &&
        fits(moves, receiver, moves->from->ranks[receiver].requests[earlier].peer,
             code_at(moves, receiver, earlier).tag, sender, send))
      return ALL;
  return send;
}

static void move_request(Moves *moves, int rank, int index) {
  const Request *request = &moves->from->ranks[rank].requests[index];
  if (request->fate == PENDING && request->is_cancelling) {
    State to = *moves->from;
    to.ranks[rank].requests[index].fate = CANCELLED;
    move(moves, &to, CERTAIN);
  }
  for (int sender = 0; is_pending(moves, rank, index, false) && sender < MOST_RANKS; sender++) {
    int send = message_for(moves, rank, index, request->peer, sender);
    if (send == ALL)
      continue;
    State to = *moves->from;
    to.ranks[rank].requests[index].fate = to.ranks[sender].requests[send].fate = MATCHED;
    to.ranks[rank].requests[index].message = (int8_t)script_message(sender, send);
    move(moves, &to, CERTAIN);
  }
}

static Chance chance_to_complete(const Moves *moves, int rank, int index) {
  const Request *request = &moves->from->ranks[rank].requests[index];
  Operation operation = code_at(moves, rank, index).operation;
  if (request->fate != PENDING)
    return CERTAIN;
  return (operation == SEND || operation == ISEND) && !request->is_cancelling
             ? by_leave(moves->search->policy.buffering)
             : IMPOSSIBLE;
}

// Ends the rank's instruction, having completed the requests in the set.
static void complete(Moves *moves, int rank, unsigned set) {
  State to = *moves->from;
  Rank *own = &to.ranks[rank];
  Chance chance = CERTAIN;
  for (int index = 0; index < ALL; index++) {
    Request *request = &own->requests[index];
    if (!(set >> index & 1))
      continue;
    chance = MIN(chance, chance_to_complete(moves, rank, index));
    int outcome = request->fate == CANCELLED ? WAS_CANCELLED
                  : request->message         ? request->message
                                             : WAS_SENT;
    own->known[own->index] = script_learn(own->known[own->index], index, outcome);
    if (request->message)
      own->last_source = (int8_t)((request->message - FIRST_MESSAGE) / ALL);
    request->is_active = false;
  }
  own->index++;
  move(moves, &to, chance);
}

static void move_completion(Moves *moves, int rank, Instruction instruction) {
  Operation operation = instruction.operation;
  unsigned active = 0;
  for (int index = 0; index < ALL; index++)
    if (moves->from->ranks[rank].requests[index].is_active &&
        (operation >= WAITANY || index == instruction.peer))
      active |= 1U << index;
  if (!active || operation == TEST || operation == TESTANY || operation == TESTALL)
    complete(moves, rank, 0);
  for (unsigned set = active; set; set = (set - 1) & active)
    if (operation == WAITSOME ||
        (operation == WAITANY || operation == TESTANY ? !(set & (set - 1)) : set == active))
      complete(moves, rank, set);
}

static void move_probe(Moves *moves, int rank, Instruction instruction) {
  const Rank *own = &moves->from->ranks[rank];
  if (instruction.operation == IPROBE)
    complete(moves, rank, 0);
  for (int sender = 0; sender < MOST_RANKS; sender++) {
    int send = message_for(moves, rank, own->index, instruction.peer, sender);
    if (send == ALL)
      continue;
    State to = *moves->from;
    to.ranks[rank].probed[own->index] = (int8_t)send;
    to.ranks[rank].known[to.ranks[rank].index++] =
        script_learn(NOTHING, sender, FIRST_MESSAGE + code_at(moves, sender, send).tag);
    to.ranks[rank].last_source = (int8_t)sender;
    move(moves, &to, CERTAIN);
  }
}

static void move_transfer(Moves *moves, int rank, Instruction instruction) {
  State to = *moves->from;
  Rank *own = &to.ranks[rank];
  Operation operation = instruction.operation;
  if (own->requests[own->index].is_active) {
    complete(moves, rank, 1U << own->index);
    return;
  }
  own->requests[own->index] = (Request){PENDING, (int8_t)instruction.peer, .is_active = true};
  if (operation == ISEND || operation == ISSEND || operation == IRECV)
    own->index++;
  move(moves, &to, CERTAIN);
}

static bool has_entered(const Moves *moves, int rank, int collective) {
  const Rank *own = &moves->from->ranks[rank];
  Operation next = own->index < moves->search->script->lengths[rank]
                       ? code_at(moves, rank, own->index).operation
                       : SEND;
  return own->collectives + (next >= BARRIER && next <= SCAN) > collective;
}

static void move_collective(Moves *moves, int rank, Instruction instruction) {
  State to = *moves->from;
  Chance chance = CERTAIN;
  for (int other = 0; other < moves->search->script->ranks; other++) {
    bool gives_data = instruction.operation == BCAST    ? other == instruction.peer
                      : instruction.operation == REDUCE ? rank == instruction.peer
                      : instruction.operation == SCAN   ? other < rank
                                                        : true;
    if (!has_entered(moves, other, to.ranks[rank].collectives))
      chance = gives_data ? IMPOSSIBLE : MIN(chance, by_leave(moves->search->policy.early_exit));
  }
  to.ranks[rank].collectives++;
  to.ranks[rank].index++;
  move(moves, &to, chance);
}

static void move_locally(Moves *moves, int rank, Instruction instruction) {
  State to = *moves->from;
  Rank *own = &to.ranks[rank];
  if (instruction.operation == CANCEL)
    own->requests[instruction.peer].is_cancelling =
        (int8_t)(own->requests[instruction.peer].is_cancelling ||
                 own->requests[instruction.peer].is_active);
  else if (instruction.peer == ANY ? own->index && own->known[own->index - 1] != NOTHING
                                   : own->last_source == instruction.peer)
    own->index++;
  own->index++;
  move(moves, &to, CERTAIN);
}

static void move_rank(Moves *moves, int rank) {
  const Rank *own = &moves->from->ranks[rank];
  Instruction instruction = code_at(moves, rank, own->index);
  if (instruction.peer == LAST_SOURCE)
    instruction.peer = (uint8_t)own->last_source;
  if (instruction.operation == CANCEL || instruction.operation == SKIP_IF)
    move_locally(moves, rank, instruction);
  else if (instruction.operation < PROBE)
    move_transfer(moves, rank, instruction);
  else if (instruction.operation < WAIT)
    move_probe(moves, rank, instruction);
  else if (instruction.operation < BARRIER)
    move_completion(moves, rank, instruction);
  else
    move_collective(moves, rank, instruction);
}

static char *output_of(const Script *script, const State *state) {
  GString *text = g_string_new("");
  for (int rank = 0; rank < script->ranks; rank++) {
    g_string_append(text, "|");
    for (int index = 0; index < state->ranks[rank].index; index++)
      g_string_append_printf(text, " %u", state->ranks[rank].known[index]);
  }
  return g_string_free(text, false);
}

static void visit(Search *search, const State *state) {
  if (g_hash_table_size(search->seen) >= MOST_STATES ||
      !g_hash_table_add(search->seen, g_bytes_new(state, sizeof *state)))
    return;
  Moves moves = {.search = search, .from = state};
  bool all_finished = true, has_pending = false;
  for (int rank = 0; rank < search->script->ranks; rank++) {
    for (int index = 0; index < ALL; index++) {
      move_request(&moves, rank, index);
      has_pending |= state->ranks[rank].requests[index].fate == PENDING;
    }
    if (state->ranks[rank].index < search->script->lengths[rank]) {
      all_finished = false;
      move_rank(&moves, rank);
    }
  }
  Behaviours *behaviours = search->behaviours;
  behaviours->matchings += !moves.has_any;
  behaviours->loses_a_message |= all_finished && !moves.has_any && has_pending;
  if (!moves.has_certain)
    g_hash_table_add(all_finished ? behaviours->outputs : behaviours->deadlocks,
                     output_of(search->script, state));
}

bool brute_force(const Script *script, Policy policy, Behaviours *behaviours) {
  *behaviours =
      (Behaviours){.outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   .deadlocks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  g_autoptr(GHashTable) seen =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  visit(&(Search){script, policy, behaviours, seen}, &(State){0});
  return g_hash_table_size(seen) < MOST_STATES;
}

void brute_force_free(Behaviours *behaviours) {
  g_hash_table_unref(behaviours->outputs);
  g_hash_table_unref(behaviours->deadlocks);
}
