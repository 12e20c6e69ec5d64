#include "spec/model/explorer.h"

#include "spec/value/print.h"

enum { MEMO_BYTES = 48 << 20 };

static uint32_t key_width_of(const Explorer *explorer, const Task *task) {
  if (task->number >= explorer->plan->first_recall)
    return explorer->width + RECALL_WORDS;
  return explorer->width * (task->reads_next && !task->steps ? 2 : 1);
}

static void reset_memos(Explorer *explorer) {
  explorer->memo_budget = MEMO_BYTES;
  explorer->bit_count = 0;
  explorer_forget_cases(explorer);
  VECTOR_EACH(task, &explorer->plan->tasks) {
    Memo *memo = &explorer->memos[(*task)->number];
    g_free(memo->mask);
    memo->mask = g_new0(uint64_t, explorer->width);
    memo_empty(memo, key_width_of(explorer, *task));
  }
}

void explorer_extend_mask(const Explorer *explorer, Memo *memo, const bool *footprint,
                          uint32_t first_bit, uint32_t end_bit) {
  for (uint32_t bit = first_bit; bit < end_bit; bit++)
    if (!footprint || footprint[explorer->plan->layout->owners[bit].field])
      memo->mask[bit / 64] |= 1ULL << bit % 64;
}

// A new bit is zero in all that the memos have seen, so they stay right.
void explorer_widen(Explorer *explorer) {
  const Layout *layout = explorer->plan->layout;
  uint32_t bit_count = layout->bit_count, width = MAX((bit_count + 63) / 64, 1);
  if (width != explorer->width) {
    explorer->width = width;
    reset_memos(explorer);
  }
  VECTOR_EACH(task, &explorer->plan->tasks)
    explorer_extend_mask(explorer, &explorer->memos[(*task)->number], (*task)->footprint,
                         explorer->bit_count, bit_count);
  VECTOR_EACH(known, &explorer->cases)
    explorer_extend_mask(explorer, &(*known)->memo, (*known)->footprint, explorer->bit_count,
                         bit_count);
  explorer->bit_count = bit_count;
}

Explorer *explorer_open(Model *model) {
  Plan *plan = (Plan *)model;
  bool owns_workspace = !workspace.heap;
  if (owns_workspace && !session_join(plan->session, plan->code))
    return NULL;
  size_t words = plan->layout->most_words;
  Explorer *explorer = g_new(Explorer, 1);
  *explorer = (Explorer){plan,
                         owns_workspace,
                         .symmetry = plan->symmetry ? symmetry_cache_new(plan->symmetry) : NULL,
                         .running = -1,
                         .memos = g_new0(Memo, plan->tasks.count),
                         .source = g_new0(uint64_t, words),
                         g_new0(uint64_t, words),
                         g_new0(uint64_t, words),
                         g_new0(uint64_t, 2 * words),
                         g_new0(uint64_t, words),
                         g_new0(uint64_t, plan->labels.width)};
  explorer->recall_memos = explorer->memos + plan->first_recall;
  explorer->hints = g_new0(uint16_t, 1 << EXPLORER_HINT_BITS);
  codec_open(&explorer->current, plan->layout);
  codec_open(&explorer->next, plan->layout);
  explorer_widen(explorer);
  machine.recall = explorer_recall;
  machine.recall_context = explorer;
  return explorer;
}

void explorer_close(Explorer *explorer) {
  machine.recall = NULL;
  explorer_forget_cases(explorer);
  VECTOR_FREE(&explorer->cases);
  for (int i = 0; i < explorer->plan->tasks.count; i++)
    memo_free(&explorer->memos[i]);
  g_clear_pointer(&explorer->symmetry, symmetry_cache_free);
  codec_close(&explorer->current);
  codec_close(&explorer->next);
  if (explorer->owns_workspace)
    session_leave();
  void *blocks[] = {explorer->memos,  explorer->source, explorer->target,
                    explorer->packed, explorer->key,    explorer->changed,
                    explorer->atoms,  explorer->hints,  explorer};
  for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++)
    g_free(blocks[i]);
}

// Chance depends on the values and not on their bits, so that another process can repeat a step.
static void inform_guest(const Explorer *explorer) {
  const Plan *plan = explorer->plan;
  if (plan->reads_statistics)
    plan_inform_host(plan);
  Moment moment = explorer->moment;
  guest.level = moment.level;
  guest.random = hash_mix(plan->session->host.seed,
                          moment.run ? (uint64_t)moment.run << 32 | moment.level : 0);
  for (int i = 0; plan->leaves_to_chance && i < plan->code->variables.count; i++) {
    const char *text = print_whole(explorer->current.variables[i]);
    guest.random = hash_bytes(text, strlen(text), guest.random);
  }
}

void explorer_load(Explorer *explorer, const uint64_t *state, const uint64_t *next) {
  const Code *code = explorer->plan->code;
  int count = code->variables.count;
  Value *current_cells = &workspace.slots[code_current_cell(0)],
        *next_cells = current_cells + count;
  if (codec_unpack(&explorer->current, (State){state, explorer->width}) || !explorer->is_loaded) {
    explorer->is_loaded = true;
    machine_forget_state();
    workspace_clear();
    memcpy(current_cells, explorer->current.variables, count * sizeof(Value));
  }
  if (next &&
      (codec_unpack(&explorer->next, (State){next, explorer->width}) || !machine.next_is_fixed))
    machine_forget_next();
  if (next) {
    memcpy(next_cells, explorer->next.variables, count * sizeof(Value));
  } else if (machine.next_is_fixed) {
    machine_forget_next();
    memset(next_cells, 0, count * sizeof(Value));
  }
  machine.next_is_fixed = next;
  if (explorer->plan->model.is_watchful)
    inform_guest(explorer);
}

void explorer_load_afresh(Explorer *explorer, State state, const State *next) {
  explorer_catch_up(explorer);
  explorer_copy(explorer, explorer->source, state);
  explorer_copy(explorer, explorer->target, next ? *next : state);
  explorer->is_loaded = false;
  machine.next_is_fixed = true;
  explorer_load(explorer, explorer->source, next ? explorer->target : NULL);
}

void explorer_begin_initial(Explorer *explorer) {
  explorer_load_afresh(explorer, (State){0}, NULL);
  guest.random = explorer->plan->session->host.seed;
}
