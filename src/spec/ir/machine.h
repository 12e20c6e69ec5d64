// machine.h: the interpreter, and what it keeps for each thread beside the workspace.
#pragma once

#include "spec/ir/code.h"

typedef struct StepFrame StepFrame;
typedef Value Work(const void *subject);

typedef struct {
  const Code *code;
  bool next_is_fixed;    // So that what reads the next state may be cached.
  VECTOR(int) cached[2]; // The cells of definitions that read only the current state, and others.

  // The steps call this for each way that an action holds, and stop if it returns true.
  bool (*found)(void *context);
  void *context;
  uint64_t weight; // How many ways this one stands for.
  uint64_t midway; // The states in the middle of compositions since the last way.
  uint64_t tally;  // How many ways of a guard have been counted.
  int mark;        // The named action that is being taken.
  StepFrame *frame;

  // Looks up what `work` gave for a NODE_RECALL, or has it done. It may be NULL.
  Value (*recall)(void *context, const Node *node, Work *work, const void *subject);
  void *recall_context;

  const Node *place; // After a failure while tracing: the innermost of the user's expressions.
} Machine;

extern _Thread_local Machine machine;

// What the work is for is the node itself, or else a count of the ways in which it holds.
static inline Value machine_recall(const Node *node, Work *work, const void *subject) {
  return machine.recall ? machine.recall(machine.recall_context, node, work, subject)
                        : work(subject);
}

void machine_open(const Code *code);
void machine_close(void);

// Call these whenever a bank changes.
void machine_forget_next(void);
void machine_forget_state(void);

// While tracing, nodes record the place of a failure. No other thread may be running them.
void machine_trace(Code *code, bool is_tracing);

// interpret.c
Value (*interpret_routine(const Node *node))(const Node *);

// Empties a LET's cells. Unless `caches`, they stay empty.
static inline void interpret_enter_let(const Node *let, bool caches) {
  for (int i = 0; i < let->slots.count; i++) {
    workspace.slots[let->slots.items[i]] = VALUE_NONE;
    workspace.slots[let->slots.items[i] + 1] = caches ? workspace.top : 0;
  }
}

// caches.c
Value cache_force_lazy(const Node *node);
Value cache_force_definition(const Node *node);
Value cache_force_once(const Node *node);

// calls.c
Value call_run(const Node *call);
Value call_fail_argument(const Node *argument);
Value call_new_memo(const Node *node);
// Evaluates the arguments, each into two values, and then stores those in the parameters.
void call_evaluate_arguments(const Node *call, Value *arguments);
void call_pass_arguments(const Node *call, const Value *arguments);
Value call_make_closure(const Node *node, ValueKind kind, Value domain);
Value call_closure(Value closure, Value argument);

static inline void slots_save(Slots slots, Value *saved) {
  for (int i = 0; i < slots.count; i++)
    saved[i] = workspace.slots[slots.items[i]];
}

static inline void slots_restore(Slots slots, const Value *saved) {
  for (int i = 0; i < slots.count; i++)
    workspace.slots[slots.items[i]] = saved[i];
}
