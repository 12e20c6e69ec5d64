#include "program/runtime/paths.h"

#include "program/runtime/descriptors.h"
#include "program/runtime/file_request.h"
#include "program/runtime/trouble.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct {
  char text[PATH_MAX];
} Path;

static char *changed_folder;
static int64_t opened_files;

static const char *current_folder(Path *scratch) {
  if (changed_folder)
    return changed_folder;
  return KERNEL(getcwd, scratch->text, sizeof scratch->text) > 0 ? scratch->text : "/";
}

static long make_absolute(Path *path, long folder_number, long name_address) {
  const char *name = (const char *)name_address, *folder = "";
  Path scratch;
  if (!name || !name[0])
    return name ? -ENOENT : -EFAULT;
  if (name[0] != '/' && (int)folder_number == AT_FDCWD) {
    folder = current_folder(&scratch);
  } else if (name[0] != '/') {
    const OpenFile *file = descriptors_find(folder_number);
    if (!file || !file->path)
      return -EBADF;
    folder = file->path;
  }
  int length = snprintf(path->text, sizeof path->text, "%s%s%s", folder, *folder ? "/" : "", name);
  return length < PATH_MAX ? 0 : -ENAMETOOLONG;
}

static bool lies_under(const Path *path, const char *folder) {
  return strncmp(path->text, folder, strlen(folder)) == 0;
}

static OpenKind kind_of(const Path *path) {
  static const struct {
    const char *path;
    OpenKind kind;
  } devices[] = {{"/dev/null", OPEN_NOTHING},  {"/dev/zero", OPEN_ZEROS},
                 {"/dev/random", OPEN_RANDOM}, {"/dev/urandom", OPEN_RANDOM},
                 {"/dev/stdin", OPEN_INPUT},   {"/dev/stdout", OPEN_OUTPUT},
                 {"/dev/stderr", OPEN_ERRORS}, {"/dev/tty", OPEN_ERRORS}};
  for (size_t i = 0; i < sizeof devices / sizeof *devices; i++)
    if (strcmp(path->text, devices[i].path) == 0)
      return devices[i].kind;
  return lies_under(path, "/proc/") || lies_under(path, "/sys/") ? OPEN_SYSTEM : OPEN_FILE;
}

static FileAnswer ask_about(const Path *path, FileOperation operation, long flags) {
  FileRequest request = {.operation = operation, .flags = (int)flags};
  return file_request_ask(request, path->text, strlen(path->text) + 1);
}

static long open_in_checker(const Path *path, OpenFile *file) {
  FileAnswer answer = ask_about(path, FILE_OPEN, file->flags);
  if (answer.result == -ENODEV)
    trouble_unsupported("opens the device, pipe or socket %s", path->text);
  if (answer.result < 0)
    return answer.result;
  file->handle = opened_files++;
  if (answer.type != FILE_UNCHANGED || (file->flags & O_ACCMODE) == O_WRONLY)
    return 0;
  char *real_path = file_request_text(answer);
  file->real = (int)KERNEL(openat, AT_FDCWD, real_path, O_RDONLY);
  free(real_path);
  return file->real;
}

long paths_open(const SystemCall *call) {
  Path path;
  long result = make_absolute(&path, call->arguments[0], call->arguments[1]);
  if (result < 0)
    return result;
  OpenFile file = {kind_of(&path), (int)call->arguments[2], .real = -1};
  if (file.kind == OPEN_FILE)
    result = open_in_checker(&path, &file);
  else if (file.kind == OPEN_SYSTEM)
    result = file.real = (file.flags & O_ACCMODE) == O_RDONLY
                             ? (int)KERNEL(openat, AT_FDCWD, path.text, O_RDONLY)
                             : -EACCES;
  if (result < 0)
    return result;
  file.path = strdup(path.text);
  return descriptors_add(file);
}

static long stat_path(const Path *path, int flags, struct stat *status) {
  if (kind_of(path) != OPEN_FILE)
    return KERNEL(newfstatat, AT_FDCWD, path->text, status, flags);
  return file_request_stat(path->text, 0, flags, status);
}

