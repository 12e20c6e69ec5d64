// inquiry.h: decides one assertion of a CSP# model.
#pragma once

#include "search/refinement.h"
#include "spec/csp/network.h"

typedef struct {
  Session *session;
  const Design *design;
  const Tree *claim;
  int number; // Of the claim, counted from 1.
  Assertion *assertion;

  Network network, specification; // The second is only for refinement.
  Model *refinement;
  RefinementFaults faults;
  Explorer *explorer;
  Search search;
  int *choices; // Of the run that was found, once it has been confirmed.
} Inquiry;

// It may fail. The inquiry must be closed even then.
void inquiry_decide(Inquiry *inquiry);
void inquiry_close(Inquiry *inquiry);

// outcome.c: puts what the search has come to into the assertion and the result.
void inquiry_conclude(Inquiry *inquiry);

static inline Rover *inquiry_rover(const Inquiry *inquiry) {
  return (Rover *)(inquiry->refinement ? refinement_inner_explorer(inquiry->explorer)
                                       : inquiry->explorer);
}
