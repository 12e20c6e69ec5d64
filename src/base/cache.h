// cache.h: files that are costly to make, kept in the user's own cache folder. Several processes
// may use it at once, since a file appears whole or not at all.
#pragma once

#include <glib.h>
#include <stdint.h>

enum { CACHE_MOST_BYTES = 256 << 20 };

// Returns NULL if it cannot be made, or if others could write to it. The caller frees the path.
char *cache_folder(const char *name);

// The paths of the files whose names begin so. They count as used just now.
GPtrArray *cache_find(const char *folder, const char *prefix);

// Removes what has gone unused the longest, until the rest is within the limit.
void cache_trim(const char *folder, uint64_t most_bytes);

// Removes a file, or a folder of files.
void cache_remove(const char *path);
