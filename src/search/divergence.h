// divergence.h: the goal of finding hidden steps that go on for ever.
#pragma once

#include "search/model.h"

// The model must label hidden steps 0, and all others 1.
void divergence_look_for(Model *model, Fault *fault, Arena *arena);
