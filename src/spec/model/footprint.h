// footprint.h: the fields that a part depends on or may change. A field outside its footprint is
// one that the part at most requires to stay as it is.
#pragma once

#include "spec/model/layout.h"
#include "spec/model/part.h"

// Returns a flag for each field, in the code's arena.
const bool *footprint_of(Code *code, const Layout *layout, Part part, Arena *scratch);
