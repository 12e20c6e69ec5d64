// rover.c: one thread's cells and memos.
#include "spec/csp/network.h"

enum { MEMO_BYTES = 48 << 20 };

static int count_conditions(const Network *network) {
  return network->atoms.count + 2;
}

static void free_recollection(Recollection *recollection) {
  memo_free(&recollection->memo);
  VECTOR_FREE(&recollection->cells);
  *recollection = (Recollection){.bit_count = UINT32_MAX};
}

static void forget_all(Rover *rover) {
  const Network *network = rover->network;
  VECTOR_EACH(recollection, &rover->by_term) {
    free_recollection(*recollection);
    g_free(*recollection);
  }
  rover->by_term.count = 0;
  for (int i = 0; i < network->leaves.count; i++)
    free_recollection(&rover->by_leaf[i]);
  for (int i = 0; i < count_conditions(network); i++)
    free_recollection(&rover->by_condition[i]);
  free_recollection(&rover->hidden);
}

static void start_afresh(Rover *rover) {
  const Network *network = rover->network;
  forget_all(rover);
  rover->memo_budget = MEMO_BYTES;
  for (int i = 0; i < network->leaves.count; i++)
    VECTOR_PUSH(&rover->by_leaf[i].cells, network->first_leaf + i);
  VECTOR_EACH(datum, &network->design->data)
    for (int i = 0; datum->tree->is_hidden && i < datum->cell_count; i++)
      VECTOR_PUSH(&rover->hidden.cells, datum->first_cell + i);
}

Explorer *rover_open(Model *model) {
  Network *network = (Network *)model;
  bool owns_workspace = !workspace.heap;
  if (owns_workspace && !session_join(network->session, network->design->code))
    return NULL;
  size_t words = network->layout->most_words, count = network->cell_count;
  Rover *rover = g_new0(Rover, 1);
  rover->network = network;
  rover->owns_workspace = owns_workspace;
  rover->running = -1;
  rover->source = g_new0(uint64_t, 4 * words);
  rover->target = rover->source + words;
  rover->packed = rover->target + words;
  rover->key = rover->packed + words;
  rover->by_leaf = g_new0(Recollection, network->leaves.count);
  rover->by_condition = g_new0(Recollection, count_conditions(network));
  codec_open(&rover->codec, network->layout);
  rover->mover.maker.design = network->design;
  rover->mover.parties = network->parties.count ? &network->parties : NULL;
  rover->mover.first_leaf = network->first_leaf;
  rover->mover.state = rover->codec.variables;
  rover->mover.cells =
      (Cells){g_memdup2(rover->codec.variables, count * sizeof(Value)), g_new0(uint8_t, count),
              g_new(uint32_t, count), .written = g_new(uint32_t, count)};
  return (Explorer *)rover;
}

void rover_close(Explorer *explorer) {
  Rover *rover = (Rover *)explorer;
  const Cells *cells = &rover->mover.cells;
  forget_all(rover);
  codec_close(&rover->codec);
  if (rover->owns_workspace)
    session_leave();
  void *blocks[] = {rover->source,
                    rover->by_leaf,
                    rover->by_condition,
                    rover->by_term.items,
                    rover->takers.items,
                    rover->mover.moves.items,
                    cells->values,
                    cells->marks,
                    cells->touched,
                    cells->written,
                    rover};
  for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++)
    g_free(blocks[i]);
}

void rover_catch_up(Rover *rover) {
  rover->bit_count = rover->network->layout->bit_count;
  uint32_t width = MAX((rover->bit_count + 63) / 64, 1);
  if (width != rover->width)
    start_afresh(rover);
  rover->width = width;
}

void rover_load(Rover *rover, const uint64_t *state) {
  Cells *cells = workspace.cells = &rover->mover.cells;
  moves_undo(&rover->mover);
  while (cells->touched_count)
    cells->marks[cells->touched[--cells->touched_count]] = 0;
  int changed = codec_unpack(&rover->codec, (State){state, rover->width});
  for (int i = 0; i < changed; i++)
    cells->values[rover->codec.stale[i]] = rover->codec.variables[rover->codec.stale[i]];
  workspace_clear();
}

bool rover_try(Rover *rover, const uint64_t *state, void (*work)(void *), void *context) {
  rover_load(rover, state);
  atomic_store_explicit(&rover->running, 0, memory_order_relaxed);
  bool succeeds = workspace_try(work, context);
  atomic_store_explicit(&rover->running, -1, memory_order_relaxed);
  return succeeds;
}

// A bit that is newer than the rover knows of is zero in every state that it is asked about.
void rover_renew_mask(Rover *rover, Recollection *recollection) {
  Memo *memo = &recollection->memo;
  if (!memo->mask) {
    memo->mask = g_new0(uint64_t, rover->width);
    memo_empty(memo, rover->width);
  }
  VECTOR_EACH(cell, &recollection->cells)
    for (int bit = 0; bit < LAYOUT_CODE_BITS; bit++) {
      uint32_t place = rover->network->layout->fields[*cell].places[bit] - 1;
      if (place < rover->bit_count)
        memo->mask[place / 64] |= 1ULL << place % 64;
    }
  recollection->bit_count = rover->bit_count;
}

void rover_widen(Rover *rover, Recollection *recollection) {
  enum { IS_KNOWN = 4 };
  const Network *network = rover->network;
  const Cells *cells = &rover->mover.cells;
  int known = recollection->cells.count;
  for (int i = 0; i < known; i++)
    cells->marks[recollection->cells.items[i]] |= IS_KNOWN;
  for (uint32_t i = 0; i < cells->touched_count; i++) {
    int cell = (int)cells->touched[i];
    if (!(cells->marks[cell] & IS_KNOWN) &&
        (cell < network->design->cell_count || cell >= network->first_leaf))
      VECTOR_PUSH(&recollection->cells, cell);
  }
  for (int i = 0; i < known; i++)
    cells->marks[recollection->cells.items[i]] &= ~IS_KNOWN;
  if (recollection->cells.count == known)
    return;
  rover_renew_mask(rover, recollection);
  memo_empty(&recollection->memo, rover->width);
}

void rover_remember(Rover *rover, Recollection *recollection, const uint64_t *state,
                    uint64_t result) {
  for (uint32_t i = 0; i < rover->width; i++)
    rover->key[i] = state[i] & recollection->memo.mask[i];
  memo_add(&recollection->memo, rover->key, rover->width, result, &rover->memo_budget);
}
