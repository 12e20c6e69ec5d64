#include "program/runtime/file_request.h"

#include "program/runtime/link.h"
#include "program/runtime/processor.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>

// The size of stdio's buffers. Each refill is a question to the checker.
enum { BLOCK_SIZE = 64 << 10 };

static bool has_news;

// It writes only if it must, since each page that is written has to be rewound.
bool file_request_take_news(void) {
  if (!has_news)
    return false;
  has_news = false;
  return true;
}

static void emit(FileRequest request, const void *data, size_t size) {
  has_news = true;
  Site site;
  site_of_call(&site, NULL);
  link_emit(
      &(Record){RECORD_FILE, RECORD_BODY(request), .data = data, .data_size = size, .site = &site});
}

FileAnswer file_request_ask(FileRequest request, const void *data, size_t size) {
  emit(request, data, size);
  link_ask();
  PartHeader part = link_next_part();
  return (FileAnswer){part.values[0], part.values[1], part.values[2], part.size};
}

void file_request_tell(FileRequest request, const void *data, size_t size) {
  emit(request, data, size);
  link_run_ahead();
}

char *file_request_text(FileAnswer answer) {
  char *text = calloc(answer.data_size + 1, 1);
  link_read(text, answer.data_size);
  return text;
}

long file_request_stat(const char *path, int64_t handle, int flags, struct stat *status) {
  FileRequest request = {FILE_STAT, flags, .handle = handle};
  FileAnswer answer = file_request_ask(request, path, path ? strlen(path) + 1 : 0);
  if (answer.result < 0)
    return answer.result;
  long result = 0;
  if (answer.type == FILE_UNCHANGED) {
    char *real_path = file_request_text(answer);
    result = KERNEL(newfstatat, AT_FDCWD, real_path, status, flags & AT_SYMLINK_NOFOLLOW);
    free(real_path);
    status->st_atim = status->st_mtim;
  } else {
    *status =
        (struct stat){.st_mode = answer.type == FILE_PRIVATE ? S_IFREG | 0644 : S_IFDIR | 0755,
                      .st_ino = answer.result,
                      .st_nlink = 1,
                      .st_uid = KERNEL(getuid, 0),
                      .st_size = answer.file_size};
  }
  status->st_blksize = BLOCK_SIZE;
  return result;
}
