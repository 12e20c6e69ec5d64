// recall.c: remembers the values of costly expressions by the bits and the names that they read.
#include "spec/model/explorer.h"

enum { MOST_LISTED = 1 << 8 };

// Returns false if something that it reads is not fixed, or has no lasting name.
static bool make_key(const Explorer *explorer, const Task *task, bool is_count, uint64_t *key) {
  const Node *node = task->part.node;
  if (!explorer->is_loaded || (task->reads_next && !machine.next_is_fixed))
    return false;
  Value locals[2 * RECALL_WORDS] = {[RECALL_MOST_SLOTS] = is_count};
  for (int i = 0; i < node->slots.count; i++)
    if (!(locals[i] = workspace.slots[node->slots.items[i]]) || value_is_temporary(locals[i]))
      return false;
  memcpy(key, locals, sizeof locals);
  const uint64_t *state = task->reads_next ? explorer->next.words : explorer->current.words;
  const uint64_t *mask = explorer->memos[task->number].mask;
  for (uint32_t i = 0; i < explorer->width; i++)
    key[RECALL_WORDS + i] = state[i] & mask[i];
  return true;
}

static void intern(void *value) {
  if (value_is_within(*(Value *)value, MOST_LISTED) && value_kind(*(Value *)value) != VALUE_UNION)
    *(Value *)value = value_intern(*(Value *)value);
}

Value explorer_recall(void *context, const Node *node, Work *work, const void *subject) {
  Explorer *explorer = context;
  int number = explorer->plan->first_recall + node->recall;
  Memo *memo = &explorer->memos[number];
  uint32_t width = explorer->width + RECALL_WORDS;
  uint64_t key[width];
  if (memo_is_asleep(memo) ||
      !make_key(explorer, explorer->plan->tasks.items[number], subject != node, key))
    return work(subject);
  Value value = memo_find(memo, key, width);
  if (value)
    return value;
  value = work(subject);
  if (value_is_temporary(value))
    workspace_try(intern, &value);
  if (value_is_temporary(value))
    memo_rest(memo);
  else if (width == explorer->width + RECALL_WORDS)
    memo_add(memo, key, width, value, &explorer->memo_budget);
  return value;
}
