// plan.h: a System as a Model. The plan is what all threads share, and each has an Explorer.
#pragma once

#include "search/labels.h"
#include "search/search.h"
#include "spec/ir/steps.h"
#include "spec/library/host.h"
#include "spec/model/layout.h"
#include "spec/model/system.h"
#include "spec/session.h"

typedef struct Task Task;
typedef VECTOR(Task *) Tasks;
typedef struct Symmetry Symmetry;

typedef struct {
  Fault fault;
  const Claim *claim; // That does not hold. NULL for a deadlock or a failure.
  const Task *task;   // That failed.
  FailureKind failure;
  const char *message;
} Problem;

// A part, ready to run.
struct Task {
  Part part;
  int number;
  bool reads_next;
  bool is_on_steps;      // Of a constraint.
  const bool *footprint; // NULL if its results must not be cached.
  const Step *steps;     // Of an action.
  const Task *selector;  // Of an action: for the footprint and memo of its indices, or NULL.
  int mark;
  const Task *also;   // Another conjunct, with the same footprint.
  Tasks alternatives; // Of [A]_v: that v stays, and then the disjuncts of A.
  Problem *violation;
  Problem *failure;
};

// Actions in a row whose first conditions read the same fields. One look tells which may be
// enabled.
typedef struct {
  Task *filter; // For its footprint and its memo, or NULL.
  Tasks actions;
  Parts guards;
} Group;

typedef struct {
  Model model;
  const System *system;
  Code *code;
  Result *result;
  Session *session;
  const Search *search;

  Layout *layout;
  Symmetry *symmetry;
  bool is_in_symmetry; // It is being evaluated.
  bool leaves_to_chance, reads_statistics, judges_steps;
  Tasks tasks; // All of them, by number.
  Task *initial, *key;
  int first_recall; // The tasks from this one on are for the code's recalls.
  VECTOR(Problem *) violations;
  int first_action_mark; // Those before it are of the initial predicate.
  VECTOR(Group) groups;
  Tasks constraints, initial_claims, invariants, step_claims, atoms;
  Arena scratch;

  GMutex lock; // Guards the problems' messages, and the finding of footprints.
  Labels labels;
} Plan;

// The calling thread's machine runs the constant parts. Refuses what cannot be checked.
void plan_make(Plan *plan);
void plan_free(Plan *plan);

Task *plan_add_task(Plan *plan, Part part);
Problem *plan_problem_of(Plan *plan, const Claim *claim);
// Takes the failure that the calling thread has just caught.
Fault *plan_fail(Plan *plan, const Task *task);

// Tells the native operators how far the search has come.
void plan_inform_host(const Plan *plan);

// temporal.c
void plan_goals(Plan *plan);
