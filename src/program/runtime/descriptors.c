#include "program/runtime/descriptors.h"

#include "program/runtime/file_request.h"
#include "program/runtime/identity.h"
#include "program/runtime/link.h"
#include "program/runtime/output.h"
#include "program/runtime/trouble.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 1 << 16 };

static OpenFile **table;
static long table_size;

OpenFile *descriptors_find(long number) {
  number = (int)number;
  return number >= 0 && number < table_size ? table[number] : NULL;
}

static void release(long number) {
  OpenFile *file = descriptors_find(number);
  if (!file)
    return;
  table[number] = NULL;
  if (--file->users)
    return;
  if (file->real >= 0 && !file->is_frozen)
    KERNEL(close, file->real);
  free(file->path);
  free(file->names);
  free(file);
}

static long install(OpenFile *file, long number) {
  if (number < 0 || number >= MOST_DESCRIPTORS)
    return -EMFILE;
  if (number >= table_size) {
    long size = 2 * number + 8;
    table = reallocarray(table, size, sizeof(OpenFile *));
    memset(table + table_size, 0, (size - table_size) * sizeof(OpenFile *));
    table_size = size;
  }
  file->users++;
  release(number);
  table[number] = file;
  return number;
}

static long first_free(long number) {
  while (descriptors_find(number))
    number++;
  return number;
}

long descriptors_add(OpenFile file) {
  OpenFile *added = malloc(sizeof *added);
  *added = file;
  return install(added, first_free(0));
}

void descriptors_start(void) {
  descriptors_add((OpenFile){OPEN_INPUT, O_RDONLY, .real = -1});
  descriptors_add((OpenFile){OPEN_OUTPUT, O_WRONLY, .real = -1});
  descriptors_add((OpenFile){OPEN_ERRORS, O_WRONLY, .real = -1});
}

void descriptors_freeze(void) {
  for (long number = 0; number < table_size; number++)
    if (table[number])
      table[number]->is_frozen = true;
}

void descriptors_close_all(void) {
  for (long number = 0; number < table_size; number++)
    if (table[number] && table[number]->real >= 0 && !table[number]->is_frozen)
      KERNEL(close, table[number]->real);
}

int descriptors_stream_of(int number) {
  const OpenFile *file = descriptors_find(number);
  if (!file)
    return 0;
  return file->kind == OPEN_OUTPUT ? STDOUT_FILENO : file->kind == OPEN_ERRORS ? STDERR_FILENO : 0;
}

long descriptors_unchanged_file(int number) {
  const OpenFile *file = descriptors_find(number);
  if (!file)
    return -EBADF;
  if (file->kind == OPEN_FILE &&
      file_request_ask((FileRequest){FILE_READ, .handle = file->handle}, NULL, 0).type !=
          FILE_UNCHANGED)
    return -ENODEV;
  return file->real >= 0 ? file->real : -ENODEV;
}

static long read_from_checker(const OpenFile *file, char *into, size_t size, int64_t offset) {
  FileRequest request = {file->kind == OPEN_INPUT ? FILE_READ_INPUT : FILE_READ,
                         .handle = file->handle, .offset = offset, .length = (int64_t)size};
  FileAnswer answer = file_request_ask(request, NULL, 0);
  if (answer.result < 0)
    return answer.result;
  if (answer.type == FILE_UNCHANGED)
    return KERNEL(pread64, file->real, into, size, offset);
  link_read(into, answer.data_size);
  return (long)answer.data_size;
}

long descriptors_read_at(int number, char *into, size_t size, int64_t offset) {
  const OpenFile *file = descriptors_find(number);
  if (!file || (file->flags & O_ACCMODE) == O_WRONLY)
    return -EBADF;
  if (file->kind == OPEN_FILE || file->kind == OPEN_INPUT)
    return read_from_checker(file, into, size, offset);
  if (file->kind == OPEN_SYSTEM)
    return KERNEL(pread64, file->real, into, size, offset);
  if (file->kind == OPEN_ZEROS)
    memset(into, 0, size);
  else if (file->kind == OPEN_RANDOM)
    identity_fill_randomly(into, size);
  else
    return 0;
  return (long)size;
}

static long write_at(int number, const char *bytes, size_t size, int64_t offset) {
  const OpenFile *file = descriptors_find(number);
  if ((file->flags & O_ACCMODE) == O_RDONLY)
    return -EBADF;
  if (descriptors_stream_of(number))
    output_write(descriptors_stream_of(number), bytes, size);
  else if (file->kind == OPEN_FILE && size)
    file_request_tell((FileRequest){FILE_WRITE, file->flags, file->handle, .offset = offset}, bytes,
                      size);
  return (long)size;
}

long descriptors_stat(long number, struct stat *status) {
  const OpenFile *file = descriptors_find(number);
  if (!file)
    return -EBADF;
  if (file->kind == OPEN_FILE)
    return file_request_stat(NULL, file->handle, 0, status);
  if (file->kind == OPEN_SYSTEM)
    return KERNEL(fstat, file->real, status);
  *status = (struct stat){.st_mode = S_IFIFO | 0600, .st_blksize = 64 << 10};
  return 0;
}

