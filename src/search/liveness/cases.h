// cases.h: splits a formula into fairness and a disjunction of cases that are searched one by one.
#pragma once

#include "search/liveness/term.h"

// The Streett pair <>[]stays \/ []<>recurs, of two predicates.
typedef struct {
  const Term *stays, *recurs;
} StreettPair;

typedef EFFORT_LIST(StreettPair) StreettPairs;

// The conjunction of its pairs and `rest`, which needs an automaton.
typedef struct {
  StreettPairs pairs;
  const Term *rest;
} Case;

typedef struct {
  StreettPairs fairness; // Part of every case.
  EFFORT_LIST(Case) list;
  Case any; // True of every run.
} Cases;

Cases cases_of(Effort *effort, const Formula *formula);
