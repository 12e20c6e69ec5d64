// outside.h: the files that a specification reads and writes. Paths start from its folder.
#pragma once

#include "spec/library/build.h"

// Fails, naming the operator, unless the user allows commands and writing.
void outside_require_permission(const char *name, const char *deed);

const char *outside_path(Value name);

// These two return NULL, or why they did not succeed. The text is UTF-8, and lasts as long as a
// temporary. `flags` are for open(2). Writing needs the permission.
const char *outside_try_read(const char *path, const char *charset, char **text);
const char *outside_try_write(const char *path, const char *charset, int flags, const char *text);

// The same in UTF-8, and they fail instead.
char *outside_read(const char *path);
void outside_write(const char *path, int flags, const char *text);

// Cuts the next line off the text, without its line end. NULL after the last.
char *outside_next_line(char **text);
