// whereabouts.h: terms that are written alike are one, so a step's place in the text is a guess.
#pragma once

#include "spec/csp/design.h"

// The first tree like `place` that the definition can come to through its calls, or else `place`.
const Tree *whereabouts_from(const Design *design, int definition, const Tree *place);
