// steps.h: an action as a program that finds each way to make it true, in TLC's order. Conjuncts
// run from left to right, `x' = e` assigns if x' has no value yet, and disjuncts and witnesses
// branch. Each step runs the rest of the action itself, and undoes its work on the way back.
#pragma once

#include "spec/ir/code.h"

typedef enum {
  STEP_FOUND, // Tells the machine's `found`.
  STEP_STOP,  // One way is enough.
  STEP_TALLY, // Counts a way.
  STEP_TEST,
  STEP_ASSIGN, // x' = e
  STEP_KEEP,   // Several `x' = x` in a row. Its slots are the cells of each x' and x in turn.
  STEP_PICK,   // x' \in S, or x' \subseteq S
  STEP_BRANCH,
  STEP_EXISTS,
  STEP_IF,
  STEP_LET,
  STEP_BIND,
  STEP_MARK,
  STEP_MIDWAY,    // Counts the state in the middle of a composition, as TLC does.
  STEP_COUNT,     // Counts the ways of a guard, and goes on once, with their weight.
  STEP_TALLY_ALL, // Counts the ways of a FORALL in a guard.
  STEP_FORALL,
  STEP_FORALL_AGAIN,
  STEP_SAVE, // The rest of the action may use the same slots again.
  STEP_CALL,
  STEP_RETURN,
  STEP_KIND_COUNT,
} StepKind;

enum { MOST_KEPT_AT_ONCE = 64 };

struct Step {
  bool (*run)(const Step *); // Returns true to stop the search for ways.
  const Step *next;
  const Node *node;
  int cell;
  StepKind kind;
  // Once every variable of the next state has a value, TLC no longer counts the ways.
  bool counts_ways;
  VECTOR(const Step *) branches;
  Slots slots;
};

static inline bool step_run(const Step *step) {
  return step->run(step);
}

// Steps that give values to the next state's bank.
const Step *steps_for_action(Code *code, const Node *action);
// Steps that decide a NODE_ENABLED or NODE_COMPOSE.
const Step *steps_for_trial(Code *code, const Node *trial);

// walk.c
bool step_is_only_a_test(const Step *step);
bool (*step_routine(StepKind kind))(const Step *);
