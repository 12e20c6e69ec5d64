#include "spec/value/workspace.h"

#include "base/region.h"
#include "spec/value/heap.h"

#include <setjmp.h>
#include <stdio.h>

enum { FIRST_TEMPORARY = 6, SPARE_STACK = 1 << 20, SPARE_WORDS = 1 << 16 };

struct Catcher {
  sigjmp_buf resume;
};

_Thread_local Workspace workspace;

bool workspace_open(Heap *heap, size_t stack_bytes, const atomic_bool *is_stopped) {
  size_t size = region_allowance(HEAP_MOST_BYTES, heap->threads);
  workspace =
      (Workspace){.bases = {heap->words, region_reserve(size)},
                  .top = FIRST_TEMPORARY,
                  .kept = FIRST_TEMPORARY,
                  .end = size / sizeof(Value) - SPARE_WORDS,
                  .is_stopped = is_stopped,
                  .stack_end = (uintptr_t)__builtin_frame_address(0) - stack_bytes + SPARE_STACK,
                  .memberships = g_new0(uint64_t, 1 << WORKSPACE_MEMBERSHIP_BITS),
                  heap};
  return workspace.bases[1];
}

void workspace_close(void) {
  region_release(workspace.bases[1], ((size_t)workspace.end + SPARE_WORDS) * sizeof(Value));
  g_free(workspace.memberships);
  workspace = (Workspace){0};
}

bool workspace_try(void (*work)(void *), void *context) {
  Catcher catcher, *outer = workspace.catcher;
  workspace.catcher = &catcher;
  if (sigsetjmp(catcher.resume, false)) {
    workspace.catcher = outer;
    workspace.oldest_owner = 0; // The scopes that were left have lost what they knew.
    return false;
  }
  work(context);
  workspace.catcher = outer;
  return true;
}

void workspace_fail_again(void) {
  siglongjmp(workspace.catcher->resume, 1);
}

void workspace_fail(FailureKind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_vsnprintf(workspace.message, sizeof workspace.message, format, arguments);
  va_end(arguments);
  workspace.failure = kind;
  workspace_fail_again();
}

void workspace_fail_stopped_or_deep(void) {
  if (*workspace.is_stopped)
    workspace_fail(FAILURE_STOPPED, "the check was stopped");
  workspace_fail(FAILURE_LIMIT, "recursion has used up the stack, and may never end");
}

void *workspace_scratch(size_t size) {
  return value_items(value_new(VALUE_TUPLE, size / sizeof(Value) + 1, VALUE_NONE));
}

void scope_free(Scope *scope) {
  // An owner at `start` may have been made just before the scope, or just inside it. One word of
  // padding settles that for the next turn.
  if (workspace.oldest_owner > scope->start)
    workspace.top = scope->start;
  scope_close(scope);
  *scope = scope_open();
  workspace_scratch(0);
}
