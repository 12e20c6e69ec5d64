// overwrite.h: replaces some lines of a file, all at once or not at all.
#pragma once

#include "report/result.h"

// Puts `text` in place of `count` lines from `first`, which counts from 1. The new lines end as the
// one before them does. The other bytes, the file's mode and any symbolic link to it stay.
bool overwrite_lines(const char *path, int first, int count, const char *text, Result *result);