static long seek(long number, int64_t offset, int origin) {
  OpenFile *file = descriptors_find(number);
  if (!file)
    return -EBADF;
  if (file->kind == OPEN_OUTPUT || file->kind == OPEN_ERRORS || file->kind == OPEN_INPUT)
    return -ESPIPE;
  struct stat status = {0};
  if (origin == SEEK_END)
    descriptors_stat(number, &status);
  offset += origin == SEEK_CUR ? file->offset : status.st_size;
  if (offset < 0 || origin > SEEK_END)
    return -EINVAL;
  return file->offset = offset;
}

long descriptors_seek(const SystemCall *call) {
  return seek(call->arguments[0], call->arguments[1], (int)call->arguments[2]);
}

long descriptors_transfer(const SystemCall *call) {
  int number = (int)call->arguments[0];
  OpenFile *file = descriptors_find(number);
  if (!file)
    return -EBADF;
  bool reads = call->number == SYS_read || call->number == SYS_pread64;
  bool moves = call->number == SYS_read || call->number == SYS_write;
  char *bytes = (char *)call->arguments[1];
  int64_t offset = moves ? file->offset : call->arguments[3];
  long done = reads ? descriptors_read_at(number, bytes, call->arguments[2], offset)
                    : write_at(number, bytes, call->arguments[2], offset);
  if (moves && done > 0)
    file->offset += done;
  if (moves && !reads && (file->flags & (O_ACCMODE | O_APPEND)) == (O_RDWR | O_APPEND))
    seek(number, 0, SEEK_END);
  return done;
}

long descriptors_transfer_vector(const SystemCall *call) {
  const struct iovec *pieces = (const struct iovec *)call->arguments[1];
  long total = 0;
  for (int i = 0; i < (int)call->arguments[2]; i++) {
    SystemCall one = {call->number == SYS_readv ? SYS_read : SYS_write,
                      {call->arguments[0], (long)pieces[i].iov_base, (long)pieces[i].iov_len}};
    long done = descriptors_transfer(&one);
    if (done < 0)
      return total ? total : done;
    total += done;
    if ((size_t)done < pieces[i].iov_len)
      break;
  }
  return total;
}

long descriptors_truncate(const SystemCall *call) {
  const OpenFile *file = descriptors_find(call->arguments[0]);
  if (!file)
    return -EBADF;
  if (file->kind != OPEN_FILE || (file->flags & O_ACCMODE) == O_RDONLY || call->arguments[1] < 0)
    return -EINVAL;
  FileRequest request = {FILE_TRUNCATE, .handle = file->handle, .length = call->arguments[1]};
  return file_request_ask(request, NULL, 0).result;
}

// Each name comes after a byte that gives its type.
static long copy_names(OpenFile *file, char *into, size_t room) {
  size_t used = 0;
  while ((size_t)file->offset < file->names_size) {
    const char *name = file->names + file->offset + 1;
    size_t size = (offsetof(struct dirent64, d_name) + strlen(name) + 8) & ~(size_t)7;
    if (size > room - used)
      break;
    struct dirent64 *entry = memset(into + used, 0, size);
    file->offset += (int64_t)strlen(name) + 2;
    entry->d_ino = entry->d_off = file->offset;
    entry->d_reclen = size;
    entry->d_type = name[-1];
    memcpy(entry->d_name, name, strlen(name) + 1);
    used += size;
  }
  return (long)used;
}

long descriptors_list(const SystemCall *call) {
  OpenFile *file = descriptors_find(call->arguments[0]);
  if (!file)
    return -EBADF;
  if (file->kind != OPEN_FILE)
    return KERNEL(getdents64, file->real, call->arguments[1], call->arguments[2]);
  if (!file->offset) {
    FileAnswer answer = file_request_ask((FileRequest){FILE_LIST, .handle = file->handle}, NULL, 0);
    if (answer.result < 0)
      return answer.result;
    free(file->names);
    file->names = file_request_text(answer);
    file->names_size = answer.data_size;
  }
  return copy_names(file, (char *)call->arguments[1], (unsigned)call->arguments[2]);
}

long descriptors_close(const SystemCall *call) {
  if (!descriptors_find(call->arguments[0]))
    return -EBADF;
  release((int)call->arguments[0]);
  return 0;
}

long descriptors_duplicate(const SystemCall *call) {
  OpenFile *file = descriptors_find(call->arguments[0]);
  if (!file)
    return -EBADF;
  return install(file, call->number == SYS_dup ? first_free(0) : (int)call->arguments[1]);
}

long descriptors_control(const SystemCall *call) {
  OpenFile *file = descriptors_find(call->arguments[0]);
  int command = (int)call->arguments[1], value = (int)call->arguments[2];
  if (!file)
    return -EBADF;
  if (command == F_DUPFD || command == F_DUPFD_CLOEXEC)
    return install(file, first_free(value));
  if (command == F_GETFL)
    return file->flags;
  if (command == F_SETFL)
    file->flags = (file->flags & O_ACCMODE) | (value & ~O_ACCMODE);
  else if (command != F_GETFD && command != F_SETFD)
    trouble_unsupported("locks a file, or makes another unusual request with fcntl");
  return 0;
}
