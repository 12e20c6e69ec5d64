#include "script.h"

#include <assert.h>
#include <stdbool.h>

typedef struct {
  uint64_t state;
  Script script;
  int wildcards; // The chances in ten of each feature, which differ from script to script.
  int immediates;
  int extras;
} Maker;

static int below(Maker *maker, int limit) {
  assert(limit > 0);
  maker->state = maker->state * 6364136223846793005U + 1442695040888963407U;
  return (int)((maker->state >> 33) % limit);
}

static bool chance(Maker *maker, int in_ten) {
  return below(maker, 10) < in_ten;
}

static bool has_room(const Maker *maker, int rank, int wanted) {
  return maker->script.lengths[rank] + wanted < MOST_INSTRUCTIONS;
}

static void add(Maker *maker, int rank, Operation operation, int peer, int tag) {
  if (has_room(maker, rank, 1))
    maker->script.code[rank][maker->script.lengths[rank]++] = (Instruction){operation, peer, tag};
}

static void add_message(Maker *maker) {
  int ranks = maker->script.ranks, tag = chance(maker, 2);
  int to = chance(maker, 4) ? 0 : below(maker, ranks);
  int from = below(maker, 30) ? (to + 1 + below(maker, ranks - 1)) % ranks : to;
  if (!has_room(maker, from, 2) || !has_room(maker, to, 2))
    return;
  Operation send = chance(maker, maker->immediates) ? ISEND : SEND;
  add(maker, from, send + chance(maker, 2), below(maker, 25) ? to : LAST_SOURCE, tag);
  int source = chance(maker, maker->wildcards) ? ANY : from;
  tag = chance(maker, 2) ? ANY : tag;
  if (chance(maker, maker->extras / 2) && has_room(maker, to, 4)) {
    if (chance(maker, 3)) {
      add(maker, to, IPROBE, below(maker, ranks), tag);
      add(maker, to, SKIP_IF, ANY, 0);
    }
    add(maker, to, PROBE + below(maker, 3), source, tag);
    source = chance(maker, 3) ? LAST_SOURCE : source;
  }
  add(maker, to, chance(maker, maker->immediates) ? IRECV : RECV, source, tag);
}

static void add_completion(Maker *maker, int rank) {
  for (int index = below(maker, 2) * below(maker, 3); index < maker->script.lengths[rank];
       index++) {
    Operation made_by = maker->script.code[rank][index].operation;
    if (made_by == ISEND || made_by == ISSEND || made_by == IRECV) {
      add(maker, rank,
          chance(maker, maker->extras * 2) ? WAIT + below(maker, WAITALL - WAIT + 1) : WAIT, index,
          0);
      return;
    }
  }
}

static void add_collective(Maker *maker) {
  Operation operation = BARRIER + below(maker, SCAN - BARRIER + 1);
  int root = below(maker, maker->script.ranks);
  for (int rank = 0; rank < maker->script.ranks; rank++)
    if (!has_room(maker, rank, 1))
      return;
  for (int rank = 0; rank < maker->script.ranks; rank++)
    add(maker, rank, operation, root, 0);
}

static void add_branch(Maker *maker, int rank) {
  int length = maker->script.lengths[rank];
  if (!length || !has_room(maker, rank, 1))
    return;
  Instruction last = maker->script.code[rank][length - 1];
  if ((last.operation > SSEND && last.operation != RECV && last.operation != TEST_LOOP) ||
      (length > 1 && maker->script.code[rank][length - 2].operation == SKIP_IF))
    return;
  maker->script.code[rank][length - 1] =
      (Instruction){SKIP_IF, below(maker, maker->script.ranks + 1) - 1, 0};
  add(maker, rank, last.operation, last.peer, last.tag);
}

// Trading places is what turns a safe program into one that needs luck.
static void swap_neighbours(Maker *maker, int rank) {
  Instruction *code = maker->script.code[rank];
  int index = below(maker, MOST_INSTRUCTIONS);
  if (index + 1 >= maker->script.lengths[rank] || (index && code[index - 1].operation == SKIP_IF) ||
      code[index].operation == SKIP_IF || code[index + 1].operation == SKIP_IF ||
      (code[index].operation >= BARRIER && code[index + 1].operation >= BARRIER))
    return;
  Instruction first = code[index];
  code[index] = code[index + 1];
  code[index + 1] = first;
}

// A script starts as one good run, so that most have deadlocks only in some of their matchings.
Script script_from_seed(uint32_t seed) {
  Maker maker = {.state = seed * 0x9e3779b97f4a7c15U};
  int ranks = maker.script.ranks = 2 + (below(&maker, 7) + 2) / 3;
  maker.wildcards = 3 + below(&maker, 8);
  maker.immediates = below(&maker, 9);
  maker.extras = below(&maker, 6);
  for (int events = 4 + below(&maker, 8); events; events--) {
    int kind = below(&maker, 20);
    if (kind < 11)
      add_message(&maker);
    else if (kind < 17)
      add_completion(&maker, below(&maker, ranks));
    else if (kind < 19)
      add_collective(&maker);
    else
      add_branch(&maker, below(&maker, ranks));
  }
  for (int swaps = below(&maker, 5); swaps; swaps--)
    swap_neighbours(&maker, below(&maker, ranks));
  for (int rank = 0; rank < ranks; rank++)
    maker.script.code[rank][maker.script.lengths[rank]++] = (Instruction){WAITALL, 0, 0};
  return maker.script;
}
