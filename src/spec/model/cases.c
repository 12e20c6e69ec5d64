// cases.c: an action that reads `f[i]` depends on all of f, but for each value of i on just one
// item. Once its memo has grown large, it gets a small one for each value of its selectors.
#include "base/lock.h"
#include "spec/model/explorer.h"
#include "spec/model/footprint.h"

enum { MOST_CASES = 1 << 12 };

typedef struct {
  const Plan *plan;
  const Task *action;
  Arena scratch;
  const bool *footprint;
} Narrowing;

static void narrow(void *context) {
  Narrowing *narrowing = context;
  const Plan *plan = narrowing->plan;
  narrowing->footprint =
      footprint_here(plan->code, plan->layout, narrowing->action->part,
                     narrowing->action->selector->footprint, &narrowing->scratch);
}

static Memo *add_case(Explorer *explorer, const bool *footprint) {
  const Layout *layout = explorer->plan->layout;
  Case *fresh = g_new0(Case, 1);
  fresh->footprint = g_memdup2(footprint, layout->field_count);
  fresh->memo.mask = g_new0(uint64_t, explorer->width);
  memo_empty(&fresh->memo, explorer->width);
  explorer_extend_mask(explorer, &fresh->memo, footprint, 0, explorer->bit_count);
  VECTOR_PUSH(&explorer->cases, fresh);
  return &fresh->memo;
}

Memo *explorer_find_case(Explorer *explorer, const Task *action) {
  Plan *plan = explorer->plan;
  Memo *found = &explorer->memos[action->number];
  Narrowing narrowing = {plan, .action = action};
  if (explorer->cases.count < MOST_CASES) {
    explorer_load(explorer, explorer->source, NULL);
    LOCKED(&plan->lock);
    workspace_try(narrow, &narrowing);
  }
  if (narrowing.footprint &&
      memcmp(narrowing.footprint, action->footprint, plan->layout->field_count) != 0)
    found = add_case(explorer, narrowing.footprint);
  arena_free(&narrowing.scratch);
  Memo *index = &explorer->memos[action->selector->number];
  memo_add(index, explorer_key(explorer, index, explorer->source, explorer->width), explorer->width,
           (uintptr_t)found, &explorer->memo_budget);
  return found;
}

void explorer_forget_cases(Explorer *explorer) {
  VECTOR_EACH(known, &explorer->cases) {
    memo_free(&(*known)->memo);
    g_free((*known)->footprint);
    g_free(*known);
  }
  explorer->cases.count = 0;
}