long paths_stat(const SystemCall *call) {
  const long *arguments = call->arguments;
  if (call->number == SYS_fstat)
    return descriptors_stat(arguments[0], (struct stat *)arguments[1]);
  if (arguments[3] & AT_EMPTY_PATH && !*(const char *)arguments[1])
    return descriptors_stat(arguments[0], (struct stat *)arguments[2]);
  Path path;
  long result = make_absolute(&path, arguments[0], arguments[1]);
  return result < 0 ? result : stat_path(&path, (int)arguments[3], (struct stat *)arguments[2]);
}

// Makes a call that only reads on the user's own file, or gives `otherwise` for a private one.
static long ask_kernel_if_unchanged(const SystemCall *call, int flags, long otherwise) {
  Path path;
  long result = make_absolute(&path, call->arguments[0], call->arguments[1]);
  if (result < 0)
    return result;
  if (kind_of(&path) == OPEN_FILE) {
    FileAnswer answer = ask_about(&path, FILE_STAT, flags);
    if (answer.result < 0 || answer.type != FILE_UNCHANGED)
      return answer.result < 0 ? answer.result : otherwise;
    char *real_path = file_request_text(answer);
    snprintf(path.text, sizeof path.text, "%s", real_path);
    free(real_path);
  }
  return processor_system_call(call->number, AT_FDCWD, (long)path.text, call->arguments[2],
                               call->arguments[3], 0, 0);
}

long paths_access(const SystemCall *call) {
  return ask_kernel_if_unchanged(call, 0, 0);
}

long paths_read_link(const SystemCall *call) {
  return ask_kernel_if_unchanged(call, AT_SYMLINK_NOFOLLOW, -EINVAL);
}

long paths_truncate(const SystemCall *call) {
  long number = paths_open(&(SystemCall){SYS_openat, {AT_FDCWD, call->arguments[0], O_WRONLY}});
  if (number < 0)
    return number;
  SystemCall on_descriptor = {SYS_ftruncate, {number, call->arguments[1]}};
  long result = descriptors_truncate(&on_descriptor);
  descriptors_close(&on_descriptor);
  return result;
}

static long change(const SystemCall *call, FileOperation operation, long flags) {
  Path path;
  long result = make_absolute(&path, call->arguments[0], call->arguments[1]);
  return result < 0 ? result : ask_about(&path, operation, flags).result;
}

long paths_make_folder(const SystemCall *call) {
  return change(call, FILE_MAKE_FOLDER, 0);
}

long paths_remove(const SystemCall *call) {
  return change(call, FILE_REMOVE, call->arguments[2]);
}

long paths_rename(const SystemCall *call) {
  Path from, to;
  long result = make_absolute(&from, call->arguments[0], call->arguments[1]);
  if (result < 0 || (result = make_absolute(&to, call->arguments[2], call->arguments[3])) < 0)
    return result;
  char both[2 * PATH_MAX];
  char *end = stpcpy(stpcpy(both, from.text) + 1, to.text) + 1;
  FileAnswer answer = file_request_ask((FileRequest){.operation = FILE_RENAME}, both, end - both);
  if (answer.result == -EXDEV)
    trouble_unsupported("renames the folder %s", from.text);
  return answer.result;
}

long paths_change_folder(const SystemCall *call) {
  Path path;
  struct stat status = {0};
  long result = call->number == SYS_fchdir ? make_absolute(&path, call->arguments[0], (long)".")
                                           : make_absolute(&path, AT_FDCWD, call->arguments[0]);
  if (result < 0 || (result = stat_path(&path, 0, &status)) < 0)
    return result;
  if (!S_ISDIR(status.st_mode))
    return -ENOTDIR;
  free(changed_folder);
  changed_folder = file_request_text(ask_about(&path, FILE_STAT, 0));
  return 0;
}

long paths_get_folder(const SystemCall *call) {
  Path scratch;
  const char *folder = current_folder(&scratch);
  long size = (long)strlen(folder) + 1;
  if (size > call->arguments[1])
    return -ERANGE;
  memcpy((char *)call->arguments[0], folder, size);
  return size;
}
