// file_request.h: asks the checker about files. The checker keeps each run's private changes, so
// that the user's files stay as they are, and so that what one process reads of another's writes
// is an answer in its history.
#pragma once

#include "program/runtime/wire.h"

#include <sys/stat.h>

typedef struct {
  long result; // Minus an errno on failure.
  FileType type;
  int64_t file_size;
  size_t data_size; // What `link_read` will give.
} FileAnswer;

FileAnswer file_request_ask(FileRequest request, const void *data, size_t size);
void file_request_tell(FileRequest request, const void *data, size_t size);

// Reads an answer's data as a string, which the caller frees.
char *file_request_text(FileAnswer answer);

// Asks about a path or, if that is NULL, about an open file.
long file_request_stat(const char *path, int64_t handle, int flags, struct stat *status);

// Whether there has been a request since the last call.
bool file_request_take_news(void);
