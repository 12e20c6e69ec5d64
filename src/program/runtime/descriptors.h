// descriptors.h: the program's open files. Their numbers and offsets are the runtime's own, and so
// are rewound with the rest of its memory.
#pragma once

#include "program/runtime/processor.h"

#include <stdbool.h>
#include <sys/stat.h>

typedef enum {
  OPEN_FILE,   // The checker knows it by `handle`.
  OPEN_SYSTEM, // Under /proc or /sys: read as it is.
  OPEN_INPUT,
  OPEN_OUTPUT,
  OPEN_ERRORS,
  OPEN_NOTHING, // /dev/null
  OPEN_ZEROS,
  OPEN_RANDOM,
} OpenKind;

typedef struct {
  OpenKind kind;
  int flags;
  int real; // The user's file, open only for reading, or -1.
  int users;
  bool is_frozen; // It was open at the snapshot, so its real descriptor must stay open.
  int64_t handle;
  int64_t offset;
  char *path;
  char *names; // Of a folder that is being listed.
  size_t names_size;
} OpenFile;

void descriptors_start(void);
void descriptors_freeze(void);
// Those that were opened since the snapshot.
void descriptors_close_all(void);

// Takes over the file's path and real descriptor. Returns the new number.
long descriptors_add(OpenFile file);
OpenFile *descriptors_find(long number);

// 1 or 2 if the descriptor leads to that standard stream, else 0.
int descriptors_stream_of(int number);
// The real descriptor, if this run has not changed the file. Otherwise minus an errno.
long descriptors_unchanged_file(int number);
long descriptors_read_at(int number, char *into, size_t size, int64_t offset);
long descriptors_stat(long number, struct stat *status);

long descriptors_transfer(const SystemCall *call);
long descriptors_transfer_vector(const SystemCall *call);
long descriptors_seek(const SystemCall *call);
long descriptors_truncate(const SystemCall *call);
long descriptors_list(const SystemCall *call);
long descriptors_close(const SystemCall *call);
long descriptors_duplicate(const SystemCall *call);
long descriptors_control(const SystemCall *call);
