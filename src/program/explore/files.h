// files.h: the file system as one run sees it: the user's files, with the run's changes kept in
// memory. Nothing here ever writes to a real file.
#pragma once

#include "program/explore/exploration.h"
#include "program/explore/history.h"

typedef struct Files Files;

Files *files_new(Exploration *exploration, History *history);
void files_free(Files *files);

// Forgets the changes, for a new run.
void files_reset(Files *files);

// A request's effect on one path, for finding races. Equal paths are equal pointers, and last as
// long as the Files. A path that ends with a slash stands for the list of a folder's names.
typedef struct {
  const char *path;
  bool reads;
  bool writes;
  bool commutes;      // With others that do: each only makes sure that something is there.
  int64_t start, end; // Byte -1 stands for whether the file exists.
} Touch;

static inline bool files_conflict(Touch one, Touch other) {
  return one.path == other.path && (one.writes || other.writes) &&
         !(one.commutes && other.commutes) && MAX(one.start, other.start) < MIN(one.end, other.end);
}

enum { FILES_MOST_TOUCHES = 7 };
typedef struct {
  Touch items[FILES_MOST_TOUCHES];
  int count;
} Touches;

// What a RECORD_FILE would touch if it were carried out now. The path it is about comes first.
Touches files_touched_by(Files *files, int actor, const Event *request);

// Returns false for a request that has no answer.
bool files_carry_out(Files *files, int actor, const Event *request, Part *answer);
