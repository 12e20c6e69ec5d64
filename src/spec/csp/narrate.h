// narrate.h: tells a run of a CSP# model as events, and what each changes.
#pragma once

#include "spec/csp/network.h"

// These live in the result's arena.
const char *narrate_call(const Design *design, Value call, Value arguments);
const char *narrate_event(const Design *design, Value event);

// Fills in the finding's run. `choices` are the places of its states among their siblings.
void narrate_run(Rover *rover, const Counterexample *run, const int *choices, Finding *finding);

// What to point at for the failure that has just been caught.
const Tree *narrate_blame(const Maker *maker, const Tree *otherwise);
