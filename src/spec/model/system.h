// system.h: a specification as a front end hands it over: what it does, and what to check of it.
#pragma once

#include "report/result.h"
#include "spec/model/part.h"

typedef enum {
  CLAIM_ASSUMPTION,
  CLAIM_INITIAL, // Of the initial states.
  CLAIM_INVARIANT,
  CLAIM_STEP,
  CLAIM_TEMPORAL,
  CLAIM_POSTCONDITION,
} ClaimKind;

typedef struct {
  ClaimKind kind;
  Part part;
  Kind finding;
  const char
      *title; // As "the invariant TypeOK". Claims that share the pointer are reported as one.
  Span span;
  const char *ending; // What follows the title if it fails, or NULL for the usual words.
} Claim;

// Any node may be NULL.
typedef struct {
  Code *code;
  const Node *initial; // It gives values to the next state's bank.
  Part next;
  Parts fairness;
  Parts constraints, step_constraints;
  const Node *symmetry, *view, *alias;
  VECTOR(Claim) claims;
  bool checks_deadlock;
  Span initial_span, span; // The second is where a deadlock is reported.
} System;
