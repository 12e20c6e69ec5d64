// recall.c: remembers the values of costly expressions by the bits and the names that they read.
#include "spec/model/explorer.h"

enum { MOST_LISTED = 1 << 8 };

static inline uint64_t local_at(const Node *node, int index) {
  return index < node->slots.count ? workspace.slots[node->slots.items[index]] : VALUE_TRUE;
}

static inline bool is_lasting(Value value) {
  return value && !value_is_temporary(value);
}

static void intern(void *value) {
  if (value_is_within(*(Value *)value, MOST_LISTED) && value_kind(*(Value *)value) != VALUE_UNION)
    *(Value *)value = value_intern(*(Value *)value);
}

static inline __attribute__((always_inline)) Value recall(Explorer *explorer, Memo *memo,
                                                          const Node *node, Work *work,
                                                          const void *subject, uint64_t *key,
                                                          uint32_t width) {
  uint64_t first = local_at(node, 0), second = local_at(node, 1), third = local_at(node, 2);
  bool reads_next = node->reads_next;
  if (!is_lasting(first) || !is_lasting(second) || !is_lasting(third) || !explorer->is_loaded ||
      (reads_next && !machine.next_is_fixed))
    return work(subject);
  key[0] = first << 32 | second;
  key[1] = third << 1 | (subject != node);
  const uint64_t *state = reads_next ? explorer->next.words : explorer->current.words;
  for (uint32_t i = 0; i < width; i++)
    key[RECALL_WORDS + i] = state[i] & memo->mask[i];
  Value value = memo_find(memo, key, RECALL_WORDS + width);
  if (value)
    return value;
  value = work(subject);
  if (value_is_temporary(value))
    workspace_try(intern, &value);
  if (value_is_temporary(value))
    memo_rest(memo);
  else
    memo_add(memo, key, RECALL_WORDS + width, value, &explorer->memo_budget);
  return value;
}

static Value recall_wide(Explorer *explorer, Memo *memo, const Node *node, Work *work,
                         const void *subject) {
  uint64_t key[RECALL_WORDS + explorer->width];
  return recall(explorer, memo, node, work, subject, key, explorer->width);
}

Value explorer_recall(void *context, const Node *node, Work *work, const void *subject) {
  Explorer *explorer = context;
  Memo *memo = &explorer->recall_memos[node->recall];
  if (memo_is_asleep(memo))
    return work(subject);
  uint64_t key[RECALL_WORDS + 2];
  return explorer->width == 1   ? recall(explorer, memo, node, work, subject, key, 1)
         : explorer->width == 2 ? recall(explorer, memo, node, work, subject, key, 2)
                                : recall_wide(explorer, memo, node, work, subject);
}
