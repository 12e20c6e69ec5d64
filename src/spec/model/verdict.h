// verdict.h: puts what a check has come upon into its result. Each counterexample is first made to
// happen again, by the interpreter and with no memos.
#pragma once

#include "spec/model/explorer.h"

// Evaluates the system's assumptions or postconditions. Returns whether the check may go on.
bool verdict_check_constants(Plan *plan, ClaimKind kind, bool keeps_going);

// `choices` has room for the path. Returns whether a finding was added.
bool verdict_add(Explorer *explorer, Search *search, Counterexample *counterexample, int *choices);

// Takes a failure that the calling thread has just caught, outside any state.
void verdict_add_failure(Result *result, const Node *place);

void verdict_count_ignored(const Plan *plan);
void verdict_add_coverage(const Plan *plan, const Search *search);
