// overwrite.h: gives a file a new text, all at once or not at all.
#pragma once

#include "report/result.h"

// The lines whose `origins` are in the file keep their bytes, and the others take the file's line
// ending. A backup goes beside the file, under a name that is free, and gets a note.
bool overwrite_file(const Source *source, bool needs_backup, Result *result);
