// pluscal.h: translates the PlusCal algorithm in each module of a file into TLA+.
#pragma once

#include "report/result.h"

// Returns the module as it is to be checked: `source` itself if it has no algorithm, and otherwise
// a copy with a fresh translation, whose `origins` lead back to the algorithm's lines. Notes a
// stale translation in `result`. Returns NULL after an error. Memory comes from the result's arena.
const Source *pluscal_expand(const Source *source, Result *result);

// Writes the translations into the file. What was written by hand stays, or else is backed up.
bool pluscal_translate_file(const char *path, Result *result);
