// workspace.h: what one thread evaluates in: its temporary objects, its variables, and the way out
// when something fails. Every operation on values needs it, so it is thread-local.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t Value;
typedef struct Heap Heap;
typedef struct Catcher Catcher;
typedef struct Cells Cells;

typedef enum {
  FAILURE_EVALUATION, // The specification asks for something that has no value.
  FAILURE_ASSERTION,
  FAILURE_UNSUPPORTED,
  FAILURE_LIMIT,
  FAILURE_STOPPED,
} FailureKind;

enum { WORKSPACE_MEMBERSHIP_BITS = 14 };

typedef struct {
  uint32_t *bases[2]; // Of the interned objects, and of the temporary ones.
  Value *slots;       // The variables and bound names of the code that runs.
  Cells *cells;       // Or NULL.
  Value top, end;     // The next temporary, and the end of the room for them.
  Value kept;         // Temporaries below this last for good.
  Value oldest_owner; // The oldest place that was given a newer temporary in this scope.

  const atomic_bool *is_stopped;
  uintptr_t stack_end;
  Value (*apply_closure)(Value closure, Value argument);

  uint64_t *memberships; // A cache: a kept set, an interned value, and whether one has the other.

  Heap *heap;
  Value next_interned, interned_end; // This thread's share of the heap.
  Catcher *catcher;
  FailureKind failure;
  char message[2048];
} Workspace;

extern _Thread_local Workspace workspace;

// Returns false if there is no memory. The thread has so many bytes of stack left.
bool workspace_open(Heap *heap, size_t stack_bytes, const atomic_bool *is_stopped);
void workspace_close(void);

// Returns false if the work failed, with the reason in `failure` and `message`. The work must not
// own memory other than temporaries.
bool workspace_try(void (*work)(void *), void *context);

_Noreturn void workspace_fail(FailureKind kind, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
#define VALUE_FAIL(...) workspace_fail(FAILURE_EVALUATION, __VA_ARGS__)
// Passes on the failure that was just caught.
_Noreturn void workspace_fail_again(void);

_Noreturn void workspace_fail_stopped_or_deep(void);

// For whatever may loop or recurse without end.
static inline void workspace_poll(void) {
  if (atomic_load_explicit(workspace.is_stopped, memory_order_relaxed) ||
      (uintptr_t)__builtin_frame_address(0) < workspace.stack_end)
    workspace_fail_stopped_or_deep();
}

// Bytes that last as long as a temporary would.
void *workspace_scratch(size_t size);

// Frees every temporary that is not kept.
static inline void workspace_clear(void) {
  workspace.top = workspace.kept;
}

static inline void workspace_keep_all(void) {
  workspace.kept = workspace.top;
  workspace.oldest_owner = 0;
}

// A cache that was made when `top` was `owner` now holds a temporary, which must last as it does.
static inline void workspace_pin(Value owner) {
  if (owner < workspace.kept)
    workspace_keep_all();
  else if (owner < workspace.oldest_owner)
    workspace.oldest_owner = owner;
}

// A stretch of work whose temporaries can be freed, unless something older has pinned them.
typedef struct {
  Value start, outer_owner;
} Scope;

static inline Scope scope_open(void) {
  Scope scope = {workspace.top, workspace.oldest_owner};
  workspace.oldest_owner = UINT32_MAX;
  return scope;
}

static inline void scope_close(const Scope *scope) {
  if (scope->outer_owner < workspace.oldest_owner)
    workspace.oldest_owner = scope->outer_owner;
}

void scope_free(Scope *scope);

// Call it when nothing that was made in the scope is needed. Little garbage is left alone.
static inline void scope_tidy(Scope *scope) {
  enum { LITTLE_WORDS = 1 << 13 };
  if (workspace.top - scope->start > LITTLE_WORDS)
    scope_free(scope);
}

// What was made so far is needed.
static inline void scope_retain(Scope *scope) {
  scope->start = workspace.top;
}
