// footprint.h: the fields that a part depends on or may change. A field outside its footprint is
// one that the part at most requires to stay as it is.
#pragma once

#include "spec/model/layout.h"
#include "spec/model/part.h"

// Each returns a flag for each field. Only one thread at a time may call them.

// The result is in the code's arena.
const bool *footprint_of(Code *code, const Layout *layout, Part part, Arena *scratch);

// The few fields that the part uses as indices, in the code's arena, or NULL for none.
const bool *footprint_selectors(Code *code, const Layout *layout, Part part, Arena *scratch);

// For the states that agree with the current one on the selectors. The result is in `scratch`.
const bool *footprint_here(Code *code, const Layout *layout, Part part, const bool *selectors,
                           Arena *scratch);
